//===- Solver.h - Plan a whole graph ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SOLVER_H
#define MLIR_RESHAPE_SOLVER_SOLVER_H

// Each op takes one of the shapes that compete for it, and a tensor costs the
// reshapes to each other shape in which it is read, with equal ones shared.
//
// 1. Propose a plan for each op, by joining the ends of edges for as long as
//    they fit (Proposals.h). Where that leaves no reshape, it is the answer.
// 2. Elsewhere, spread each competing shape from the tensors that still have a
//    reshape (Seeds.h), and propose the plans that this leads to.
// 3. Propose the shapes that the ops have in common, cut and merged.
// 4. Of each proposal, the ops take the cheapest mix with the best plans so far
//    (Selection.h). Go through the proposals again until none gains.
// 5. List the steps that lead to the best plans (Steps.h).

#include "Graph/Graph.h"
#include "Graph/Plan.h"
#include "Solver/Obstacle.h"
#include "Solver/Price.h"

namespace mlir::reshape {

enum class Goal : uint8_t { FewestReshapes, LowestRank };

struct Solution {
  /// Empty if nothing gains.
  Plan plan;
  /// The price of the reshapes that the plan leaves, at most.
  Price price = 0;
  /// Whether there is no reason to solve the rewritten graph too.
  bool isFinal = false;
  /// What each use has met. The reshapes before any other would only move.
  DenseMap<unsigned, Obstacle> obstacles;
  /// What `plan` points to, besides the graph's spaces.
  std::array<Memo<OpPlan>, 2> storage;
};

Solution solve(Graph &graph, Goal goal);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SOLVER_H
