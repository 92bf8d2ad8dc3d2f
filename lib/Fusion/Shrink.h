//===- Shrink.h - Compute once what is repeated -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_SHRINK_H
#define MLIR_RESHAPE_FUSION_SHRINK_H

#include "Fusion/Sweep.h"

namespace mlir::reshape {

/// Takes the loops that an op's inputs are all broadcast along out of it, and
/// lets its readers repeat the smaller result.
void shrinkKernels(Sweep &sweep);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_SHRINK_H
