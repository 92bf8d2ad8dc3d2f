//===- Solver.h - Plan a whole function -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SOLVER_H
#define MLIR_RESHAPE_SOLVER_SOLVER_H

#include "Solver/Cost.h"
#include "Solver/Round.h"

namespace mlir::reshape {

/// A plan for every node of a graph, and the reason for each reshape left.
///
/// 1. Order the edges by worth, those without a reshape first.
/// 2. Spread cuts along them. An edge that conflicts keeps its reshape.
/// 3. Do the same for unit dims.
/// 4. Count the reshapes at each root. Keep a connected set of changes only if
///    it gains; else restrain the ops that do harm, and go back to 2.
class Solution {
public:
  Solution(Graph &graph, Goal goal);

  /// For each node. Null if it stays as it is.
  ArrayRef<const OpPlan *> getPlans() const { return round.plans; }
  /// For each root.
  ArrayRef<RootCost> getCosts() const { return costs; }
  /// Why the reshapes before an edge stay.
  Obstacle getObstacle(unsigned use) const;
  bool changesGraph() const {
    return llvm::any_of(round.plans, [](const OpPlan *plan) { return plan; }) ||
           llvm::any_of(
               costs, [](const RootCost &cost) { return cost.rebuildsViews; });
  }

  /// Whether no interior reshape is left.
  bool isComplete() const {
    return llvm::none_of(costs,
                         [](const RootCost &cost) { return cost.interior; });
  }

private:
  struct Component;

  void orderEdges();
  /// Drops the plans that do not gain. Returns whether to try again.
  bool judge(bool mayRetry);
  bool isWorthwhile(const Component &component) const;
  /// Tightens the restraints of the nodes at `root` if they harm it.
  bool restrain(unsigned root, ArrayRef<Restraint> previous);

  Graph &graph;
  Round round;
  std::vector<RootCost> baseline;
  std::vector<RootCost> costs;
  /// The nodes whose plans were dropped for the sake of lowering.
  DenseSet<unsigned> unlowerable;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SOLVER_H
