//===- Bodies.h - Rewrite the scalar ops of a kernel ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_BODIES_H
#define MLIR_RESHAPE_CPU_BODIES_H

#include "CPU/CPUTarget.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::reshape {

/// Replaces tensor arithmetic, or a named op, with an op whose body may change.
linalg::LinalgOp exposeBody(RewriterBase &rewriter, Operation *op);

/// Whether `op` is a function that `fast` approximates.
bool isApproximated(Operation *op);

/// Fuses multiply-adds in `body`, and approximates its functions.
void relaxBody(RewriterBase &rewriter, Block &body, const CPUTarget &target);

/// Whether `op` is an `arith` or `math` op that no stock pass lowers, and that
/// `expandScalarOp` replaces once it is on scalars.
bool needsExpansion(Operation *op);
void expandScalarOp(RewriterBase &rewriter, Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_BODIES_H
