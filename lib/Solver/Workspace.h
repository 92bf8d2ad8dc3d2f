//===- Workspace.h - What all proposals for a graph share -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_WORKSPACE_H
#define MLIR_RESHAPE_SOLVER_WORKSPACE_H

#include "Solver/Cost.h"
#include "Solver/Skeleton.h"
#include "Solver/Solver.h"

namespace mlir::reshape {

/// How much each node may change, and the work that equal nodes share.
class Workspace {
public:
  Workspace(Graph &graph, Goal goal)
      : graph(graph), goal(goal), nodes(graph.nodes.size()) {}

  bool mayChange(Graph::End end) const {
    return end && nodes[end.node].freedom != Freedom::None;
  }
  /// Takes one step of freedom from the nodes whose `plans` do harm. Returns
  /// whether any had one left.
  bool limitHarmfulNodes(const Labelling &plans);
  /// The harm for which `node` has lost freedom, if it has.
  std::optional<Obstacle::Kind> whyLimited(unsigned node) const;

  /// For a node that may change.
  const Skeleton *getSkeleton(unsigned node);

  Graph &graph;
  const Goal goal;
  /// The plans of nodes without unit dims, and with them.
  Memo<OpPlan> barePlans;
  Memo<OpPlan> fittedPlans;

private:
  enum class Freedom : uint8_t { Full, MergesNoDynamicLoops, None };
  struct NodeState {
    const Skeleton *skeleton = nullptr;
    Freedom freedom = Freedom::Full;
    bool wouldCopy = false;
  };

  std::vector<NodeState> nodes;
  Memo<Skeleton> skeletons;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_WORKSPACE_H
