//===- IdlePacks.h - Packs that are reshapes --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CHAINS_IDLEPACKS_H
#define MLIR_RESHAPE_CHAINS_IDLEPACKS_H

#include "Apply/RewriteState.h"

namespace mlir::reshape {

/// Replaces a pack or unpack that moves nothing, and the reshapes right before
/// and after it, with the shortest chain, if that saves at least `minSaving`
/// reshapes. Returns whether it did.
bool dissolvePack(RewriteState &state, Operation *pack, unsigned minSaving = 0);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CHAINS_IDLEPACKS_H
