//===- Selection.h - Take the best of two labellings ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SELECTION_H
#define MLIR_RESHAPE_SOLVER_SELECTION_H

#include "Solver/Cost.h"
#include "Solver/Round.h"

namespace mlir::reshape {

/// The cheapest labelling found so far. It begins as the IR is, and only ever
/// gets cheaper.
class Selection {
public:
  Selection(Graph &graph, Goal goal);

  /// Lets the nodes take their plans from `proposal` for which that is cheapest
  /// in all. Returns whether any did.
  bool improve(const Labelling &proposal);

  /// The same for just the connected sets of nodes that it leaves no reshape.
  bool improveCompletely(const Labelling &proposal);

  /// Works out the costs of the roots whose reshapes have no price.
  void finish();

  /// Whether no reshape with a price is left.
  bool isComplete() const {
    return llvm::none_of(costs, [](const RootCost &c) { return c.price; });
  }

  Labelling plans;
  /// For each root.
  std::vector<RootCost> costs;

private:
  /// What changing `node` to `plan` costs by itself.
  Price getRankPrice(unsigned node, const OpPlan *plan) const;
  /// Takes each connected set of differing plans that gains, or only those that
  /// leave no reshape.
  bool adopt(const Labelling &candidate, bool mustBeComplete);
  Labelling findCheapestMix(const Labelling &proposal);

  Graph &graph;
  Goal goal;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SELECTION_H
