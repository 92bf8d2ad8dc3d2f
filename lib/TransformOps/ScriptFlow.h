//===- ScriptFlow.h - What a script does around an op -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_SCRIPTFLOW_H
#define MLIR_RESHAPE_TRANSFORMOPS_SCRIPTFLOW_H

// MLIR's loops hold raw pointers to payload ops, and report neither their start
// nor their end. So what may happen around an op is read from the script.

#include "mlir/Dialect/Transform/IR/TransformOps.h"

namespace mlir::reshape {

/// The ways in which a script can come to one of its ops.
struct Surroundings {
  bool isInLoop() const { return isInWalk || !loops.empty(); }
  /// Whether the script may read `handle` after the op.
  bool isLive(Value handle) const;
  /// The loop that runs over `handle`, or null.
  transform::ForeachOp findLoopOver(Value handle) const;

  /// The op, and each op that can lead to it by naming a sequence.
  SmallVector<Operation *> sites;
  /// The loops around any of these.
  SmallVector<transform::ForeachOp> loops;
  /// Whether a walk of the payload, such as `foreach_match`, can lead to it.
  bool isInWalk = false;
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

#endif // MLIR_RESHAPE_TRANSFORMOPS_SCRIPTFLOW_H
