//===- Rewrites.cpp - The public rewrites of one target -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/TargetRewriter.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Expected<Rewritten>
reshape::collapseDims(RewriterBase &rewriter, Operation *op,
                      const std::optional<LoopGroups> &groups,
                      RewriteOptions options) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache, options}.collapseDims(op, groups);
}

llvm::Expected<Rewritten> reshape::expandDim(RewriterBase &rewriter,
                                             Operation *op, int64_t loop,
                                             ArrayRef<int64_t> sizes,
                                             RewriteOptions options) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache, options}.expandDim(op, loop, sizes);
}

llvm::Expected<Rewritten>
reshape::dropUnitDims(RewriterBase &rewriter, Operation *op,
                      std::optional<ArrayRef<int64_t>> loops, bool viaSlices,
                      RewriteOptions options) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache, options}.dropUnitDims(op, loops,
                                                               viaSlices);
}

llvm::Expected<Rewritten>
reshape::fuseByCollapsing(RewriterBase &rewriter, Operation *reshape,
                          function_ref<bool(Operation *)> mayChange,
                          RewriteOptions options) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache, options}.fuse(
      reshape, /*collapses=*/true, mayChange);
}

llvm::Expected<Rewritten>
reshape::fuseByExpansion(RewriterBase &rewriter, Operation *reshape,
                         function_ref<bool(Operation *)> mayChange,
                         RewriteOptions options) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache, options}.fuse(
      reshape, /*collapses=*/false, mayChange);
}

llvm::Expected<Rewritten> reshape::bubbleExpand(RewriterBase &rewriter,
                                                Operation *expand) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache}.bubbleExpand(expand);
}

llvm::Expected<Rewritten> reshape::compose(RewriterBase &rewriter,
                                           Operation *reshape) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache}.compose(reshape);
}

llvm::Expected<Rewritten> reshape::foldCast(RewriterBase &rewriter,
                                            Operation *reshape) {
  RewriteCache cache;
  return TargetRewriter{rewriter, cache}.foldCast(reshape);
}
