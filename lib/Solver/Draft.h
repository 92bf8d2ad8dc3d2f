//===- Draft.h - A proposal in the making -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_DRAFT_H
#define MLIR_RESHAPE_SOLVER_DRAFT_H

#include "Solver/AxisSolver.h"
#include "Solver/Proposals.h"

namespace mlir::reshape {

/// Says which nodes a proposal plans, and what the others look like.
struct Draft {
  bool isFree(Graph::End end) const { return end && freeNodes[end.node]; }
  bool isInner(const Graph::Use &use) const {
    return isFree(workspace.graph.roots[use.root].producer) &&
           isFree(use.consumer);
  }
  /// The shape at an end of `use` that is not free.
  Shape getProducerShape(const Graph::Use &use) const {
    return reshape::getProducerShape(workspace.graph, use, base);
  }
  Shape getConsumerShape(const Graph::Use &use) const {
    return reshape::getConsumerShape(workspace.graph, use, base);
  }

  Workspace &workspace;
  const Labelling &base;
  BitVector freeNodes;
};

/// The first half of a proposal: gives the free nodes cuts that match along
/// edges. Unit dims are ignored.
class CutSolver {
public:
  explicit CutSolver(const Draft &draft);

  /// Gives `node` its axes, before it is joined.
  void addNode(unsigned node);
  /// Each of these succeeds, or changes nothing.
  bool join(const Seed &seed);
  bool join(const Graph::Use &use);
  /// Joins those of `edges` that fit, and the others in part.
  void joinAll(ArrayRef<unsigned> edges,
               DenseMap<unsigned, Obstacle> &obstacles);

  /// The plans of the free nodes, without unit dims. Null for the others.
  Labelling finish(bool keepsPresent);

private:
  using AxisList = SmallVector<AxisSolver::Axis>;
  /// The axes of a node, or of an end of an edge that is not free.
  struct Owner {
    AxisSolver::Axis firstAxis;
    Operation *op;
    unsigned node;
    bool isFree;
  };

  AxisList getAxes(Graph::End end);
  AxisList addFixedAxes(ArrayRef<Extent> shape, Operation *op, Graph::End end);
  std::pair<AxisList, AxisList> getEnds(const Graph::Use &use);
  std::optional<AxisSolver::Conflict>
  join(ArrayRef<AxisSolver::Axis> lhs, ArrayRef<AxisSolver::Axis> rhs,
       function_ref<Operation *()> getFactsPoint);
  void keepIncidentalCuts(unsigned node);
  const OpPlan *getBarePlan(unsigned node);

  Obstacle blame(AxisSolver::Axis axis) const;
  Obstacle interpret(const AxisSolver::Conflict &conflict) const;

  const Draft &draft;
  Graph &graph;
  AxisSolver solver;
  /// For each node.
  std::vector<const Skeleton *> skeletons;
  std::vector<AxisSolver::Axis> firstAxes;
  /// In the order of their axes.
  std::vector<Owner> owners;
};

/// The second half: adds to the plans of `proposal` the unit dims that let
/// `seeds` and the ends of edges match. It skips the edges with an obstacle.
void solveUnitDims(const Draft &draft, ArrayRef<Seed> seeds,
                   const JoinOrder &order, Proposal &proposal);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_DRAFT_H
