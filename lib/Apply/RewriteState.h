//===- RewriteState.h - The tools of one rewrite ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_REWRITESTATE_H
#define MLIR_RESHAPE_APPLY_REWRITESTATE_H

#include "Apply/RewriteCache.h"
#include "Apply/ViewBuilder.h"
#include "Graph/Plan.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

struct RewriteState {
  RewriteState(RewriterBase &rewriter, ShapeFacts &facts, RewriteCache &cache);

  /// Gives `op` new `operands` and result types for its ports, and lets it
  /// complete the change. Returns the op that has its uses afterwards.
  Operation *regroup(Operation *op, const Change &change,
                     ArrayRef<Value> operands);

  /// Passes the attributes and handles of `reshape` to the newest reshape, if
  /// that is not among the first `numOldViews` views.
  void passOnHandles(Operation *reshape, size_t numOldViews);

  void eraseDeadOps();

  /// Erases what is dead, and reports the survivors of `ops`.
  Rewritten finish(ArrayRef<Operation *> ops = {});

  RewriterBase &rewriter;
  ShapeFacts &facts;
  RewriteCache &cache;
  Edits edits;
  SizeBuilder sizes;
  ViewBuilder views;
};

/// The dims of the new type of port number `port`, which was `old`.
SmallVector<int64_t, 6> getPortDims(const SizedPort &old, const OpPlan &plan,
                                    unsigned port);

llvm::Error refuse(const Twine &cause, Operation *op,
                   const Twine &note = "in this op");

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_REWRITESTATE_H
