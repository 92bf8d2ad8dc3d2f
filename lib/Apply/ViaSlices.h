//===- ViaSlices.h - Drop unit dims with slices -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_VIASLICES_H
#define MLIR_RESHAPE_APPLY_VIASLICES_H

#include "Apply/RewriteState.h"

namespace mlir::reshape {

/// Applies `plan`, which only drops unit dims, with rank-reducing slices and
/// subviews in place of reshapes.
Rewritten dropViaSlices(RewriteState &state, Operation *op,
                        const LoopSpace &space, const OpPlan &plan);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_VIASLICES_H
