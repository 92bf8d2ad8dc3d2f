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

#include "Solver/Selection.h"

namespace mlir::reshape {

/// A plan for every node of a graph, and the reason for each reshape left.
class Solution {
public:
  Solution(Graph &graph, Goal goal);

  const Labelling &getPlans() const { return best.plans; }
  /// For each root.
  ArrayRef<RootCost> getCosts() const { return best.costs; }
  /// Why the reshapes before an edge stay.
  Obstacle getObstacle(unsigned use) const;
  bool changesGraph() const {
    return llvm::any_of(best.plans, [](const OpPlan *plan) { return plan; }) ||
           llvm::any_of(best.costs, [](const RootCost &cost) {
             return cost.rebuildsViews;
           });
  }
  bool isComplete() const { return best.isComplete(); }

private:
  void search();
  /// Proposes the plans that `round.waves` lead to.
  void propose();
  /// Restrains the nodes whose proposed plans do harm. Returns whether any do.
  bool restrainHarmfulNodes();
  /// Whether more proposals are of no use.
  bool isSettled() const;
  /// The shape that joining `use` spreads. None if it cuts neither end.
  std::optional<Shape> getDemand(const Graph::Use &use);
  void proposeEachShape(ArrayRef<unsigned> edges);
  void proposeMergedShapes(ArrayRef<unsigned> edges);
  void repeatProposals();

  Graph &graph;
  Goal goal;
  Round round;
  Selection best;
  std::vector<Labelling> proposals;
  /// How many proposals have been tried since the last one that gained.
  size_t numFruitless = 0;
  /// The first that each use has met.
  DenseMap<unsigned, Obstacle> obstacles;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SOLVER_H
