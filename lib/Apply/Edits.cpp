//===- Edits.cpp - Track a rewrite and clean up after it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/Edits.h"

#include "Models/Indices.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::reshape;

Edits::Edits(RewriterBase &rewriter, ProgramOrder &order)
    : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
      order(order), outerListener(rewriter.getListener()),
      outerPoint(rewriter.saveInsertionPoint()) {
  rewriter.setListener(this);
}

Edits::~Edits() {
  rewriter.setListener(outerListener);
  rewriter.restoreInsertionPoint(outerPoint);
}

void Edits::notifyOperationInserted(Operation *op,
                                    OpBuilder::InsertPoint previous) {
  ForwardingListener::notifyOperationInserted(op, previous);
  // A new op may get the address of an erased one.
  erased.erase(op);
  if (suspectsNewOps)
    mayBecomeDead(op);
  if (!previous.isSet() &&
      (isReshapeOrCast(op) ||
       isa<memref::CastOp, OffsetSizeAndStrideOpInterface>(op)))
    newViews.push_back(op);
  else if (!previous.isSet() && convertsIndices(op))
    newIndexOps.push_back(op);
}

void Edits::notifyOperationModified(Operation *op) {
  ForwardingListener::notifyOperationModified(op);
  isModified = true;
}

void Edits::updateLists(Operation *op, Operation *successor) {
  for (OpList *list : current)
    list->replace(op, successor);
}

void Edits::notifyOperationReplaced(Operation *op, Operation *successor) {
  ForwardingListener::notifyOperationReplaced(op, successor);
  updateLists(op, successor);
}

// MLIR's own rewriters report a replacement by an op in this form.
void Edits::notifyOperationReplaced(Operation *op, ValueRange values) {
  ForwardingListener::notifyOperationReplaced(op, values);
  if (auto first = llvm::find_if(values, [](Value value) { return !!value; });
      first != values.end())
    updateLists(op, (*first).getDefiningOp());
}

void Edits::notifyOperationErased(Operation *op) {
  ForwardingListener::notifyOperationErased(op);
  updateLists(op, nullptr);
  erased.insert(op);
  order.forget(op);
  if (Block *block = outerPoint.getBlock();
      block && (block->getParentOp() == op ||
                outerPoint.getPoint() == op->getIterator()))
    outerPoint = {op->getBlock(), std::next(op->getIterator())};
}

void Edits::release(ValueRange values) {
  for (Value value : values)
    if (value.use_empty())
      if (Operation *definition = value.getDefiningOp())
        mayBecomeDead(definition);
}

void Edits::setPiece(Operation *op, Operation *piece, ValueRange wholes) {
  setSuccessor(op, piece);
  pieced.try_emplace(op, wholes).first->second.resize(op->getNumResults());
}

void Edits::supersede(Operation *op, Operation *successor) {
  successors[op] = successor;
  superseded.push_back(op);
}

void Edits::supersede(Operation *op, Operation *successor, ValueRange results) {
  supersede(op, successor);
  fewerResults[op] = results;
}

Operation *Edits::getSurvivor(Operation *op) const {
  while (op && erased.contains(op))
    op = successors.lookup(op);
  return op;
}

void Edits::erase(Operation *op) {
  op->walk([&](Operation *nested) {
    for (Value operand : nested->getOperands())
      if (Operation *definition = operand.getDefiningOp())
        mayBecomeDead(definition);
  });
  Operation *successor = getSurvivor(successors.lookup(op));
  if (!successor)
    return rewriter.eraseOp(op);
  if (auto results = fewerResults.find(op); results != fewerResults.end()) {
    rewriter.replaceOp(op, results->second);
    fewerResults.erase(results);
    return;
  }
  if (auto wholes = pieced.find(op); wholes != pieced.end()) {
    rewriter.replaceAllOpUsesWith(op, wholes->second);
    pieced.erase(wholes);
  }
  if (op->getNumResults() != successor->getNumResults())
    return rewriter.eraseOp(op);
  // Listeners may count on a replacement to have the same types.
  if (op->getResultTypes() != successor->getResultTypes())
    rewriter.modifyOpInPlace(op, [&] {
      for (auto [result, type] :
           llvm::zip_equal(op->getResults(), successor->getResultTypes()))
        result.setType(type);
    });
  rewriter.replaceOp(op, successor);
}

void Edits::finish(function_ref<bool(Operation *)> isBarrier) {
  for (Operation *op : superseded) {
    assert(op->use_empty() && "its successor has taken all its uses");
    erase(op);
  }
  superseded.clear();
  while (!candidates.empty()) {
    Operation *op = candidates.pop_back_val();
    if (erased.contains(op) || !op->use_empty() || kept.contains(op) ||
        (isBarrier && isBarrier(op)))
      continue;
    if (isReshapeOrCast(op) || isa<tensor::EmptyOp, tensor::DimOp>(op) ||
        wouldOpBeTriviallyDead(op))
      erase(op);
  }
}
