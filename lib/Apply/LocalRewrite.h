//===- LocalRewrite.h - Change a few ops ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_LOCALREWRITE_H
#define MLIR_RESHAPE_APPLY_LOCALREWRITE_H

#include "Apply/Driver.h"

#include <forward_list>

namespace mlir::reshape {

/// Plans a few ops, finds the views and dim ops around them, and drives them
/// all. Nothing changes before `run`.
class LocalRewrite {
public:
  using Planner = function_ref<llvm::Error(PlannedOp &)>;

  explicit LocalRewrite(Driver &driver) : driver(driver), facts(driver.facts) {}

  /// Calls `planner`, unless an op with the same signature had the same
  /// `request`. That must hold all else on which the plan depends, or be null.
  llvm::Expected<Driver::Step> plan(Operation *op, MemoKey *request,
                                    Planner planner);

  void add(Operation *op, const Driver::Step &step);

  /// Replaces the dim ops that would keep the views above `operand` alive.
  void addDimsAbove(Value operand);

  Rewritten run();

private:
  void addOther(Operation *op);
  void addDim(Operation *op);
  void addViewsOf(Value root, Operation *op);
  bool isPlainUse(OpOperand &use);
  Driver::Uses getPlainUses(Value value);

  Driver &driver;
  ShapeFacts &facts;
  std::forward_list<PlannedOp> unsharedPlans;
  /// A view or a dim op has an empty step.
  llvm::SmallDenseMap<Operation *, Driver::Step, 8> steps;
  SmallVector<Operation *> plannedOps;
  SmallVector<Operation *> otherOps;
  llvm::SmallDenseSet<Operation *> scannedViews;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_LOCALREWRITE_H
