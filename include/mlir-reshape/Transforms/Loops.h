//===- Loops.h - Loop fusion, from C++ --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_LOOPS_H
#define MLIR_RESHAPE_TRANSFORMS_LOOPS_H

// Each function does what the transform op of the same name does, and edits IR
// only through the rewriter.

#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

struct LoopOptions {
  /// What the temporaries that are live at once in one tile may take.
  int64_t tileBytes = int64_t(256) << 10;
  /// If not null, the `mapping` of each new loop, with at least one entry.
  ArrayAttr mapping = nullptr;
};

/// Puts each group of ops that can share a tile into one `scf.forall`, and
/// returns those. It takes a scope as `propagate` does.
SmallVector<Operation *> fuseLoops(RewriterBase &rewriter,
                                   ArrayRef<Operation *> scope,
                                   ArrayRef<Operation *> barriers = {},
                                   LoopOptions options = {});

struct FusionRequest {
  TileRequest sizes;
  /// If given, they pick the ops above and below that are to join the loop.
  function_ref<bool(Operation *)> isProducer = nullptr;
  function_ref<bool(Operation *)> isConsumer = nullptr;
  ArrayAttr mapping = nullptr;
};

struct FusedLoop {
  Operation *loop = nullptr;
  /// The target's tile.
  Operation *tile = nullptr;
  /// The ops that have a tile in the loop. They may have been erased.
  SmallVector<Operation *> fused;
  /// The wanted ops next to those that stay outside, each with the end of
  /// "... because".
  SmallVector<std::pair<Operation *, std::string>, 0> leftOut;
};

/// Tiles `op` together with the ops that `request` picks, or gives a `Refusal`.
llvm::Expected<FusedLoop> tileAndFuse(RewriterBase &rewriter, Operation *op,
                                      FusionRequest request);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_LOOPS_H
