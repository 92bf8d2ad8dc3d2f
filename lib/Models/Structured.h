//===- Structured.h - The rule and rebuild of a linalg op -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_MODELS_STRUCTURED_H
#define MLIR_RESHAPE_MODELS_STRUCTURED_H

#include "mlir-reshape/Interfaces/Rule.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::reshape {

/// Structured ops that take new loops in the same way.
enum class StructuredKind : uint8_t {
  /// `generic` and `elementwise`, which take any maps.
  Mapped,
  /// `map`, `fill`, `copy`, `add` and so on, which take any rank.
  Pointwise,
  Transpose,
  Broadcast,
  Reduce,
  /// The matmul family and `contract`.
  Contraction,
  /// Convolutions and all other ops whose rank is part of their name.
  FixedRank
};

StructuredKind getStructuredKind(linalg::LinalgOp op);

Operation *rebuildStructuredOp(linalg::LinalgOp op, RewriterBase &rewriter,
                               const Regrouping &regrouping,
                               SizeProvider &sizes);

/// Null unless `regrouping` does nothing but drop the multiplier of `op`.
Operation *rebuildWithoutMultiplier(linalg::LinalgOp op, RewriterBase &rewriter,
                                    const Regrouping &regrouping);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_MODELS_STRUCTURED_H
