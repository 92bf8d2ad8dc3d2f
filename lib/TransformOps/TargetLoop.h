//===- TargetLoop.h - Apply a rewrite to each target ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_TARGETLOOP_H
#define MLIR_RESHAPE_TRANSFORMOPS_TARGETLOOP_H

#include "Apply/RewriteSession.h"
#include "TransformOps/Handles/HandleRewriter.h"

namespace mlir::reshape {

/// Applies a rewrite to each target of a transform op, in order.
class TargetLoop {
public:
  using Rewrite = function_ref<llvm::Expected<Rewritten>(Operation *)>;
  using Filter = function_ref<bool(Operation *)>;

  TargetLoop(Operation *transformOp, transform::TransformState &state,
             bool allowGeneric = false);

  /// Checks that each of `params` has one integer for each target, or for all.
  DiagnosedSilenceableFailure checkIntegers(ValueRange params) const;
  /// What such a param has for the present target.
  int64_t getInteger(Value param) const;

  void run(Rewrite rewrite);
  void report(llvm::Error error);

  void setResult(transform::TransformResults &results, unsigned number,
                 ArrayRef<Operation *> ops, Filter filter = nullptr);
  /// Returns the rewritten ops and the new reshapes or slices.
  DiagnosedSilenceableFailure
  finishWithOpsAndViews(transform::TransformResults &results);
  DiagnosedSilenceableFailure finish();

  static bool isCast(Operation *op);

  HandleRewriter handles;
  RewriteSession session;
  RewriteOptions options;
  SmallVector<Operation *> targets;
  size_t position = 0;
  Rewritten all;

private:
  Operation *transformOp;
  transform::TransformState &state;
  SmallVector<Diagnostic> diagnostics;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_TARGETLOOP_H
