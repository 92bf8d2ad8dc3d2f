//===- Queries.h - Ask without changing IR ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_QUERIES_H
#define MLIR_RESHAPE_ANALYSIS_QUERIES_H

#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// The reshapes that have a compute op both above and below them, among those
/// inside the ops of `scope` and those next to its compute ops.
SmallVector<Operation *> findInteriorReshapes(ArrayRef<Operation *> scope);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_QUERIES_H
