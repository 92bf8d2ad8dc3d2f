//===- Propagate.cpp - Rewrite whole graphs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Propagate.h"

#include "Apply/GraphRewrite.h"

using namespace mlir;
using namespace mlir::reshape;

/// Returns whether the function changed in a way that may let more reshapes go.
static bool rewriteOnce(RewriterBase &rewriter, Scope::Part &part, Scope &scope,
                        Goal goal, RewriteOptions options) {
  Graph graph(part, scope, options.allowGeneric);
  Solution solution(graph, goal);
  if (!solution.changesGraph())
    return false;

  RewriteCache cache;
  Driver driver(rewriter, graph.facts, cache);
  driveSolution(driver, graph, solution);
  driver.eraseDeadOps();
  // With the reshapes gone, a fixed size may be traced to more values.
  if (goal == Goal::FewestReshapes && solution.isComplete() &&
      !graph.facts.fixesSize())
    return false;
  for (Operation *op : driver.edits.getErasedOps())
    scope.replace(op, driver.edits.getSurvivor(op));
  if (part.ops.empty())
    return true;
  for (Operation *&op : part.ops)
    op = driver.edits.getSurvivor(op);
  llvm::erase(part.ops, nullptr);
  return !part.ops.empty();
}

static void rewriteGraphs(RewriterBase &rewriter, Scope scope, Goal goal,
                          RewriteOptions options) {
  // The winner of a conflict and the place of a spare unit dim depend on the
  // order of the edges, which a rewrite changes. Planning again is what makes a
  // second call a no-op.
  constexpr unsigned kMaxPlans = 8;
  for (Scope::Part &part : scope.getParts())
    for (unsigned count = 0; count < kMaxPlans; ++count)
      if (!rewriteOnce(rewriter, part, scope, goal, options))
        break;
}

void reshape::propagateIn(RewriterBase &rewriter, Scope scope,
                          RewriteOptions options) {
  rewriteGraphs(rewriter, std::move(scope), Goal::FewestReshapes, options);
}

void reshape::coalesceIn(RewriterBase &rewriter, Scope scope,
                         RewriteOptions options) {
  rewriteGraphs(rewriter, std::move(scope), Goal::LowestRank, options);
}

void reshape::propagate(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                        ArrayRef<Operation *> barriers,
                        RewriteOptions options) {
  propagateIn(rewriter, Scope(scope, barriers), options);
}

void reshape::coalesce(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                       ArrayRef<Operation *> barriers, RewriteOptions options) {
  coalesceIn(rewriter, Scope(scope, barriers), options);
}
