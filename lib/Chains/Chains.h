//===- Chains.h - Replace one reshape with others ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CHAINS_CHAINS_H
#define MLIR_RESHAPE_CHAINS_CHAINS_H

#include "Apply/RewriteState.h"

namespace mlir::reshape {

/// Refuses an op that is not a reshape that can be rewritten.
llvm::Error checkIsView(Operation *op, ShapeFacts &facts);

/// Replaces all uses of `reshape` with `replacement`, cancels the reshapes that
/// then follow their inverse, and finishes the rewrite.
Rewritten replaceReshape(RewriteState &state, Operation *reshape,
                         Value replacement);

/// The same, if the replacement would be a static tensor reshape of the same
/// kind: `reshape` takes `source` and `groups` in place.
Rewritten redirectReshape(RewriteState &state, Operation *reshape, Value source,
                          ArrayAttr groups);

/// Bypasses those of `users` that undo the reshape before them.
void cancelInverses(RewriteState &state, SmallVector<Operation *> users);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CHAINS_CHAINS_H
