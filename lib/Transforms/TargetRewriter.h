//===- TargetRewriter.h - The rewrites of one target ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_TARGETREWRITER_H
#define MLIR_RESHAPE_TRANSFORMS_TARGETREWRITER_H

#include "Apply/RewriteCache.h"
#include "Sizes/ProgramOrder.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// The functions of Rewrites.h, with a cache that many targets can share. Each
/// is in the file of its name.
struct TargetRewriter {
  using Result = llvm::Expected<Rewritten>;

  Result collapseDims(Operation *op, const std::optional<LoopGroups> &groups);
  Result expandDim(Operation *op, int64_t loop, ArrayRef<int64_t> sizes);
  Result dropUnitDims(Operation *op, std::optional<ArrayRef<int64_t>> loops,
                      bool viaSlices);
  Result fuse(Operation *reshape, bool collapses,
              function_ref<bool(Operation *)> mayChange);
  Result bubbleExpand(Operation *expand);
  Result compose(Operation *reshape);
  Result foldCast(Operation *reshape);

  /// Plans one compute op and applies the plan. If the request is for "all that
  /// can", an op that cannot change is planned with an empty space.
  using Planner = function_ref<llvm::Expected<OpPlan>(const LoopSpace &)>;
  Result regroupOp(Operation *op, MemoKey &request, bool isAllThatCan,
                   Planner planner, bool viaSlices = false);

  RewriterBase &rewriter;
  RewriteCache &cache;
  RewriteOptions options = {};
  /// Shared by the targets, so no other rewrite may come between them.
  ProgramOrder order = {};
  /// Picks the ops that `regroupOp` must neither look through nor erase.
  std::function<bool(Operation *)> isBarrier = nullptr;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_TARGETREWRITER_H
