//===- Round.h - Propose a plan for each node -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_ROUND_H
#define MLIR_RESHAPE_SOLVER_ROUND_H

#include "Solver/Cost.h"
#include "Solver/Skeleton.h"
#include "Solver/Solver.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::reshape {

/// How much a node may change. It tightens when a plan turns out to do harm.
enum class Restraint : uint8_t { None, KeepDynamicLoops, Fixed };

/// A shape for the port of a node. The facts at `point` relate the two.
struct Seed {
  Graph::End end;
  Shape shape;
  Operation *point;
};

/// Makes one proposal after another. It joins edges for as long as they fit, so
/// their order decides which shape spreads.
struct Round {
  Graph &graph;
  std::vector<Restraint> restraints;
  MergePolicy policy;

  /// The uses to join. Those of a wave that do not fit are joined in part,
  /// before the next wave: one end gets all the cuts of the other.
  std::array<std::vector<unsigned>, 2> waves;
  /// If there is one, the proposal is this labelling with `seeds` spread in it,
  /// to the nearest nodes first and for as long as they fit.
  const Labelling *base = nullptr;
  std::vector<Seed> seeds;
  /// Whether the ops keep the cuts and unit dims that nothing is against.
  bool keepsPresent = false;
  /// Whether an op sees all that is asked of it before it places unit dims.
  bool pinsLate = false;

  /// For each use that does not fit.
  DenseMap<unsigned, Obstacle> obstacles;
  /// The nodes whose plans would copy in a loop.
  DenseSet<unsigned> copyingNodes;
  /// For each node. Null if it stays as it is.
  Labelling plans;
  /// The nodes that the seeds have spread to.
  BitVector isReached;

  /// For each node, if there is a base.
  std::vector<SmallVector<unsigned, 4>> nodeEdges;
  /// For each node, once it has been asked for under its present restraint.
  std::vector<const Skeleton *> nodeSkeletons;
  Memo<Skeleton> skeletons;
  Memo<OpPlan> barePlans;
  Memo<OpPlan> fittedPlans;

  Round(Graph &graph, Goal goal)
      : graph(graph), policy{goal == Goal::LowestRank} {}

  bool mayChange(Graph::End end) const {
    return end && restraints[end.node] != Restraint::Fixed;
  }
  /// Whether this proposal plans the node of `end`.
  bool isFree(Graph::End end) const {
    return mayChange(end) && (!base || isReached[end.node]);
  }
  bool isInner(const Graph::Use &use) const {
    return isFree(graph.roots[use.root].producer) && isFree(use.consumer);
  }
  /// Null for a node that may not change.
  const Skeleton *getSkeleton(unsigned node);
  /// The shape at one end of `use`, if that end is not free.
  Shape getProducerShape(const Graph::Use &use);
  Shape getConsumerShape(const Graph::Use &use);
};

/// The op at which the facts for `use` hold.
Operation *getPoint(const Graph::Use &use);

/// Spreads cuts along the edges, and plans each node without unit dims.
void solveCuts(Round &round);

/// Adds the unit dims that let the ends of the edges match to the plans.
void solveUnitDims(Round &round);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_ROUND_H
