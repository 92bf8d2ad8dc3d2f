//===- SecondPlan.h - Whether to solve the rewritten graph too --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SECONDPLAN_H
#define MLIR_RESHAPE_SOLVER_SECONDPLAN_H

#include "Solver/Selection.h"
#include "Solver/Workspace.h"

namespace mlir::reshape {

/// Whether the reshapes that `best` leaves might go once it has been applied.
/// Some choices of the solver depend on what the IR looks like, and not only on
/// the shapes that compete.
bool mayGainLater(const Workspace &workspace, const Selection &best);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SECONDPLAN_H
