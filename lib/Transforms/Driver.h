//===- Driver.h - Apply plans to the IR -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_DRIVER_H
#define MLIR_RESHAPE_TRANSFORMS_DRIVER_H

#include "Transforms/RewriteState.h"

namespace mlir::reshape {

/// The one place that changes compute ops. It visits the planned ops in program
/// order and changes them in place. Every use of a tensor whose shape changed
/// gets the view it had, built by the shortest way from the new tensor.
class Driver {
public:
  Driver(RewriterBase &rewriter, ShapeFacts &facts)
      : state(rewriter, facts, planner) {}

  /// What to do to one op. The space and plan must outlive the driver.
  struct Step {
    /// Both are null for a view or a dim op.
    const LoopSpace *space = nullptr;
    const OpPlan *plan = nullptr;
    /// Ops with the same twin and plan end up with the same properties.
    Operation *twin = nullptr;
    /// A fill that is a rewrite's target is reshaped, not built again.
    bool isTarget = false;
  };

  void add(Operation *op, const Step &step);
  /// Gives the users of `view` the shortest way from its root.
  void refresh(Operation *view);
  /// Replaces the dim ops that would keep the views above `operand` alive.
  void addDimsAbove(Value operand);

  /// Lets the driver see through a chain of any length, if it is told of each
  /// view in program order.
  void addKnownView(Operation *view) {
    state.views.findOrigin(view->getResult(0));
  }

  /// `order` is a superset of the ops involved, in program order.
  Rewritten run(ArrayRef<Operation *> order);
  Rewritten run();

  /// After `run`: `op`, the op that took its place, or null.
  Operation *getSurvivor(Operation *op) const {
    return state.edits.getSurvivor(op);
  }

private:
  void addDim(Operation *op);
  void addViewsOf(Value root, Operation *op);
  void prepare();
  bool isPlainUse(OpOperand &use);
  SmallVector<OpOperand *> getPlainUses(Value value);
  void setUses(ArrayRef<OpOperand *> uses, Value value);
  void rewriteOp(Operation *op, const Step &step);
  void rewriteView(Operation *view);
  void rewriteDim(Operation *op);
  Rewritten execute(ArrayRef<Operation *> order);

  ViewPlanner planner;
  RewriteState state;
  llvm::SmallDenseMap<Operation *, Step, 8> steps;
  DenseMap<std::pair<Operation *, const OpPlan *>, Operation *> rebuiltTwins;
  SmallVector<Operation *> plannedOps;
  SmallVector<Operation *> otherOps;
  llvm::SmallDenseSet<Operation *> scannedViews;
  SmallVector<std::pair<Operation *, Value>> newDims;
};

/// Plans and applies `plan` for a single target, unless it changes nothing.
Rewritten applyToTarget(RewriterBase &rewriter, ShapeFacts &facts,
                        Operation *op, const LoopSpace &space,
                        const OpPlan &plan);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_DRIVER_H
