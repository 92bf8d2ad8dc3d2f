//===- MatmulLayout.h - Transposes that let loops merge ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_MATMULLAYOUT_H
#define MLIR_RESHAPE_FUSION_MATMULLAYOUT_H

#include "Fusion/Sweep.h"

namespace mlir::reshape {

/// Transposes those operands of each generic contraction and `linalg.contract`
/// that keep its loops from merging into the loops of a matmul.
void transposeForMatmuls(Sweep &sweep);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_MATMULLAYOUT_H
