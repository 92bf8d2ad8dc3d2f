//===- Edits.cpp - Track a rewrite and clean up after it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/Edits.h"

#include "Models/OpKinds.h"
#include "Support/Prefetch.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::reshape;

Edits::Edits(RewriterBase &rewriter, ProgramOrder &order)
    : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
      order(order), outerListener(rewriter.getListener()) {
  rewriter.setListener(this);
}

Edits::~Edits() { rewriter.setListener(outerListener); }

void Edits::notifyOperationInserted(Operation *op,
                                    OpBuilder::InsertPoint previous) {
  ForwardingListener::notifyOperationInserted(op, previous);
  // A new op may get the address of an erased one.
  erased.erase(op);
  if (!previous.isSet() &&
      (isReshapeOrCast(op) ||
       isa<memref::CastOp, OffsetSizeAndStrideOpInterface>(op)))
    newViews.push_back(op);
}

void Edits::notifyOperationErased(Operation *op) {
  ForwardingListener::notifyOperationErased(op);
  erased.insert(op);
  order.forget(op);
}

void Edits::release(ValueRange values) {
  for (Value value : values)
    if (value.use_empty())
      if (Operation *definition = value.getDefiningOp())
        mayBecomeDead(definition);
}

void Edits::supersede(Operation *op, Operation *heir) {
  heirs[op] = heir;
  superseded.push_back(op);
}

Operation *Edits::getSurvivor(Operation *op) const {
  while (op && erased.contains(op))
    op = heirs.lookup(op);
  return op;
}

void Edits::erase(Operation *op) {
  op->walk([&](Operation *nested) {
    for (Value operand : nested->getOperands())
      if (Operation *definition = operand.getDefiningOp())
        mayBecomeDead(definition);
  });
  if (Operation *heir = getSurvivor(heirs.lookup(op)))
    rewriter.replaceOp(op, heir);
  else
    rewriter.eraseOp(op);
}

void Edits::finish(function_ref<bool(Operation *)> isBarrier) {
  for (Operation *op : superseded)
    erase(op);
  superseded.clear();
  while (!candidates.empty()) {
    if (candidates.size() > kPrefetchDistance)
      prefetch(candidates.end()[-kPrefetchDistance]);
    Operation *op = candidates.pop_back_val();
    if (erased.contains(op) || !op->use_empty() || kept.contains(op) ||
        isBarrier(op))
      continue;
    if (isReshapeOrCast(op) || wouldOpBeTriviallyDead(op))
      erase(op);
  }
}
