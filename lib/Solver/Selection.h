//===- Selection.h - Take the best of two labellings ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SELECTION_H
#define MLIR_RESHAPE_SOLVER_SELECTION_H

#include "Solver/Cost.h"
#include "Solver/Solver.h"

namespace mlir::reshape {

/// The cheapest labelling found so far. It begins as the IR is, and only ever
/// gets cheaper.
class Selection {
public:
  Selection(Graph &graph, Goal goal);

  /// Lets the nodes take their plans from the proposal `whole` for which that
  /// is cheapest in all. Returns whether any did. If it has been offered
  /// before, `since` is the version that it left, and only what has changed
  /// since is looked at.
  bool improve(const Labelling &whole, unsigned since = 0);
  unsigned getVersion() const { return version; }

  /// The same for just the connected sets of nodes that it leaves no reshape.
  bool improveCompletely(const Labelling &proposal);

  /// Works out the costs of the roots whose reshapes have no price.
  void finish();

  Price getPrice() const {
    Price sum = 0;
    for (const RootCost &cost : costs)
      sum += cost.price;
    return sum;
  }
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
  /// `proposal` less the connected sets of differing plans that cannot gain.
  Labelling keepPromising(const Labelling &proposal, unsigned since) const;
  Labelling findCheapestMix(const Labelling &proposal);

  Graph &graph;
  Goal goal;
  NeedCache needs;
  /// It rises with each gain.
  unsigned version = 1;
  /// For each root, the version in which one of its ends last changed.
  std::vector<unsigned> rootVersions;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SELECTION_H
