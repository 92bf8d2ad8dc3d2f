//===- GeneralReshapes.cpp - Expands that MLIR can lower ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/GeneralReshapes.h"

#include "Algebra/ReshapePath.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::isUnlowerableExpand(Operation *op) {
  if (!isExpand(op))
    return false;
  auto type = cast<ShapedType>(op->getResult(0).getType());
  return type.getNumDynamicDims() >= 2 &&
         hasTwoDynamicDims(getReassociation(op), type.getShape());
}

static Operation *createGeneral(OpBuilder &builder, tensor::ExpandShapeOp op) {
  Value shape = tensor::FromElementsOp::create(
      builder, op.getLoc(),
      getValueOrCreateConstantIndexOp(builder, op.getLoc(),
                                      op.getMixedOutputShape()));
  return tensor::ReshapeOp::create(builder, op.getLoc(), op.getType(),
                                   op.getSrc(), shape);
}

static Operation *createGeneral(OpBuilder &builder, memref::ExpandShapeOp op) {
  Location loc = op.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(builder, loc, op.getSrc());
  SmallVector<OpFoldResult> sizes =
      getMixedValues(op.getStaticOutputShape(), op.getOutputShape(), builder);
  auto [knownStrides, knownOffset] = op.getType().getStridesAndOffset();
  auto prefer = [&](int64_t known, Value computed) -> OpFoldResult {
    if (ShapedType::isDynamic(known))
      return computed;
    return builder.getIndexAttr(known);
  };
  SmallVector<OpFoldResult> strides(sizes.size());
  for (auto [group, innermost] :
       llvm::zip_equal(op.getReassociationIndices(), source.getStrides())) {
    Value stride = innermost;
    for (int64_t dim : llvm::reverse(group)) {
      strides[dim] = prefer(knownStrides[dim], stride);
      if (dim != group.front())
        stride = arith::MulIOp::create(
            builder, loc, stride,
            getValueOrCreateConstantIndexOp(builder, loc, sizes[dim]));
    }
  }
  return memref::ReinterpretCastOp::create(
      builder, loc, op.getType(), source.getBaseBuffer(),
      prefer(knownOffset, source.getOffset()), sizes, strides);
}

void reshape::makeExpandLowerable(RewriterBase &rewriter, Operation *op) {
  if (!isUnlowerableExpand(op))
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Operation *general =
      isa<tensor::ExpandShapeOp>(op)
          ? createGeneral(rewriter, cast<tensor::ExpandShapeOp>(op))
          : createGeneral(rewriter, cast<memref::ExpandShapeOp>(op));
  rewriter.modifyOpInPlace(general, [&] {
    general->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  });
  rewriter.replaceOp(op, general);
}
