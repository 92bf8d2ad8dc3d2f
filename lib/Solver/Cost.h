//===- Cost.h - Count the reshapes that plans leave -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_COST_H
#define MLIR_RESHAPE_SOLVER_COST_H

#include "Algebra/OpPlan.h"
#include "Graph/Graph.h"
#include "Solver/Price.h"

namespace mlir::reshape {

/// A plan for each node of a graph. Null if the node stays as it is.
using Labelling = std::vector<const OpPlan *>;

/// An upper bound on the reshapes between one root and its uses.
struct RootCost {
  Price price = 0;
  /// Decides whether to rebuild views, so it is exact only if there are any.
  int total = 0;
  /// Whether some use needs what is forbidden.
  bool isForbidden = false;
  /// Whether the root's views are all built again, rather than kept.
  bool rebuildsViews = false;
};

/// The view that one use asks for.
struct Need {
  enum Harm : uint8_t {
    Harmless,
    /// A new expand that stock MLIR cannot lower.
    TwoDynamicDims,
    /// A new reshape that bufferizes to a copy in a loop.
    Copy
  };

  /// The result of each reshape on the shortest way: its shape, hashed with the
  /// block in which it is built. Uses share those that are equal.
  SmallVector<llvm::hash_code, 2> views;
  /// What comes between two reshapes. An operand that is kept may have taken
  /// another way than `views`.
  std::optional<llvm::hash_code> middle;
  Harm harm = Harmless;
  /// Whether the use's present operand will do.
  bool keepsOperand = false;
};

inline const OpPlan *getPlan(const Labelling &plans, Graph::End end) {
  return end && !plans.empty() ? plans[end.node] : nullptr;
}

/// The op at which the facts for `use` hold.
Operation *getPoint(const Graph::Use &use);

/// The shape that each end of `use` has under `plans`.
Shape getProducerShape(Graph &graph, const Graph::Use &use,
                       const Labelling &plans);
Shape getConsumerShape(Graph &graph, const Graph::Use &use,
                       const Labelling &plans);

/// Says what a use needs if the ops at its two ends have certain plans. A
/// search asks the same many times.
class NeedCache {
public:
  explicit NeedCache(Graph &graph) : graph(graph) {}

  /// Valid until the next call.
  const Need &get(const Graph::Use &use, const OpPlan *producer,
                  const OpPlan *consumer);

  Graph &graph;

private:
  using Key = std::tuple<const void *, const void *, const void *>;
  Key getKey(const Graph::Use &use, const OpPlan *producer,
             const OpPlan *consumer) const;

  DenseMap<Key, unsigned> numbers;
  /// The first needs nothing.
  SmallVector<Need, 0> needs{1};
};

/// The harm of that need, which is quicker to tell.
Need::Harm getHarm(Graph &graph, const Graph::Use &use, const OpPlan *producer,
                   const OpPlan *consumer);

/// What each reshape before `use` costs.
Price getPrice(const Graph &graph, const Graph::Use &use);

/// Calls `visit` for the uses of `root` that get a view. Dim ops need none,
/// unless they are all that keeps the root alive.
void forEachReader(const Graph &graph, const Graph::Root &root,
                   function_ref<void(const Graph::Use &)> visit);

/// What the views of `root` cost under `plans`, which may be empty.
RootCost getCost(NeedCache &needs, const Graph::Root &root,
                 const Labelling &plans);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_COST_H
