//===- DecomposePacks.cpp - The parts of a pack or unpack -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   pack : 10x6 -> 3x6x4     =>   pad to 12x6, expand to 3x4x6, transpose
//   unpack : 3x6x4 -> 10x6   =>   transpose, collapse to 12x6, slice
//
// MLIR's own lowering of these takes some for a pad or a slice alone, wrongly,
// and makes a zero that complex numbers do not have.

#include "Apply/GeneralReshapes.h"
#include "Apply/ViewSteps.h"
#include "CPU/Decompose.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// A packed tensor with each tile next to its outer dim, in the plain order.
struct SplitLayout {
  template <typename OpTy>
  SplitLayout(OpTy op, RankedTensorType packed) {
    int64_t rank = packed.getRank() - op.getInnerDimsPos().size();
    SmallVector<int64_t> outer =
        op.getOuterDimsPerm().empty()
            ? llvm::to_vector(llvm::seq(rank))
            : invertPermutationVector(op.getOuterDimsPerm());
    for (int64_t dim = 0; dim < rank; ++dim) {
      groups.push_back({static_cast<int64_t>(packedDims.size())});
      packedDims.push_back(outer[dim]);
      if (const int64_t *tile = llvm::find(op.getInnerDimsPos(), dim);
          tile != op.getInnerDimsPos().end()) {
        groups.back().push_back(static_cast<int64_t>(packedDims.size()));
        packedDims.push_back(rank + (tile - op.getInnerDimsPos().begin()));
      }
    }
    type = packed.clone(applyPermutation(packed.getShape(), packedDims));
  }

  RankedTensorType getMergedType() const {
    return type.clone(collapseTypeDims(type.getShape(), groups));
  }
  /// From the subscripts of the packed tensor to these.
  AffineMap getMap() const {
    return AffineMap::getPermutationMap(packedDims, type.getContext());
  }

  RankedTensorType type;
  /// The dim of the packed tensor behind each of `type`.
  SmallVector<int64_t> packedDims;
  /// The dims of `type` behind each plain dim.
  SmallVector<ReassociationIndices> groups;
};
} // namespace

/// A generic, since MLIR folds a transpose that moves nothing to its input.
static Operation *createMover(OpBuilder &builder, Location loc, Value source,
                              AffineMap map, Value init) {
  unsigned rank = map.getNumDims();
  return linalg::GenericOp::create(
      builder, loc, init.getType(), source, init,
      ArrayRef{map, builder.getMultiDimIdentityMap(rank)},
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [](OpBuilder &body, Location at, ValueRange elements) {
        linalg::YieldOp::create(body, at, elements.front());
      });
}

/// The source of `op`, padded to whole tiles of `sizes`.
static Value padToTiles(OpBuilder &builder, linalg::PackOp op,
                        const SplitLayout &layout,
                        ArrayRef<OpFoldResult> sizes) {
  AffineExpr count, tile, size;
  bindSymbols(builder.getContext(), count, tile, size);
  SmallVector<OpFoldResult> low(layout.groups.size(), builder.getIndexAttr(0));
  SmallVector<OpFoldResult> high = low;
  for (auto [dim, group] : llvm::enumerate(layout.groups))
    if (group.size() == 2)
      high[dim] = affine::makeComposedFoldedAffineApply(
          builder, op.getLoc(), count * tile - size,
          {sizes[group[0]], sizes[group[1]],
           tensor::getMixedSize(builder, op.getLoc(), op.getSource(),
                                static_cast<int64_t>(dim))});
  if (llvm::all_of(high, isZeroInteger))
    return op.getSource();
  return tensor::PadOp::create(builder, op.getLoc(), /*resultType=*/Type(),
                               op.getSource(), low, high, op.getPaddingValue());
}

/// The sizes of `packed` in `layout`: values just where its type has none.
static SmallVector<OpFoldResult> getSplitSizes(OpBuilder &builder, Location loc,
                                               Value packed,
                                               const SplitLayout &layout) {
  return llvm::map_to_vector(
      layout.packedDims, [&](int64_t dim) -> OpFoldResult {
        int64_t size = cast<ShapedType>(packed.getType()).getDimSize(dim);
        if (!ShapedType::isDynamic(size))
          return builder.getIndexAttr(size);
        return tensor::DimOp::create(builder, loc, packed, dim).getResult();
      });
}

Operation *reshape::createParts(RewriterBase &rewriter, linalg::PackOp op) {
  SplitLayout layout(op, cast<RankedTensorType>(op.getDestType()));
  SmallVector<OpFoldResult> sizes =
      getSplitSizes(rewriter, op.getLoc(), op.getDest(), layout);
  Value whole = op.getPaddingValue() ? padToTiles(rewriter, op, layout, sizes)
                                     : Value(op.getSource());
  if (!op.getInnerDimsPos().empty())
    whole = tensor::ExpandShapeOp::create(
        rewriter, op.getLoc(), layout.type,
        castTo(rewriter, whole, layout.getMergedType()), layout.groups, sizes);
  Operation *mover =
      createMover(rewriter, op.getLoc(), whole, layout.getMap(), op.getDest());
  if (!op.getInnerDimsPos().empty())
    makeExpandLowerable(rewriter, whole.getDefiningOp());
  return mover;
}

Operation *reshape::createParts(RewriterBase &rewriter, linalg::UnPackOp op) {
  Location loc = op.getLoc();
  SplitLayout layout(op, cast<RankedTensorType>(op.getSourceType()));
  Value init = tensor::EmptyOp::create(
      rewriter, loc, getSplitSizes(rewriter, loc, op.getSource(), layout),
      layout.type.getElementType(), layout.type.getEncoding());
  Value plain = createMover(rewriter, loc, op.getSource(),
                            inversePermutation(layout.getMap()), init)
                    ->getResult(0);
  if (!op.getInnerDimsPos().empty())
    plain = tensor::CollapseShapeOp::create(
        rewriter, loc, layout.getMergedType(), plain, layout.groups);
  size_t rank = layout.groups.size();
  if (plain.getType() != op.getDestType() || !op.getDestType().hasStaticShape())
    plain = tensor::ExtractSliceOp::create(
        rewriter, loc, plain,
        SmallVector<OpFoldResult>(rank, rewriter.getIndexAttr(0)),
        tensor::getMixedSizes(rewriter, loc, op.getDest()),
        SmallVector<OpFoldResult>(rank, rewriter.getIndexAttr(1)));
  return linalg::CopyOp::create(rewriter, loc, plain, Value(op.getDest()));
}
