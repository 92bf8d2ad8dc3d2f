//===- Scope.h - The ops that a graph rewrite may change --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_SCOPE_H
#define MLIR_RESHAPE_GRAPH_SCOPE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::reshape {

/// A list of ops with all that is inside them, less the barriers.
class Scope {
public:
  Scope(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers);

  /// Whether `op` is listed or inside a listed op.
  bool contains(Operation *op) const { return covers(listed, op); }
  bool isBarrier(Operation *op) const { return covers(barriers, op); }

  /// Lists `heir`, unless it is null, in place of the erased `op`.
  void replace(Operation *op, Operation *heir) {
    if (listed.erase(op) && heir)
      listed.insert(heir);
  }

  /// The functions that overlap the scope as it was given, each once.
  SmallVector<Operation *> getFunctions() const;

private:
  static bool covers(const DenseSet<Operation *> &set, Operation *op);

  SmallVector<Operation *> ops;
  DenseSet<Operation *> listed;
  DenseSet<Operation *> barriers;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_SCOPE_H
