//===- GuardOps.h - What each op requires at run time -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_COMMON_GUARDS_GUARDOPS_H
#define MLIR_RESHAPE_TOOLS_COMMON_GUARDS_GUARDOPS_H

#include "Guards/GuardBuilder.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::reshape {

/// Guards what the verifier cannot see: run-time extents that disagree, and
/// accesses out of bounds. It passes over reshapes, packs and gathers.
void guardShapes(ModuleOp module, GuardMessages &messages);

/// Requires that none is negative.
void guardSizes(GuardBuilder &b, ArrayRef<OpFoldResult> sizes);

/// Each guards one op, and gives the sizes of its result.
SmallVector<OpFoldResult> guardConcat(GuardBuilder &b, tensor::ConcatOp op);
SmallVector<OpFoldResult> guardReshape(GuardBuilder &b, Operation *op);
/// Whether `guardReshape` takes `op`.
bool isRankedReshape(Operation *op);

/// Whether `op` divides integers by a value that may make it trap.
bool isRiskyDivision(Operation *op);
/// Guards those that take scalars.
void guardDivisions(ModuleOp module, GuardMessages &messages);

/// Turns each `cf.assert` into a guard.
void guardAsserts(ModuleOp module, GuardMessages &messages);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TOOLS_COMMON_GUARDS_GUARDOPS_H
