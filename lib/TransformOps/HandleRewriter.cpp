//===- HandleRewriter.cpp - Keep handles valid ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/HandleRewriter.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::reshape;

/// Owns the detached ops, and knows what became of them.
class reshape::RemovedOps : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RemovedOps)

  explicit RemovedOps(transform::TransformState &state) : Extension(state) {}
  ~RemovedOps() override {
    for (Operation *op : referenced)
      op->destroy();
  }

  /// Updates the handles to `op` and its values. Returns whether there are any.
  bool updateHandles(Operation *op, Operation *replacement) {
    bool isReferenced = succeeded(replacePayloadOp(op, replacement));
    for (OpResult result : op->getResults())
      isReferenced |= succeeded(replacePayloadValue(
          result, replacement ? replacement->getResult(result.getResultNumber())
                              : Value()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments())
          isReferenced |= succeeded(replacePayloadValue(argument, nullptr));
    return isReferenced;
  }

  DenseMap<Operation *, Operation *> replacements;
  SmallVector<Operation *> referenced;
};

static RemovedOps &getRemovedOps(transform::TransformState &state) {
  auto *known = state.getExtension<RemovedOps>();
  return known ? *known : state.addExtension<RemovedOps>();
}

HandleRewriter::HandleRewriter(MLIRContext *context,
                               transform::TransformState &state)
    : IRRewriter(context), state(state), removed(getRemovedOps(state)) {}

HandleRewriter::~HandleRewriter() {
  for (Operation *op : unreferenced) {
    op->walk([&](Operation *nested) { removed.replacements.erase(nested); });
    op->destroy();
  }
}

void HandleRewriter::remove(Operation *op, Operation *replacement) {
  auto *rewriteListener = dyn_cast_if_present<Listener>(getListener());
  bool isReferenced = false;
  op->walk([&](Operation *nested) {
    Operation *heir = nested == op ? replacement : nullptr;
    isReferenced |= removed.updateHandles(nested, heir);
    removed.replacements[nested] = heir;
    if (rewriteListener)
      rewriteListener->notifyOperationErased(nested);
  });
  op->dropAllReferences();
  op->remove();
  (isReferenced ? removed.referenced : unreferenced).push_back(op);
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
  SetVector<Operation *> survivors;
  for (Operation *op : ops)
    if (Operation *survivor = follow(op))
      survivors.insert(survivor);
  return survivors.takeVector();
}

SmallVector<Operation *> HandleRewriter::getOps(Value handle) const {
  if (!handle)
    return {};
  return follow(llvm::to_vector(state.getPayloadOps(handle)));
}
