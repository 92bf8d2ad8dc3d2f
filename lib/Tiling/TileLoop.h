//===- TileLoop.h - The loop over tiles -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_TILELOOP_H
#define MLIR_RESHAPE_TILING_TILELOOP_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::reshape {

/// A normalized `scf.forall`, and the tile of one trip.
struct TileLoop {
  scf::ForallOp op;
  /// One for each shared loop.
  SmallVector<OpFoldResult> offsets, sizes;
};

/// Makes a loop over tiles of `sizes`, and moves the insertion point into it.
/// It has one index for each entry of `mapping`, if that is not null: the
/// outermost loops merge, or unit loops come before them.
TileLoop createTileLoop(OpBuilder &builder, Location loc,
                        ArrayRef<OpFoldResult> extents, ArrayRef<int64_t> sizes,
                        ValueRange outputs, ArrayAttr mapping);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_TILELOOP_H
