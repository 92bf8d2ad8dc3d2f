//===- Solver.h - Plan a whole graph ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SOLVER_H
#define MLIR_RESHAPE_SOLVER_SOLVER_H

// Each op takes one of the shapes that compete for it, and a tensor costs the
// reshapes to each other shape in which it is read.
//
// 1. Propose a plan for each op, by joining the ends of edges for as long as
//    they fit (Round.h). Edges that have no reshape go first.
// 2. Let a minimum cut pick the ops that take the proposal (Selection.h).
// 3. If reshapes are left, do the same for each competing shape: the edges that
//    no proposal has joined yet go first, so their shape spreads everywhere.
// 4. Go through the proposals again until none gains.

#include "Solver/GraphPlan.h"

namespace mlir::reshape {

enum class Goal : uint8_t { FewestReshapes, LowestRank };

GraphPlan solve(Graph &graph, Goal goal);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SOLVER_H
