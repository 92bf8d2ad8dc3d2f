//===- Tiles.h - Rewrites for tiles of any rank -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_TILES_H
#define MLIR_RESHAPE_TILING_TILES_H

#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// Each gives the ops that it makes as its `views`.
llvm::Expected<Rewritten> copyOperand(RewriterBase &rewriter, Operation *op,
                                      int64_t number);
llvm::Expected<Rewritten> loopReductions(RewriterBase &rewriter, Operation *op);

/// Gives all pieces as its `ops`.
llvm::Expected<Rewritten> splitRemainders(RewriterBase &rewriter, Operation *op,
                                          TileRequest request);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_TILES_H
