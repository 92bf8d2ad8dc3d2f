//===- Slices.cpp - Rules for extract_slice and insert_slice --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
template <typename OpTy>
struct SliceModel : RegroupOpInterface::ExternalModel<SliceModel<OpTy>, OpTy> {
  static constexpr unsigned kSlicePort = 1;
  static constexpr bool kInserts =
      !std::is_same_v<OpTy, tensor::ExtractSliceOp>;

  FailureOr<Rule> getRule(Operation *op) const {
    auto slice = cast<OpTy>(op);
    Rule rule;
    rule.unitDims = UnitDimPolicy::Shared;
    for (auto [offset, stride] :
         llvm::zip_equal(slice.getMixedOffsets(), slice.getMixedStrides())) {
      Loop &loop = rule.loops.emplace_back();
      loop.kind = LoopKind::Resized;
      loop.offsets = {offset};
      if (isOneInteger(stride))
        continue;
      freeze(loop, "the slice has a stride that does not provably divide it");
      loop.scale =
          std::max<int64_t>(getConstantIntValue(stride).value_or(1), 1);
    }

    DimList whole = getIdentityDims(rule.loops.size());
    llvm::SmallBitVector dropped = slice.getDroppedDims();
    DimList part(
        llvm::make_filter_range(whole, [&](int dim) { return !dropped[dim]; }));
    if constexpr (kInserts)
      rule.ports = {
          {1, op->getNumResults() ? std::optional(0U) : std::nullopt, whole},
          {0, std::nullopt, part, true}};
    else
      rule.ports = {{0, std::nullopt, whole}, {std::nullopt, 0, part, true}};
    rule.ports.front().isScaled = true;
    setDynamicSizes(rule, kSlicePort, op, slice.getSizes());
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &rewriter,
                     const Regrouping &regrouping, SizeProvider &sizes) const {
    auto slice = cast<OpTy>(op);
    SmallVector<OpFoldResult> offsets(regrouping.numLoops);
    SmallVector<OpFoldResult> extents(regrouping.numLoops,
                                      rewriter.getIndexAttr(1));
    SmallVector<OpFoldResult> strides = extents;
    for (auto [dim, loop] : llvm::enumerate(regrouping.ports[kSlicePort]))
      extents[loop] = sizes.getDimSize(kSlicePort, dim);
    for (auto [loop, offset] : llvm::enumerate(offsets))
      offset = sizes.getOffset(loop, 0);
    for (auto [loop, stride] : llvm::enumerate(slice.getMixedStrides()))
      if (!isOneInteger(stride))
        if (std::optional<unsigned> newLoop =
                regrouping.getInnermostNewLoop(loop))
          strides[*newLoop] = stride;

    // Through a cast, a tile is no longer the one that its loop writes back.
    if (auto view = op->getOperand(0).getDefiningOp<tensor::CastOp>();
        !kInserts && view && isa<BlockArgument>(view.getSource()) &&
        tensor::preservesStaticInformation(view.getSource().getType(),
                                           view.getType()))
      op->setOperand(0, view.getSource());

    // A slice that is empty at run time may start at the end, which MLIR only
    // accepts of an offset that is a value.
    Value whole = op->getOperand(kInserts);
    for (auto [offset, size] :
         llvm::zip_equal(offsets, cast<ShapedType>(whole.getType()).getShape()))
      if (std::optional<int64_t> start = getConstantIntValue(offset);
          start && !ShapedType::isDynamic(size) && *start >= size)
        offset = createIndex(rewriter, op->getLoc(), *start);

    auto [staticOffsets, dynamicOffsets] = decomposeMixedValues(offsets);
    auto [staticSizes, dynamicSizes] = decomposeMixedValues(extents);
    auto [staticStrides, dynamicStrides] = decomposeMixedValues(strides);
    slice.setStaticOffsets(staticOffsets);
    slice.setStaticSizes(staticSizes);
    slice.setStaticStrides(staticStrides);
    slice.getOffsetsMutable().assign(dynamicOffsets);
    slice.getSizesMutable().assign(dynamicSizes);
    slice.getStridesMutable().assign(dynamicStrides);
    return op;
  }
};
} // namespace

void reshape::attachSliceModels(MLIRContext *context) {
  tensor::ExtractSliceOp::attachInterface<SliceModel<tensor::ExtractSliceOp>>(
      *context);
  tensor::ParallelInsertSliceOp::attachInterface<
      SliceModel<tensor::ParallelInsertSliceOp>>(*context);
  tensor::InsertSliceOp::attachInterface<SliceModel<tensor::InsertSliceOp>>(
      *context);
}
