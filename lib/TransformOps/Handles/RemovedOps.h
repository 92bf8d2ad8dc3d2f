//===- RemovedOps.h - Ops that outlive their removal ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_HANDLES_REMOVEDOPS_H
#define MLIR_RESHAPE_TRANSFORMOPS_HANDLES_REMOVEDOPS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::reshape {

/// The types of an op from before a rewrite changed those around it.
struct TypeSnapshot {
  explicit TypeSnapshot(Operation *op);

  Attribute attributes;
  SmallVector<Type, 4> operands;
  SmallVector<Type, 1> results;
};
using TypeSnapshots = DenseMap<Operation *, TypeSnapshot>;

/// Keeps the removed ops to which a script may still have a pointer, and knows
/// what became of them. All go when the script ends.
///
/// A detached op is only in handles that nothing reads again. A retired one may
/// be given to any transform op, so it is valid. It is marked, and its operands
/// are marked stand-ins, so it is no user of anything that lives.
class RemovedOps {
public:
  enum class Place : uint8_t {
    /// Where it stands, for a walk that may be about to step on it.
    Block,
    /// In a function of its own, where no stock op erases or matches it.
    Attic
  };

  RemovedOps() = default;
  RemovedOps(const RemovedOps &) = delete;
  RemovedOps &operator=(const RemovedOps &) = delete;
  ~RemovedOps();

  /// Finds the payload from `op`, which is in it. `root` is what the script
  /// began with, and may be gone.
  void locate(Operation *op, Operation *root);
  bool isLocated() const { return !path.empty(); }

  /// Begins a transform op. Others may have erased any successor since the
  /// last.
  void beginStep() { ++step; }

  /// Whether `op`, which need not exist any more, was removed.
  bool has(Operation *op) const {
    return gone.contains(op) || retired.contains(op);
  }
  /// The retired op that has `value` as a result, or null.
  Operation *findRetiredOwner(Value value) const {
    return retiredResults.lookup(value);
  }

  /// `givesResults` says whether the results of `successor` stand for those of
  /// `op`.
  void setSuccessor(Operation *op, Operation *successor,
                    bool givesResults = true);
  bool successorGivesResults(Operation *op) const;
  void detach(Operation *op);
  void retire(Operation *op, Operation *successor, Place place,
              const TypeSnapshots &snapshots);

  /// `op`, the op that took its place, or null. `isHeld` may vouch that a
  /// pointer is to an op that exists.
  Operation *follow(Operation *op, function_ref<bool(Operation *)> isHeld);

  /// Once no loop runs, hands each retired op to `release`, with what it has
  /// become, and then those in the payload to `erase`. If `isInCopy`, some may
  /// be out of sight until later.
  void sweep(function_ref<void(Operation *, Operation *)> release,
             function_ref<void(Operation *)> erase, bool isInCopy);

private:
  struct Successor {
    Operation *op;
    /// They tell it from a later op at its address.
    OperationName name;
    Location location;
    unsigned step;
    bool givesResults;
  };

  bool exists(const Successor &successor, Operation *op,
              function_ref<bool(Operation *)> isHeld);

  /// The innermost op of `path` that stock ops have left in place.
  Operation *getPayload() const;

  /// From the outermost op down to the one that holds all that a rewrite can
  /// reach.
  SmallVector<Operation *> path;
  unsigned step = 0;
  DenseMap<Operation *, Successor> successors;
  DenseSet<Operation *> gone;
  DenseSet<Operation *> retired;
  DenseMap<Value, Operation *> retiredResults;
  SmallVector<Operation *> detached;
  OwningOpRef<ModuleOp> attic;
  bool hasRetiredOps = false;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_HANDLES_REMOVEDOPS_H
