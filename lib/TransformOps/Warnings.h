//===- Warnings.h - Warnings about valid output -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_WARNINGS_H
#define MLIR_RESHAPE_TRANSFORMOPS_WARNINGS_H

#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// Warns if `view`, which `transformOp` has made, crashes MLIR's lowering.
void warnIfNotLowerable(Operation *transformOp, Operation *view);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_WARNINGS_H
