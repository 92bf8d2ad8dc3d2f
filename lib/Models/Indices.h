//===- Indices.h - Convert indices between groupings ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_MODELS_INDICES_H
#define MLIR_RESHAPE_MODELS_INDICES_H

#include "mlir/IR/Builders.h"

namespace mlir::reshape {

/// Gives the extent of the loop with this number.
using ExtentGetter = function_ref<OpFoldResult(unsigned)>;

/// Converts `indices` on the loops `from` to the indices of the same point on
/// the loops `to`. Neither outermost extent is asked for.
SmallVector<Value> convertIndices(OpBuilder &builder, Location loc,
                                  ValueRange indices, ArrayRef<unsigned> from,
                                  ExtentGetter getFromExtent,
                                  ArrayRef<unsigned> to,
                                  ExtentGetter getToExtent);

/// Whether `op` is of a kind that `convertIndices` makes.
bool convertsIndices(Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_MODELS_INDICES_H
