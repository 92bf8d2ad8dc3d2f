//===- LocalPlanner.h - Plan the change of a few ops ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_LOCALPLANNER_H
#define MLIR_RESHAPE_APPLY_LOCALPLANNER_H

#include "Apply/RewriteCache.h"
#include "Graph/Plan.h"
#include "Sizes/ShapeFacts.h"
#include "mlir-reshape/Transforms/Rewrites.h"

#include <forward_list>

namespace mlir::reshape {

/// Makes the plan of a targeted rewrite: its ops, and the views and dim ops
/// around them that must go.
class LocalPlanner {
public:
  LocalPlanner(ShapeFacts &facts, RewriteCache &cache)
      : facts(facts), cache(cache) {}

  /// Calls `planner`, unless an op with the same signature had the same
  /// `request`. That must hold all else on which the change depends, or be
  /// null.
  llvm::Expected<Change>
  findChange(Operation *op, MemoKey *request,
             function_ref<llvm::Error(PlannedOp &)> planner);

  void add(const step::Regroup &step) { regroups.push_back(step); }

  /// Drops the dim ops that would keep the views above `operand` alive.
  void addDimsAbove(Value operand);

  /// Completes the plan and applies it.
  Rewritten apply(RewriterBase &rewriter);

private:
  void addViewsOf(Value root);
  Plan getPlan();

  ShapeFacts &facts;
  RewriteCache &cache;
  std::forward_list<PlannedOp> unsharedPlans;
  SmallVector<step::Regroup, 2> regroups;
  llvm::SmallDenseMap<Operation *, Step, 8> steps;
  llvm::SmallDenseSet<Operation *> scannedViews;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_LOCALPLANNER_H
