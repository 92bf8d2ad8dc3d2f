//===- HandleRewriter.cpp - Keep handles valid ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/HandleRewriter.h"

using namespace mlir;
using namespace mlir::reshape;

/// Owns the detached ops, and knows what became of them.
class reshape::RemovedOps : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RemovedOps)

  explicit RemovedOps(transform::TransformState &state) : Extension(state) {}
  ~RemovedOps() override {
    for (Operation *op : detached)
      op->destroy();
  }

  using Extension::replacePayloadOp;
  using Extension::replacePayloadValue;

  DenseMap<Operation *, Operation *> replacements;
  SmallVector<Operation *> detached;
};

HandleRewriter::HandleRewriter(Operation *transformOp,
                               transform::TransformState &state)
    : IRRewriter(transformOp->getContext()), transformOp(transformOp),
      state(state), removed(getOrAddExtension<RemovedOps>(state)) {}

/// Whether the script may read `handle` after this op. One from another block
/// counts as live, because a loop or a call may come back to it.
bool HandleRewriter::isLive(Value handle) {
  auto [entry, isNew] = liveness.try_emplace(handle);
  if (isNew) {
    Block *block = transformOp->getBlock();
    entry->second = handle.getParentBlock() != block ||
                    llvm::any_of(handle.getUsers(), [&](Operation *user) {
                      Operation *step = block->findAncestorOpInBlock(*user);
                      return !step || transformOp->isBeforeInBlock(step);
                    });
  }
  return entry->second;
}

bool HandleRewriter::updateHandles(Operation *op, Operation *replacement) {
  SmallVector<Value> handles;
  bool isReferenced = succeeded(
      state.getHandlesForPayloadOp(op, handles, /*includeOutOfScope=*/true));
  // MLIR scans the whole handle for each op, which takes quadratic time.
  if (llvm::any_of(handles, [&](Value handle) { return isLive(handle); }))
    (void)removed.replacePayloadOp(op, replacement);

  for (OpResult result : op->getResults())
    isReferenced |= succeeded(removed.replacePayloadValue(
        result, replacement ? replacement->getResult(result.getResultNumber())
                            : Value()));
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        isReferenced |=
            succeeded(removed.replacePayloadValue(argument, nullptr));
  return isReferenced;
}

void HandleRewriter::remove(Operation *op, Operation *replacement) {
  auto *rewriteListener = dyn_cast_if_present<Listener>(getListener());
  bool mustStay = false;
  op->walk([&](Operation *nested) {
    Operation *heir = nested == op ? replacement : nullptr;
    if (updateHandles(nested, heir) || watched.contains(nested)) {
      mustStay = true;
      removed.replacements[nested] = heir;
      if (heir)
        watch(heir);
    }
    if (rewriteListener)
      rewriteListener->notifyOperationErased(nested);
  });
  if (!mustStay)
    return op->erase();
  op->dropAllReferences();
  op->remove();
  removed.detached.push_back(op);
}

void HandleRewriter::replaceOp(Operation *op, Operation *replacement) {
  replaceAllUsesWith(op->getResults(), replacement->getResults());
  remove(op, replacement);
}

void HandleRewriter::eraseOp(Operation *op) { remove(op, nullptr); }

Operation *HandleRewriter::follow(Operation *op) const {
  for (auto entry = removed.replacements.find(op);
       entry != removed.replacements.end();
       entry = removed.replacements.find(op))
    op = entry->second;
  return op;
}

SmallVector<Operation *>
HandleRewriter::follow(ArrayRef<Operation *> ops) const {
  SmallVector<Operation *> survivors;
  DenseSet<Operation *> seen(ops.size());
  for (Operation *op : ops)
    if (Operation *survivor = follow(op);
        survivor && seen.insert(survivor).second)
      survivors.push_back(survivor);
  return survivors;
}

SmallVector<Operation *> HandleRewriter::getOps(Value handle) const {
  if (!handle)
    return {};
  return follow(llvm::to_vector(state.getPayloadOps(handle)));
}
