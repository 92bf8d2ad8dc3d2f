//===- Decompose.cpp - Rewrite what MLIR cannot bufferize -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Decompose.h"

#include "Apply/RewriteState.h"
#include "CPU/CPU.h"
#include "Models/Models.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;

Value reshape::castTo(OpBuilder &builder, Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(builder, tensor.getLoc(), type, tensor);
}

/// MLIR's decomposition wants one type for the input and the result.
Operation *reshape::createParts(RewriterBase &rewriter, linalg::SoftmaxOp op) {
  Value input = castTo(rewriter, op.getInput(), op.getOutput().getType());
  rewriter.modifyOpInPlace(op, [&] { op.getInputMutable().set(input); });
  std::optional<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  assert(results && "MLIR decomposes every softmax");
  return results->front().getDefiningOp();
}

bool reshape::isComposite(Operation *op) {
  return isa<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp, tensor::PadOp,
             tensor::ConcatOp>(op);
}

llvm::Error reshape::decompose(RewriterBase &rewriter, Operation *op) {
  assert(isComposite(op));
  if (op->getNumResults() == 0)
    return refuse("cannot decompose '" + op->getName().getStringRef() +
                      "' on memrefs",
                  op);
  Type element = getElementTypeOrSelf(op->getOperand(0));
  if (isa<linalg::SoftmaxOp>(op) &&
      (!isa<FloatType>(element) ||
       element != getElementTypeOrSelf(op->getResult(0))))
    return refuse("cannot decompose a softmax unless its input and its result "
                  "have one float type",
                  op);

  ProgramOrder order;
  Edits edits(rewriter, order);
  edits.suspectNewOps();
  rewriter.setInsertionPoint(op);
  Operation *last =
      TypeSwitch<Operation *, Operation *>(op)
          .Case<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp,
                tensor::PadOp, tensor::ConcatOp>(
              [&](auto composite) { return createParts(rewriter, composite); });
  rewriter.modifyOpInPlace(last, [&] { inheritAttributes(op, last); });
  rewriter.replaceAllUsesWith(op->getResults(), last->getResults());
  edits.supersede(op, last);
  edits.finish();
  return llvm::Error::success();
}
