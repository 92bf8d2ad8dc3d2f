//===- Propagate.cpp - Rewrite whole graphs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/RewriteSession.h"

#include "Apply/Applier.h"
#include "Chains/IdlePacks.h"
#include "Solver/Solver.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
enum class Progress : uint8_t { None, Done, MayGoOn };
} // namespace

static Progress rewriteOnce(RewriterBase &rewriter, Scope::Part &part,
                            Scope &scope, Goal goal, RewriteOptions options) {
  Graph graph(part, scope, options.allowGeneric);
  RewriteCache cache;
  RewriteState state(rewriter, graph.facts, cache);
  state.edits.keepCurrent({&scope.listed, &part.tops});
  auto dissolvePacks = [&](unsigned minSaving) {
    return llvm::count_if(graph.idlePacks, [&](Operation *pack) {
      return dissolvePack(state, pack, minSaving);
    });
  };
  // A pack lets its neighbors keep a dim whole, so unless it cancels a reshape
  // it goes last.
  Solution solution;
  if (!dissolvePacks(/*minSaving=*/1)) {
    solution = solve(graph, goal);
    if (!solution.plan.empty())
      applyPlan(state, solution.plan);
    else if (!dissolvePacks(/*minSaving=*/0))
      return Progress::None;
  }
  state.eraseDeadOps();
  // Views that look equal below a guard may differ above it, and so stay.
  if (!state.edits.isChanged())
    return Progress::None;
  return solution.isFinal || part.tops.empty() ? Progress::Done
                                               : Progress::MayGoOn;
}

static bool rewriteGraphs(RewriterBase &rewriter, Scope scope, Goal goal,
                          RewriteOptions options) {
  // A rewrite changes the graph: it shows sizes that were hidden, and lifts
  // what held an op. Planning again is what makes a second call a no-op.
  constexpr unsigned kMaxPlans = 8;
  bool isChanged = false;
  for (Scope::Part &part : scope.getParts()) {
    Progress progress = Progress::MayGoOn;
    for (unsigned count = 0; count < kMaxPlans && progress == Progress::MayGoOn;
         ++count) {
      progress = rewriteOnce(rewriter, part, scope, goal, options);
      isChanged |= progress != Progress::None;
    }
  }
  return isChanged;
}

bool reshape::propagate(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                        ArrayRef<Operation *> barriers,
                        RewriteOptions options) {
  return rewriteGraphs(rewriter, getScope(scope, barriers, options),
                       Goal::FewestReshapes, options);
}

bool reshape::coalesce(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                       ArrayRef<Operation *> barriers, RewriteOptions options) {
  return rewriteGraphs(rewriter, getScope(scope, barriers, options),
                       Goal::LowestRank, options);
}
