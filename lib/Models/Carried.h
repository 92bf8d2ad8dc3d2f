//===- Carried.h - The tensors that loops and branches pass on --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_MODELS_CARRIED_H
#define MLIR_RESHAPE_MODELS_CARRIED_H

#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// Values of a loop or a branch that must have one type.
struct Carried {
  Operation *op;
  /// The inits and the yielded operands.
  SmallVector<OpOperand *, 2> sources;
  /// The block arguments and the results.
  SmallVector<Value, 2> values;
};

/// Whether `op` is a loop or a branch, whose block arguments count as computed.
bool isControlFlow(Operation *op);

/// Follows MLIR's interfaces for region branches and loops. Finds nothing
/// unless they account for every tensor of `op`.
SmallVector<Carried, 0> findCarried(Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_MODELS_CARRIED_H
