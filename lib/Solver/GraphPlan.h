//===- GraphPlan.h - What the rewrite of a graph will do --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_GRAPHPLAN_H
#define MLIR_RESHAPE_SOLVER_GRAPHPLAN_H

#include "Solver/Cost.h"
#include "Solver/Obstacle.h"

namespace mlir::reshape {

/// A plain value, which the applier and the explanation read.
struct GraphPlan {
  bool changesGraph() const {
    return llvm::any_of(nodes, [](const OpPlan *plan) { return plan; }) ||
           llvm::any_of(roots, [](const RootCost &views) {
             return views.rebuildsViews;
           });
  }

  /// The new loops of each node.
  Labelling nodes;
  /// For each root, whether its views are built again, and what they cost.
  std::vector<RootCost> roots;
  /// What each use has met. The reshapes before any other would only move.
  DenseMap<unsigned, Obstacle> obstacles;
  /// Whether no reshape with a price is left.
  bool isComplete = false;
  /// What `nodes` points to.
  std::array<Memo<OpPlan>, 2> storage;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_GRAPHPLAN_H
