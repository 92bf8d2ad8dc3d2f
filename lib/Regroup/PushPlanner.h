//===- PushPlanner.h - Plan to push a reshape through an op -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_REGROUP_PUSHPLANNER_H
#define MLIR_RESHAPE_REGROUP_PUSHPLANNER_H

#include "Algebra/OpPlan.h"
#include "Algebra/ReshapePath.h"
#include "Sizes/ShapeFacts.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

/// A reshape that is to move to the other side of an op.
struct Push {
  /// Whether the op has the fine side of the reshape and gets the coarse one.
  bool collapses;
  Reassociation groups;
  Value fine;
  bool allowGeneric;
};

/// Plans `op` so that `ports` get the other side of the reshape. When it
/// collapses, some of the groups are enough.
llvm::Expected<OpPlan> planPush(const Push &push, Operation *op,
                                const LoopSpace &space,
                                ArrayRef<unsigned> ports, ShapeFacts &facts);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_REGROUP_PUSHPLANNER_H
