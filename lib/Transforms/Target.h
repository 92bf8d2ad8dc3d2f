//===- Target.h - Checks that all targeted rewrites share -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_TARGET_H
#define MLIR_RESHAPE_TRANSFORMS_TARGET_H

#include "Analysis/ShapeFacts.h"
#include "Interfaces/LoopSpace.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// A compute op that a rewrite is aimed at.
struct ComputeTarget {
  /// Refuses an op that cannot be rewritten. With `mayDoNothing`, that is an
  /// error only if it is no compute op, and otherwise leaves `space` empty.
  llvm::Error analyze(Operation *op, RewriteOptions options, bool mayDoNothing);

  ShapeFacts facts;
  LoopSpace space;
};

/// Refuses an op that is not a reshape that can be rewritten.
llvm::Error checkIsView(Operation *op, ShapeFacts &facts);

/// Fills `space` for an op from which `facts` has learned, or refuses it.
llvm::Error getLoopSpace(Operation *op, ShapeFacts &facts,
                         RewriteOptions options, LoopSpace &space);

/// Refuses `loops` if one is out of range or named twice.
llvm::Error checkLoopNumbers(Operation *op, const LoopSpace &space,
                             ArrayRef<int64_t> loops);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_TARGET_H
