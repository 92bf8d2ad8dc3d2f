//===- HandleRewriter.h - Keep handles valid --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_HANDLES_HANDLEREWRITER_H
#define MLIR_RESHAPE_TRANSFORMOPS_HANDLES_HANDLEREWRITER_H

#include "TransformOps/Handles/RemovedOps.h"
#include "TransformOps/Handles/ScriptFlow.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::reshape {

struct ScriptState;

template <typename Extension>
Extension &getOrAddExtension(transform::TransformState &state) {
  auto *known = state.getExtension<Extension>();
  return known ? *known : state.addExtension<Extension>();
}

/// The rewriter of one transform op. Handles follow a replaced op whatever its
/// new name, and lose an erased one. A value handle follows what
/// `replaceAllOpUsesWith` has put in its place, or else the new op's result. An
/// op that a loop of the script may still reach is retired rather than erased;
/// see `RemovedOps`.
class HandleRewriter : public IRRewriter {
public:
  /// Brings the handles up to date with what earlier ops have retired.
  HandleRewriter(Operation *transformOp, transform::TransformState &state);

  void replaceOp(Operation *op, Operation *replacement) override;
  /// If all values that are not null come from one op, that is the successor.
  void replaceOp(Operation *op, ValueRange values) override;
  void eraseBlock(Block *block) override;
  void eraseOp(Operation *op) override;
  void startOpModification(Operation *op) override;
  void finalizeOpModification(Operation *op) override;

  /// Says that the payload is valid again.
  void endRewrite() {
    snapshots.clear();
    recorder.replacements.clear();
  }

  /// Allows `op` to be followed although it is in no handle.
  void watch(Operation *op) { watched.insert(op); }

  /// `op`, the op that took its place, or null if it is gone.
  Operation *follow(Operation *op) const;
  /// The ops that `ops` have become, each once.
  SmallVector<Operation *> follow(ArrayRef<Operation *> ops) const;
  /// The ops of `handle`, which may be null, each once.
  SmallVector<Operation *> getOps(Value handle) const;

  /// Why a graph op must keep the name of `op`, as the end of "... because".
  /// Empty if it need not.
  StringRef whyKeepsName(Operation *op);

  /// Whether a view leaves a typed handle, rather than make its type false.
  bool keepsTypesTrue = false;

private:
  /// What must become of an op, in the order of the care that it takes.
  enum class Fate : uint8_t { Erase, Detach, Retire };

  struct ValueRecorder : Listener {
    void notifyOperationReplaced(Operation *, Operation *) override {}
    void notifyOperationReplaced(Operation *op, ValueRange values) override;

    DenseMap<Value, Value> replacements;
  };

  void locatePayload();
  bool canLookInto(Value handle) const;
  void catchUp();
  void catchUp(Value handle, bool isAction);
  void remove(Operation *op, Operation *replacement);
  SmallVector<Value> getHandles(Operation *op) const;
  bool isLive(Value handle);
  bool isYetToVisit(Operation *op, Value handle);
  /// The op that the typed handles to `op` should get for `successor`.
  Operation *checkHandleTypes(Operation *op, Operation *successor);
  Fate updateHandles(Value value, Value successor);
  Fate updateHandles(Operation *op, Operation *successor);

  Operation *transformOp;
  transform::TransformState &state;
  ScriptState &script;
  Surroundings surroundings;
  llvm::SmallDenseMap<Value, bool> liveness;
  /// For a handle that a loop runs over, the ops of its later trips.
  DenseMap<Value, DenseSet<Operation *>> laterTrips;
  DenseSet<Value> warnedHandles;
  DenseSet<Operation *> watched;
  TypeSnapshots snapshots;
  ValueRecorder recorder;
  /// The block arguments in handles, for each op that is being modified.
  SmallVector<std::pair<Operation *, Value>> heldArguments;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_HANDLES_HANDLEREWRITER_H
