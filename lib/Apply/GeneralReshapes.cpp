//===- GeneralReshapes.cpp - Expands that MLIR can lower ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/GeneralReshapes.h"

#include "Algebra/ReshapePath.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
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

void reshape::makeExpandLowerable(RewriterBase &rewriter, Operation *op) {
  auto expand = dyn_cast<tensor::ExpandShapeOp>(op);
  if (!expand || !isUnlowerableExpand(op))
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Value shape = tensor::FromElementsOp::create(
      rewriter, op->getLoc(),
      getValueOrCreateConstantIndexOp(rewriter, op->getLoc(),
                                      expand.getMixedOutputShape()));
  Operation *general = tensor::ReshapeOp::create(
      rewriter, op->getLoc(), expand.getType(), expand.getSrc(), shape);
  rewriter.modifyOpInPlace(general, [&] {
    general->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  });
  rewriter.replaceOp(op, general);
}
