//===- ToMatmuls.h - Bring contractions to rank two or three ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_TOMATMULS_H
#define MLIR_RESHAPE_TRANSFORMS_TOMATMULS_H

#include "Graph/Scope.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// The function of Rewrites.h, for a scope that may keep names. Shows
/// `inspect` each view that it makes.
SmallVector<Operation *> toMatmulsIn(RewriterBase &rewriter, Scope scope,
                                     function_ref<void(Operation *)> inspect);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_TOMATMULS_H
