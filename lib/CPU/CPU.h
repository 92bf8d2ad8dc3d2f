//===- CPU.h - What a schedule for a CPU needs ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_CPU_H
#define MLIR_RESHAPE_CPU_CPU_H

#include "Graph/Scope.h"
#include "mlir-reshape/Transforms/Rewrites.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::reshape {

/// Refuses an op that MLIR would vectorize wrongly, or could not lower on
/// vectors, once its reductions are loops. `takesLookups` is for a vectorizer
/// that reads each lane of a `tensor.extract` by itself.
llvm::Error checkIsVectorizable(Operation *op, bool takesLookups = false);

/// Merges a short last dim of each contraction in `ops` with the dims before
/// it. To remove a reshape, `propagate` may have split rows as short as pairs
/// off.
void mergeShortRows(RewriterBase &rewriter, const Scope &scope,
                    ArrayRef<Operation *> ops);

/// The order of dims in which the contraction `op` had better write its result,
/// for the one op that reads it.
std::optional<SmallVector<int64_t>> findBetterLayout(linalg::LinalgOp op);
/// Applies that, once both ops are generics. Returns the op of the new init.
Operation *permuteResult(RewriterBase &rewriter, linalg::GenericOp op,
                         ArrayRef<int64_t> order);

/// Parts a sum of products over an input that was spread over zeros into sums
/// without those. Returns the kernels that there are then, with `op` last.
SmallVector<Operation *> skipHoles(RewriterBase &rewriter, linalg::LinalgOp op,
                                   bool isFast);

/// Moves out of the `scf.for` `op` what is the same on each trip, and may run
/// before it.
llvm::Expected<Rewritten> hoistInvariants(RewriterBase &rewriter,
                                          Operation *op);

/// Takes the steps below for all ops of `scope`, and joins their refusals.
llvm::Error makeLowerable(RewriterBase &rewriter, const Scope &scope);

/// Refuses the first op of `scope` that `cpu-lowering.txt` would leave.
llvm::Error checkIsLowerable(const Scope &scope);

/// Whether `op` is one, such as a softmax or a pack, that `decompose` turns
/// into structured ops, slices and loops.
bool isComposite(Operation *op);
llvm::Error decompose(RewriterBase &rewriter, Operation *op);

/// Copies what the loads and stores `ops` of one function take or give, where
/// bufferization would get it wrong.
void protectGlobals(RewriterBase &rewriter, ArrayRef<Operation *> ops);

/// Likewise for the arguments of the blocks of `region`.
void protectBlockArguments(RewriterBase &rewriter, Region &region);

/// Copies the dynamic slices with gaps that the calls and returns `ops` pass
/// on. Bufferization would only cast them to the layout of dense rows.
void protectSlices(RewriterBase &rewriter, ArrayRef<Operation *> ops);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_CPU_H
