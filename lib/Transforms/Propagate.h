//===- Propagate.h - Rewrite whole graphs -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_PROPAGATE_H
#define MLIR_RESHAPE_TRANSFORMS_PROPAGATE_H

#include "Graph/Scope.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// The functions of Rewrites.h, for a scope that may keep names.
bool propagateIn(RewriterBase &rewriter, Scope scope, RewriteOptions options);
bool coalesceIn(RewriterBase &rewriter, Scope scope, RewriteOptions options);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_PROPAGATE_H
