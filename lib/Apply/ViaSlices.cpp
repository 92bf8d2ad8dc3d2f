//===- ViaSlices.cpp - Drop unit dims with slices -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/ViaSlices.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// The slice that covers a whole tensor.
struct WholeSlice {
  WholeSlice(RewriteState &state, ArrayRef<Extent> shape, Site site)
      : offsets(shape.size(), state.rewriter.getIndexAttr(0)),
        sizes(state.sizes.get(shape, getTypeDims(shape), site)),
        strides(shape.size(), state.rewriter.getIndexAttr(1)) {}

  SmallVector<OpFoldResult> offsets, sizes, strides;
};
} // namespace

/// Casts `value`, whose extents are `shape`, to a type with `dims`.
static Value castDims(RewriteState &state, Value value, ArrayRef<Extent> shape,
                      ArrayRef<int64_t> dims, Site site) {
  std::optional<ViewSteps> steps = ViewPlanner::planCast(
      cast<ShapedType>(value.getType()), {shape, dims, {}});
  assert(steps && "the dims differ only in which are static");
  return state.views.emit(value, *steps, shape, site,
                          /*reusesSiblings=*/false);
}

/// The source of a static insert_slice that only adds unit dims.
static Value getWholeSource(Value value, ArrayRef<int64_t> dims) {
  auto insert = value.getDefiningOp<tensor::InsertSliceOp>();
  if (!insert || !insert.getType().hasStaticShape() ||
      insert.getStaticSizes() != insert.getType().getShape() ||
      !insert.hasUnitStride() || insert.getSourceType().getShape() != dims)
    return nullptr;
  return insert.getSource();
}

static Value extractWhole(RewriteState &state, Value value,
                          ArrayRef<Extent> from, ArrayRef<Extent> to,
                          Site site) {
  SmallVector<int64_t, 6> dims = getTypeDims(to);
  if (from.size() == to.size())
    return value;
  if (Value source = getWholeSource(value, dims))
    return source;
  WholeSlice slice(state, from, site);
  state.rewriter.setInsertionPoint(site.anchor);
  if (auto memref = dyn_cast<MemRefType>(value.getType()))
    return memref::SubViewOp::create(
        state.rewriter, site.loc,
        memref::SubViewOp::inferRankReducedResultType(
            dims, memref, slice.offsets, slice.sizes, slice.strides),
        value, slice.offsets, slice.sizes, slice.strides);
  return tensor::ExtractSliceOp::create(
      state.rewriter, site.loc,
      cast<RankedTensorType>(value.getType()).clone(dims), value, slice.offsets,
      slice.sizes, slice.strides);
}

/// `result` with its old type. It goes back into `init` if the op has one.
static Value insertWhole(RewriteState &state, Value result, Value init,
                         RankedTensorType type, ArrayRef<Extent> from,
                         ArrayRef<Extent> to, Site site) {
  if (from.size() == to.size())
    return castDims(state, result, from, type.getShape(), site);
  result = castDims(state, result, from, getTypeDims(from), site);
  WholeSlice slice(state, to, site);
  if (!init)
    init = tensor::EmptyOp::create(state.rewriter, site.loc,
                                   state.sizes.get(to, type.getShape(), site),
                                   type.getElementType());
  return tensor::InsertSliceOp::create(state.rewriter, site.loc, result, init,
                                       slice.offsets, slice.sizes,
                                       slice.strides);
}

Rewritten reshape::dropViaSlices(RewriteState &state, Operation *op,
                                 const LoopSpace &space, const OpPlan &plan) {
  Site before{getAnchor(op), op->getLoc()};
  Site after{op->getNextNode(), op->getLoc()};
  SmallVector<Value> oldOperands(op->getOperands());
  SmallVector<Type> oldTypes(op->getResultTypes());
  SmallVector<Value> operands(space.ports.size());
  for (auto [index, port, shape] : llvm::enumerate(space.ports, plan.shapes))
    if (port.operand)
      operands[index] = castDims(state,
                                 extractWhole(state, oldOperands[*port.operand],
                                              port.shape, shape, before),
                                 shape, getPortDims(port, plan, index), before);

  Operation *rebuilt = state.regroup(op, {&space, &plan}, operands);
  for (auto [port, shape] : llvm::zip_equal(space.ports, plan.shapes)) {
    if (!port.result || rebuilt->getResult(*port.result).use_empty())
      continue;
    Value result = rebuilt->getResult(*port.result);
    auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
    Value whole = insertWhole(
        state, result, port.operand ? oldOperands[*port.operand] : nullptr,
        cast<RankedTensorType>(oldTypes[*port.result]), shape, port.shape,
        after);
    for (OpOperand *use : uses)
      state.rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(whole); });
  }
  return state.finish(op);
}
