//===- TileSizes.h - Which ops MLIR can tile --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_TILESIZES_H
#define MLIR_RESHAPE_FUSION_TILESIZES_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

/// Refuses an op for whose tiles MLIR would take the wrong slices. It does not
/// check that itself.
llvm::Error checkSlices(linalg::LinalgOp op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_TILESIZES_H
