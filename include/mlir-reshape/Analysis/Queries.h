//===- Queries.h - Ask without changing IR ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_QUERIES_H
#define MLIR_RESHAPE_ANALYSIS_QUERIES_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

/// The reshapes that have a compute op both above and below them, among those
/// inside the ops of `scope` and those next to its compute ops.
SmallVector<Operation *> findInteriorReshapes(ArrayRef<Operation *> scope);

/// The elements in one tile: for the roles of a contraction's loops, or else
/// for all parallel loops together. A role with size zero is not tiled.
struct TileRequest {
  int64_t batch = 0;
  int64_t m = 0;
  int64_t n = 0;
  int64_t parallel = 0;
  /// Whether each size is lowered to a divisor of a static extent.
  bool isDividing = false;
};

/// One tile size for each loop of the linalg op `op`, or a `Refusal`.
llvm::Expected<SmallVector<int64_t>> getTileSizes(Operation *op,
                                                  TileRequest request);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_QUERIES_H
