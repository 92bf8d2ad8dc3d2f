//===- Propagate.cpp - Rewrite whole graphs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Solver.h"
#include "Transforms/Driver.h"

using namespace mlir;
using namespace mlir::reshape;

/// Returns whether the function changed in a way that may let more reshapes go.
static bool rewriteOnce(RewriterBase &rewriter, Operation *function,
                        Scope &scope, Goal goal, RewriteOptions options) {
  Graph graph(function, scope, options.allowGeneric);
  Solution solution(graph, goal);
  Driver driver(rewriter, graph.facts);
  bool changes = false;
  for (auto [node, plan] : llvm::zip(graph.nodes, solution.getPlans())) {
    if (plan)
      driver.add(node.op, {node.space, plan, node.twin});
    changes |= plan != nullptr;
  }
  for (auto [root, cost] : llvm::zip_equal(graph.roots, solution.getCosts())) {
    if (!cost.rebuildsViews)
      continue;
    for (unsigned view = root.firstView; view != Graph::kNone;
         view = graph.views[view].next)
      driver.refresh(graph.views[view].op);
    changes = true;
  }
  if (!changes)
    return false;
  for (const Graph::View &view : graph.views)
    if (view.parent != Graph::kNone)
      driver.addKnownView(view.op);
  driver.run(graph.ops);
  if (goal == Goal::FewestReshapes && solution.isComplete())
    return false;
  for (Operation *op : graph.ops)
    if (Operation *survivor = driver.getSurvivor(op); survivor != op)
      scope.replace(op, survivor);
  return true;
}

static void rewriteGraphs(RewriterBase &rewriter, Scope scope, Goal goal,
                          RewriteOptions options) {
  // The winner of a conflict and the place of a spare unit dim depend on the
  // order of the edges, which a rewrite changes. Planning again is what makes a
  // second call a no-op.
  constexpr unsigned kMaxPlans = 8;
  for (Operation *function : scope.getFunctions())
    for (unsigned count = 0; count < kMaxPlans; ++count)
      if (!rewriteOnce(rewriter, function, scope, goal, options))
        break;
}

void reshape::propagate(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                        ArrayRef<Operation *> barriers,
                        RewriteOptions options) {
  rewriteGraphs(rewriter, Scope(scope, barriers), Goal::FewestReshapes,
                options);
}

void reshape::coalesce(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                       ArrayRef<Operation *> barriers, RewriteOptions options) {
  rewriteGraphs(rewriter, Scope(scope, barriers), Goal::LowestRank, options);
}
