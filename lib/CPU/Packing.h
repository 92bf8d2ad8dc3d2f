//===- Packing.h - Copy an operand into panels ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_PACKING_H
#define MLIR_RESHAPE_CPU_PACKING_H

#include "CPU/RegisterTile.h"

// A packed operand has the dims [panel, its other loops..., lane]. So a
// register tile finds all that it reads in one run of memory.

namespace mlir::reshape {

/// Packs input `plan.packed` of `work`, for the block that `spans` leave of it.
/// If given, `producer` is the op of that input, and runs on the way.
Stream packBlock(OpBuilder &builder, const Computation &work,
                 const KernelPlan &plan, const Spans &spans,
                 const CPUTarget &target, linalg::LinalgOp producer);

/// Whether `input` reads a constant whose elements are at hand.
bool isPackableConstant(const Stream &input);
/// Gives a new constant, unless a slice of `input` may start inside a panel.
std::optional<Stream> packConstant(OpBuilder &builder, const Stream &input,
                                   const KernelPlan &plan,
                                   ArrayRef<bool> isReduction);

/// Moves what gives `tensor` out of the loops around `op` that do not change
/// it, and returns the outermost op before which it can then be read.
Operation *hoistRead(RewriterBase &rewriter, Value tensor, Operation *op,
                     function_ref<bool(Operation *loop)> writesMemory);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_PACKING_H
