//===- DecomposePieces.cpp - The parts of a pad or concat -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   pad %x          =>   insert_slice %x into (fill)
//   concat %a, %b   =>   insert_slice %b into (insert_slice %a into (empty))
//
// MLIR's own functions fold as they go. They crash on a size that a cast hides,
// and leave a lone piece with no copy.

#include "CPU/Decompose.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::reshape;

using Sizes = SmallVector<OpFoldResult>;

static OpFoldResult add(OpBuilder &builder, Location loc, OpFoldResult lhs,
                        OpFoldResult rhs) {
  return affine::makeComposedFoldedAffineApply(
      builder, loc,
      builder.getAffineSymbolExpr(0) + builder.getAffineSymbolExpr(1),
      {lhs, rhs});
}

static SmallVector<Value> getDynamicSizes(OpBuilder &builder, Location loc,
                                          RankedTensorType type,
                                          const Sizes &sizes) {
  SmallVector<Value> values;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (type.isDynamicDim(dim))
      values.push_back(getValueOrCreateConstantIndexOp(builder, loc, size));
  return values;
}

static Operation *insertPiece(OpBuilder &builder, Location loc, Value piece,
                              Operation *whole, Sizes offsets) {
  if (llvm::is_contained(cast<ShapedType>(piece.getType()).getShape(), 0))
    return whole;
  // A piece that is empty at run time may start at the end, which MLIR only
  // accepts of an offset that is a value.
  auto type = cast<ShapedType>(whole->getResult(0).getType());
  for (auto [offset, size] : llvm::zip_equal(offsets, type.getShape()))
    if (getConstantIntValue(offset) == size)
      offset = getValueOrCreateConstantIndexOp(builder, loc, offset);
  return tensor::InsertSliceOp::create(
      builder, loc, piece, whole->getResult(0), offsets,
      tensor::getMixedSizes(builder, loc, piece),
      Sizes(offsets.size(), builder.getIndexAttr(1)));
}

Operation *reshape::createParts(RewriterBase &rewriter, tensor::PadOp op) {
  Location loc = op.getLoc();
  RankedTensorType type = op.getResultType();
  Sizes sizes = tensor::getMixedSizes(rewriter, loc, op.getSource());
  for (auto [size, low, high] :
       llvm::zip_equal(sizes, op.getMixedLowPad(), op.getMixedHighPad()))
    size = add(rewriter, loc, add(rewriter, loc, low, size), high);
  SmallVector<Value> dynamicSizes = getDynamicSizes(rewriter, loc, type, sizes);

  Operation *whole = nullptr;
  if (Value element = op.getConstantPaddingValue()) {
    if (element.getParentRegion() == &op.getRegion())
      element = rewriter.clone(*element.getDefiningOp())->getResult(0);
    Value empty = tensor::EmptyOp::create(rewriter, loc, type, dynamicSizes);
    whole = linalg::FillOp::create(rewriter, loc, element, empty);
  } else {
    whole = tensor::GenerateOp::create(rewriter, loc, type, dynamicSizes);
    Region &body = whole->getRegion(0);
    rewriter.cloneRegionBefore(op.getRegion(), body, body.end());
  }
  return insertPiece(rewriter, loc, op.getSource(), whole, op.getMixedLowPad());
}

Operation *reshape::createParts(RewriterBase &rewriter, tensor::ConcatOp op) {
  Location loc = op.getLoc();
  auto dim = static_cast<int64_t>(op.getDim());
  Sizes starts = {rewriter.getIndexAttr(0)};
  for (Value piece : op.getInputs())
    starts.push_back(add(rewriter, loc, starts.back(),
                         tensor::getMixedSize(rewriter, loc, piece, dim)));
  Sizes sizes = tensor::getMixedSizes(rewriter, loc, op.getInputs().front());
  sizes[dim] = starts.back();
  Operation *whole = tensor::EmptyOp::create(
      rewriter, loc, op.getResultType(),
      getDynamicSizes(rewriter, loc, op.getResultType(), sizes));
  Sizes offsets(sizes.size(), rewriter.getIndexAttr(0));
  for (auto [piece, start] : llvm::zip_first(op.getInputs(), starts)) {
    offsets[dim] = start;
    whole = insertPiece(rewriter, loc, piece, whole, offsets);
  }
  return whole;
}
