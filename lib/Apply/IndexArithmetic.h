//===- IndexArithmetic.h - Cancel divisions of indices ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_INDEXARITHMETIC_H
#define MLIR_RESHAPE_APPLY_INDEXARITHMETIC_H

#include "Apply/Edits.h"

namespace mlir::reshape {

/// A lookup and the loops around it are regrouped apart, and each converts its
/// indices. Takes the divisions out again where the two undo each other. The IR
/// must be valid.
void cancelDivisions(RewriterBase &rewriter, Edits &edits,
                     function_ref<bool(Operation *)> isBarrier);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_INDEXARITHMETIC_H
