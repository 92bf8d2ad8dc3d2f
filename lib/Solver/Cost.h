//===- Cost.h - The reshapes that a plan leaves -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_COST_H
#define MLIR_RESHAPE_SOLVER_COST_H

#include "Algebra/OpPlan.h"
#include "Graph/Graph.h"

namespace mlir::reshape {

/// An upper bound on the reshapes between one root and its uses.
struct RootCost {
  int interior = 0;
  /// Decides whether to rebuild views, so it is exact only if there are any.
  int total = 0;
  /// Whether it takes a new expand that stock MLIR cannot lower, or `copies`.
  bool breaksLowering = false;
  /// Whether it takes a new collapse that bufferizes to a copy in a loop.
  bool copies = false;
  /// Whether the root's views are all built again, rather than kept.
  bool rebuildsViews = false;
};

/// Predicts what the driver makes of `plans`, which has one entry for each
/// node, or none if no node changes.
class CostModel {
public:
  CostModel(Graph &graph, ArrayRef<const OpPlan *> plans)
      : graph(graph), plans(plans) {}

  RootCost getCost(const Graph::Root &root);

private:
  const OpPlan *getPlan(Graph::End end) const {
    return end && !plans.empty() ? plans[end.node] : nullptr;
  }
  /// The shape at `end`, if it is static and known without reading the IR.
  const Shape *getStaticShape(Graph::End end) const;
  /// Whether `use` plainly needs no reshape that counts.
  bool isFree(const Graph::Use &use) const;

  struct Need;
  Need getNeed(const Graph::Use &use);
  RootCost count(const Graph::Root &root, bool rebuildsViews);
  bool mayRebuildViews(const Graph::Root &root) const;

  Graph &graph;
  ArrayRef<const OpPlan *> plans;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_COST_H
