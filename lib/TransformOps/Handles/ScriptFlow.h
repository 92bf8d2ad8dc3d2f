//===- ScriptFlow.h - What a script does around an op -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_HANDLES_SCRIPTFLOW_H
#define MLIR_RESHAPE_TRANSFORMOPS_HANDLES_SCRIPTFLOW_H

// MLIR's loops hold raw pointers to payload ops, and report neither their start
// nor their end. So what may happen around an op is read from the script.

#include "mlir/Dialect/Transform/IR/TransformOps.h"

namespace mlir::reshape {

/// The ways in which a script can come to one of its ops.
struct Surroundings {
  bool isInLoop() const { return isInWalk || !loops.empty(); }
  /// Whether the script may read `handle` after the op.
  bool isLive(Value handle) const;
  /// Whether an op may have consumed `handle` by then.
  bool mayBeConsumed(Value handle) const;
  /// The loop that runs over `handle`, or null.
  transform::ForeachOp findLoopOver(Value handle) const;

  /// The op, and each op that can lead to it by naming a sequence.
  SmallVector<Operation *> sites;
  /// The loops around any of these.
  SmallVector<transform::ForeachOp> loops;
  /// Whether a walk of the payload, such as `foreach_match`, can lead to it.
  bool isInWalk = false;
  /// The `alternatives` around any of the sites, inner ones first. In them the
  /// payload is a copy, which stands in no module.
  SmallVector<transform::AlternativesOp, 0> alternatives;
};

class ScriptFlow {
public:
  Surroundings getSurroundings(Operation *transformOp);

private:
  ArrayRef<Operation *> getCallers(Operation *sequence);

  DenseSet<Operation *> searchedScripts;
  DenseMap<Operation *, SmallVector<Operation *>> callers;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_HANDLES_SCRIPTFLOW_H
