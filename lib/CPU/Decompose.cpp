//===- Decompose.cpp - Rewrite what MLIR cannot bufferize -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Decompose.h"

#include "Apply/RewriteState.h"
#include "CPU/CPU.h"
#include "Models/Models.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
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

Operation *reshape::createParts(RewriterBase &rewriter, tensor::BitcastOp op) {
  // `arith` takes only signless integers, and one shape.
  auto from = cast<RankedTensorType>(op.getSource().getType());
  Value bits = arith::BitcastOp::create(
      rewriter, op.getLoc(), from.clone(op.getType().getElementType()),
      op.getSource());
  return castTo(rewriter, bits, op.getType()).getDefiningOp();
}

/// Computes on a copy, which nothing else can alias.
static linalg::SoftmaxOp moveToTensors(RewriterBase &rewriter,
                                       linalg::SoftmaxOp op) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Location loc = op.getLoc();
  SmallVector<OpFoldResult> sizes =
      memref::getMixedSizes(rewriter, loc, op.getOutput());
  Type element = getElementTypeOrSelf(op.getOutput());
  Value copy = memref::AllocOp::create(rewriter, loc, sizes, element);
  linalg::CopyOp::create(rewriter, loc, op.getInput(), copy);
  Value empty = tensor::EmptyOp::create(rewriter, loc, sizes, element);
  Value input = bufferization::ToTensorOp::create(
      rewriter, loc, empty.getType(), copy, /*restrict=*/true,
      /*writable=*/true);
  auto softmax = linalg::SoftmaxOp::create(rewriter, loc, empty.getType(),
                                           input, empty, op.getDimension());
  auto type = cast<ShapedType>(op.getOutput().getType());
  bufferization::MaterializeInDestinationOp::create(
      rewriter, loc, Type(),
      castTo(rewriter, softmax->getResult(0),
             RankedTensorType::get(type.getShape(), element)),
      op.getOutput(), /*restrict=*/false, /*writable=*/true);
  rewriter.eraseOp(op);
  return softmax;
}

bool reshape::isComposite(Operation *op) {
  // Bufferization takes cubic time for a chain of slices, and none for a
  // concat.
  constexpr unsigned maxPieces = 16;
  if (isa<tensor::ConcatOp>(op))
    return op->getNumOperands() <= maxPieces;
  if (isa<tensor::BitcastOp>(op))
    return llvm::all_of(
        std::array{op->getOperand(0).getType(), op->getResult(0).getType()},
        [](Type type) {
          return isa<RankedTensorType>(type) &&
                 getElementTypeOrSelf(type).isSignlessIntOrFloat();
        });
  return isa<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp, tensor::PadOp,
             tensor::GatherOp, tensor::ScatterOp>(op);
}

llvm::Error reshape::decompose(RewriterBase &rewriter, Operation *op) {
  assert(isComposite(op));
  if (op->getNumResults() == 0 && !isa<linalg::SoftmaxOp>(op))
    return refuse("cannot decompose '" + op->getName().getStringRef() +
                      "' on memrefs",
                  op);
  Type element = getElementTypeOrSelf(op->getOperand(0));
  if (isa<linalg::SoftmaxOp>(op) &&
      (!isa<FloatType>(element) ||
       element != getElementTypeOrSelf(op->getOperand(1))))
    return refuse("cannot decompose a softmax unless its input and its result "
                  "have one float type",
                  op);

  if (op->getNumResults() == 0)
    op = moveToTensors(rewriter, cast<linalg::SoftmaxOp>(op));
  ProgramOrder order;
  Edits edits(rewriter, order);
  edits.suspectNewOps();
  rewriter.setInsertionPoint(op);
  Operation *last =
      TypeSwitch<Operation *, Operation *>(op)
          .Case<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp,
                tensor::PadOp, tensor::ConcatOp, tensor::GatherOp,
                tensor::ScatterOp, tensor::BitcastOp>(
              [&](auto composite) { return createParts(rewriter, composite); });
  rewriter.modifyOpInPlace(last, [&] { inheritAttributes(op, last); });
  rewriter.replaceAllUsesWith(op->getResults(), last->getResults());
  edits.supersede(op, last);
  edits.finish();
  return llvm::Error::success();
}
