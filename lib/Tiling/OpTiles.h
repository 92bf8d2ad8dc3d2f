//===- OpTiles.h - The tile of one op ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_OPTILES_H
#define MLIR_RESHAPE_TILING_OPTILES_H

#include "Tiling/Member.h"
#include "Tiling/TileLoop.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"

// `cuts` gives the shared loop of each dim of a tensor, and `loops` gives an
// op's own loop for each shared loop. Both have `kWhole` where there is none.

namespace mlir::reshape {

RankedTensorType getTileType(const TileLoop &loop, Value tensor,
                             ArrayRef<int> cuts);

tensor::ExtractSliceOp createSlice(OpBuilder &builder, const TileLoop &loop,
                                   Value tensor, ArrayRef<int> cuts);

/// Lets the loop write `tile` to `part`, a slice of a shared output.
void yieldTile(OpBuilder &builder, TileLoop &loop, Value tile,
               tensor::ExtractSliceOp part);

/// All that one tile of a linalg op reads through the windows of `use`.
/// `extents` are those of all its loops.
tensor::ExtractSliceOp createWindowSlice(OpBuilder &builder,
                                         const TileLoop &loop, OpOperand &use,
                                         ArrayRef<int> loops,
                                         SmallVector<OpFoldResult> extents);

/// Repeats `view` on the tile `source`. `cuts` are those of its result.
Operation *createViewTile(OpBuilder &builder, const TileLoop &loop,
                          Operation *view, Value source, ArrayRef<int> cuts);

/// Repeats `member` on the tiles `operands`. `cuts` has a list for each port.
TilingResult
createMemberTile(RewriterBase &rewriter, const TileLoop &loop,
                 const Member &member, ArrayRef<int> loops, ValueRange operands,
                 ArrayRef<DimList> cuts,
                 function_ref<SmallVector<OpFoldResult>(Value)> getWholeSizes);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_OPTILES_H
