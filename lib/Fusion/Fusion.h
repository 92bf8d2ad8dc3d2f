//===- Fusion.h - Rewrites of maps and bodies -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_FUSION_H
#define MLIR_RESHAPE_FUSION_FUSION_H

// These rewrites never make or move a reshape. They see each op as a `Kernel`:
// loops, a map for each operand, and a body.
//
//   absorb            puts movers into maps          Absorb.cpp, Retarget.cpp
//   fuse_elementwise  shrinks, then merges bodies    Shrink.cpp, Clusters.cpp
//   specialize        finds the name for a generic   Specialize.cpp
//
// Each is a few sweeps over the scope, which `runSweeps` repeats until they
// find nothing. `Merge.h` builds all generics, and `NamedForms.h` all named
// ops.

#include "Graph/Scope.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// The functions of Rewrites.h, for a scope that may keep names.
SmallVector<Operation *> absorbIn(RewriterBase &rewriter, Scope scope,
                                  RewriteOptions options);
SmallVector<Operation *> fuseElementwiseIn(RewriterBase &rewriter, Scope scope,
                                           RewriteOptions options);
SmallVector<Operation *> specializeIn(RewriterBase &rewriter, Scope scope);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_FUSION_H
