//===- Tileable.h - Which ops may be tiled ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_TILEABLE_H
#define MLIR_RESHAPE_TILING_TILEABLE_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

/// Refuses an op that all rewrites leave alone, for a type or an attribute.
llvm::Error checkIsOrdinary(Operation *op);

/// Refuses an op whose tiles MLIR would get wrong. It does not check that
/// itself.
llvm::Error checkSlices(linalg::LinalgOp op);

/// Refuses all but ordinary structured ops on tensors, free of side effects,
/// that MLIR can tile.
llvm::Error checkIsTileable(Operation *op);

/// Refuses an op in which two points of the parallel loops may write one
/// element, so that the order of its sums depends on those loops.
llvm::Error checkSumsKeepOrder(linalg::LinalgOp op);

/// MLIR cannot lower all vectors that read such a tensor. For those of one dim,
/// only a stride along the rows matters.
bool isInStridedSlice(Value tensor, bool alongRowsOnly = false);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_TILEABLE_H
