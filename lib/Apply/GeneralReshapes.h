//===- GeneralReshapes.h - Expands that MLIR can lower ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_GENERALRESHAPES_H
#define MLIR_RESHAPE_APPLY_GENERALRESHAPES_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::reshape {

/// Whether `op` is an expand with two dynamic dims in one group, on which stock
/// MLIR's lowering crashes.
bool isUnlowerableExpand(Operation *op);

/// If `op` is such an expand, replaces it with a `tensor.reshape` or a
/// `memref.reinterpret_cast`.
void makeExpandLowerable(RewriterBase &rewriter, Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_GENERALRESHAPES_H
