//===- FoldCast.cpp - Fold a cast into a reshape --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %c = cast %x : ?x6x1 to ?x?x?     =>   %d = collapse_shape %x into ?x6
//   %r = collapse_shape %c into ?x?        %r = cast %d : ?x6 to ?x?

#include "Apply/RewriteSession.h"
#include "Chains/Chains.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::reshape;

static bool onlyHidesInformation(Operation *cast) {
  if (auto memrefCast = dyn_cast<memref::CastOp>(cast))
    return memref::CastOp::canFoldIntoConsumerOp(memrefCast);
  return tensor::canFoldIntoConsumerOp(mlir::cast<tensor::CastOp>(cast));
}

/// The sizes of `expand` if its source had the dims `source`.
static llvm::Expected<SmallVector<OpFoldResult>>
getSharperSizes(Operation *expand, ArrayRef<int64_t> source) {
  Builder builder(expand->getContext());
  auto type = cast<ShapedType>(expand->getResult(0).getType());
  SmallVector<OpFoldResult> sizes =
      getMixedValues(getStaticOutputShape(expand),
                     expand->getOperands().drop_front(), builder);
  for (auto [size, dim] : llvm::zip_equal(sizes, type.getShape()))
    if (!ShapedType::isDynamic(dim))
      size = builder.getIndexAttr(dim);

  for (auto [index, extent, group] :
       llvm::enumerate(source, getReassociation(expand))) {
    if (ShapedType::isDynamic(extent))
      continue;
    Extent known;
    SmallVector<int64_t> unknown;
    for (int64_t dim : group) {
      std::optional<int64_t> size = getConstantIntValue(sizes[dim]);
      if (!size) {
        unknown.push_back(dim);
        continue;
      }
      known *= *size;
      sizes[dim] = builder.getIndexAttr(*size);
    }
    std::optional<Extent> rest = Extent(extent).divideBy(known);
    std::string prefix = "dim " + std::to_string(index) +
                         " of the cast's source is " + std::to_string(extent);
    if (unknown.size() > 1)
      return refuse(prefix + ", but it is split into two dynamic dims, which "
                             "needs a dynamic source",
                    expand);
    if (!rest || !isProperShape(*rest) || (unknown.empty() && !rest->isUnit()))
      return refuse(prefix + ", which the expand's sizes do not multiply to",
                    expand);
    if (!unknown.empty())
      sizes[unknown.front()] = builder.getIndexAttr(rest->getCoefficient());
  }
  return sizes;
}

/// The dims of the result of `expand` if it had `sizes` and the dims `source`.
static SmallVector<int64_t> getSharperDims(Operation *expand,
                                           ArrayRef<int64_t> source,
                                           ArrayRef<OpFoldResult> sizes) {
  SmallVector<int64_t> dims(
      cast<ShapedType>(expand->getResult(0).getType()).getShape());
  for (auto [extent, group] : llvm::zip_equal(source, getReassociation(expand)))
    for (int64_t dim : group)
      if (!ShapedType::isDynamic(extent))
        dims[dim] = getConstantIntValue(sizes[dim]).value_or(dims[dim]);
  return dims;
}

template <typename ExpandOp>
static void setOutputShape(RewriteState &state, ExpandOp expand,
                           ArrayRef<OpFoldResult> sizes,
                           ArrayRef<int64_t> dims) {
  SmallVector<Value> values;
  for (auto [size, dim] : llvm::zip_equal(sizes, dims)) {
    if (!ShapedType::isDynamic(dim))
      continue;
    auto value = dyn_cast<Value>(size);
    values.push_back(
        value ? value
              : state.sizes.getValue(getConstantIntValue(size).value_or(0),
                                     {expand, expand.getLoc()}));
  }
  expand.setStaticOutputShape(dims);
  expand.getOutputShapeMutable().assign(values);
}

static llvm::Error checkFoldable(Operation *reshape, ShapeFacts &facts) {
  if (!isExpand(reshape) && !isCollapse(reshape))
    return refuse("expected an expand_shape or a collapse_shape, but got '" +
                      reshape->getName().getStringRef() + "'",
                  reshape, "this is the target");
  Operation *cast = reshape->getOperand(0).getDefiningOp();
  if (!isa_and_present<tensor::CastOp, memref::CastOp>(cast))
    return refuse("the source of the reshape is not a cast", reshape);
  if (!facts.getOrder().isOrdered(reshape->getBlock()))
    return checkIsView(reshape, facts);
  if (!onlyHidesInformation(cast))
    return refuse("the cast does more than hide static information", cast,
                  "this is the cast");
  for (Value value : {cast->getOperand(0), Value(reshape->getResult(0))}) {
    Type type = value.getType();
    if (auto tensor = dyn_cast<RankedTensorType>(type);
        tensor && tensor.getEncoding())
      type = tensor.dropEncoding();
    if (StringRef reason = whyNotPlain(type); !reason.empty())
      return refuse("cannot fold the cast because " + reason, cast,
                    "this is the cast");
  }
  return llvm::Error::success();
}

/// Changes `reshape` in place, and casts its result back if the type changes.
static Rewritten takeCastSource(RewriteState &state, Operation *reshape,
                                Value source, ShapedType type,
                                ArrayRef<OpFoldResult> sizes) {
  Value result = reshape->getResult(0);
  auto oldType = cast<ShapedType>(result.getType());
  SmallVector<Value> oldOperands(reshape->getOperands());
  state.rewriter.modifyOpInPlace(reshape, [&] {
    reshape->setOperand(0, source);
    result.setType(type);
    if (auto expand = dyn_cast<tensor::ExpandShapeOp>(reshape))
      setOutputShape(state, expand, sizes, type.getShape());
    if (auto expand = dyn_cast<memref::ExpandShapeOp>(reshape))
      setOutputShape(state, expand, sizes, type.getShape());
  });
  state.edits.release(oldOperands);
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
  Value castBack;
  for (OpOperand *use : uses) {
    Operation *user = use->getOwner();
    // A cast to the new type has nothing left to do.
    if (isa<tensor::CastOp, memref::CastOp>(user) &&
        user->getResult(0).getType() == type) {
      state.rewriter.replaceAllUsesWith(user->getResult(0), result);
      state.edits.mayBecomeDead(user);
    } else if (type != oldType) {
      if (!castBack)
        castBack = state.views.emit(result, {{ViewStep::Cast, oldType, {}}}, {},
                                    {reshape->getNextNode(), reshape->getLoc()},
                                    /*reusesSiblings=*/false);
      state.rewriter.modifyOpInPlace(user, [&] { use->set(castBack); });
    }
  }
  cancelInverses(state, llvm::to_vector(reshape->getUsers()));
  cancelInverses(state, {reshape});
  return state.finish(reshape);
}

llvm::Expected<Rewritten> reshape::foldCast(RewriterBase &rewriter,
                                            Operation *reshape,
                                            RewriteOptions options) {
  SessionRef session(options);
  ShapeFacts facts(session->order);
  if (llvm::Error error = checkFoldable(reshape, facts))
    return error;
  Value source = reshape->getOperand(0).getDefiningOp()->getOperand(0);
  if (facts.isRebuildable(source) && facts.isView(reshape) &&
      facts.isView(reshape->getOperand(0).getDefiningOp()))
    return compose(rewriter, reshape, options);

  auto sourceType = cast<ShapedType>(source.getType());
  auto oldType = cast<ShapedType>(reshape->getResult(0).getType());
  Reassociation groups = getReassociation(reshape);
  SmallVector<OpFoldResult> sizes;
  std::optional<ShapedType> type;
  if (isExpand(reshape)) {
    if (auto error =
            getSharperSizes(reshape, sourceType.getShape()).moveInto(sizes))
      return error;
    type = getExpandedType(
        sourceType, getSharperDims(reshape, sourceType.getShape(), sizes),
        groups);
  } else {
    type = getCollapsedType(sourceType, readStaticDims(sourceType), groups);
  }
  if (!type)
    return refuse("the dims to merge are not provably contiguous in the "
                  "cast's source",
                  reshape);
  if (isa<TensorType>(oldType))
    type = oldType.clone(type->getShape());
  else if (*type != oldType &&
           !memref::CastOp::areCastCompatible(*type, oldType))
    return refuse("the reshape of the cast's source has a layout that cannot "
                  "be cast to the old one",
                  reshape);

  RewriteState state(rewriter, facts, session->cache);
  return takeCastSource(state, reshape, source, *type, sizes);
}
