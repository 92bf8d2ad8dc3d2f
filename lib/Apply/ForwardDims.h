//===- ForwardDims.h - Find sizes without their tensors ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_FORWARDDIMS_H
#define MLIR_RESHAPE_APPLY_FORWARDDIMS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::reshape {

/// Lets no `tensor.dim` ask a result of `ops`, which are in program order, for
/// a size that is known earlier. Erases the ops that were only measured.
/// Neither happens to an op that `isKept` picks. Returns whether any changed.
bool forwardDims(RewriterBase &rewriter, ArrayRef<Operation *> ops,
                 function_ref<bool(Operation *)> isKept);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_FORWARDDIMS_H
