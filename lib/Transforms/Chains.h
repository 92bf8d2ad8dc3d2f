//===- Chains.h - Replace one reshape with others ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_CHAINS_H
#define MLIR_RESHAPE_TRANSFORMS_CHAINS_H

#include "Transforms/RewriteState.h"

namespace mlir::reshape {

/// The public functions, with a planner that many targets can share.
llvm::Expected<Rewritten> compose(RewriterBase &rewriter, Operation *reshape,
                                  ViewPlanner &planner);
llvm::Expected<Rewritten> bubbleExpand(RewriterBase &rewriter,
                                       Operation *expand, ViewPlanner &planner);

/// Replaces all uses of `reshape` with `replacement`, cancels the reshapes that
/// then follow their inverse, and finishes the rewrite.
Rewritten replaceReshape(RewriteState &state, Operation *reshape,
                         Value replacement);

/// Lets the users that undo `reshape` take its source instead.
void cancelInverseUsers(RewriteState &state, Operation *reshape);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_CHAINS_H
