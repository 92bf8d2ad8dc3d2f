//===- OpTracker.cpp - Follow a scope through several rewrites ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/OpTracker.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::reshape;

void OpTracker::OpList::add(Operation *op) {
  if (positions.try_emplace(op, ops.size()).second)
    ops.push_back(op);
}

void OpTracker::OpList::replace(Operation *op, Operation *heir) {
  auto entry = positions.find(op);
  if (entry == positions.end())
    return;
  unsigned position = entry->second;
  positions.erase(entry);
  bool isNew = heir && positions.try_emplace(heir, position).second;
  ops[position] = isNew ? heir : nullptr;
}

SmallVector<Operation *> OpTracker::OpList::getOps() const {
  return llvm::filter_to_vector(ops, [](Operation *op) { return op; });
}

OpTracker::OpTracker(RewriterBase &rewriter, Scope &scope,
                     const Scope::Part &part)
    : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
      outerListener(rewriter.getListener()), scope(scope) {
  rewriter.setListener(this);
  if (part.ops.empty())
    roots.add(part.function);
  for (Operation *op : part.ops)
    roots.add(op);
}

OpTracker::~OpTracker() { rewriter.setListener(outerListener); }

SmallVector<Operation *> OpTracker::getRoots(ProgramOrder &order) const {
  SmallVector<Operation *> ops = roots.getOps();
  llvm::erase_if(ops, [&](Operation *op) {
    return !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           (!order.isOrdered(op->getBlock()) ||
            op->getParentOfType<linalg::LinalgOp>());
  });
  order.sort(ops);
  return ops;
}

void OpTracker::noteChanges(ArrayRef<Operation *> ops) {
  for (Operation *op : ops)
    changed.add(op);
}

void OpTracker::replace(Operation *op, Operation *heir) {
  roots.replace(op, heir);
  changed.replace(op, heir);
  scope.replace(op, heir);
}

void OpTracker::notifyOperationReplaced(Operation *op, Operation *heir) {
  ForwardingListener::notifyOperationReplaced(op, heir);
  replace(op, heir);
}

// MLIR's own rewriters report a replacement by an op in this form.
void OpTracker::notifyOperationReplaced(Operation *op, ValueRange values) {
  ForwardingListener::notifyOperationReplaced(op, values);
  if (auto first = llvm::find_if(values, [](Value value) { return !!value; });
      first != values.end())
    replace(op, (*first).getDefiningOp());
}

void OpTracker::notifyOperationErased(Operation *op) {
  ForwardingListener::notifyOperationErased(op);
  replace(op, nullptr);
}
