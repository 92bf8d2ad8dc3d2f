//===- Interior.h - Which reshapes are interior -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_INTERIOR_H
#define MLIR_RESHAPE_GRAPH_INTERIOR_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::reshape {

/// Looks through reshapes and casts for compute ops. It remembers its answers,
/// so all questions together take linear time.
class InteriorFinder {
public:
  /// Whether a compute op gives `tensor`, or the top of its chain.
  bool isComputed(Value tensor);
  /// Takes a reshape or cast.
  bool hasComputeBelow(Operation *op);

private:
  DenseMap<Operation *, bool> above;
  DenseMap<Operation *, bool> below;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_INTERIOR_H
