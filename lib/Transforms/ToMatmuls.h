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

/// The function of Rewrites.h, for a scope that may keep names.
SmallVector<Operation *> toMatmulsIn(RewriterBase &rewriter, Scope scope);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_TOMATMULS_H
