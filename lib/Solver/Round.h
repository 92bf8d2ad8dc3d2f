//===- Round.h - State that the solver's steps share ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_ROUND_H
#define MLIR_RESHAPE_SOLVER_ROUND_H

#include "Algebra/OpPlan.h"
#include "Graph/Graph.h"
#include "Solver/Obstacle.h"
#include "Solver/Skeleton.h"

namespace mlir::reshape {

enum class Goal : uint8_t { FewestReshapes, LowestRank };

/// How much a node may change. It tightens when a plan turns out to do harm.
enum class Restraint : uint8_t {
  None,
  KeepDynamicLoops,
  FixedForLowering,
  FixedForCost
};

/// One attempt at planning a graph.
struct Round {
  Graph &graph;
  Goal goal;
  std::vector<Restraint> restraints;

  /// The uses that are edges, best first. A step removes those it cannot join.
  std::vector<unsigned> edges;
  DenseMap<unsigned, Obstacle> obstacles;
  /// The nodes whose plans would copy in a loop.
  DenseSet<unsigned> copyingNodes;
  /// For each node. Null if it stays as it is.
  std::vector<const OpPlan *> plans;

  Memo<Skeleton> skeletons;
  Memo<OpPlan> barePlans;
  Memo<OpPlan> fittedPlans;

  Round(Graph &graph, Goal goal) : graph(graph), goal(goal) {}

  bool isFree(Graph::End end) const {
    return end && restraints[end.node] < Restraint::FixedForLowering;
  }
  /// The shape at one end of `use`, if that end does not change.
  Shape getOldProducerShape(const Graph::Use &use);
  Shape getOldConsumerShape(const Graph::Use &use);
};

/// The op at which the facts for `use` hold.
Operation *getPoint(const Graph::Use &use);

/// Spreads cuts along the edges, and plans each node without unit dims.
void solveCuts(Round &round);

/// Adds the unit dims that let the ends of the edges match to the plans.
void solveUnitDims(Round &round);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_ROUND_H
