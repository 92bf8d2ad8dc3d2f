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
  /// What the scope has of one function.
  struct Part {
    Operation *function;
    /// The outermost listed ops in it. None if all of it is in the scope.
    SmallVector<Operation *> ops;
  };
  /// Says why an op must keep its name, as the end of "... because". Empty if
  /// it need not.
  using NameKeeper = std::function<StringRef(Operation *)>;

  Scope(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers,
        NameKeeper nameKeeper = nullptr);

  /// Whether `op` is listed or inside a listed op.
  bool contains(Operation *op) const { return covers(listed, op); }
  bool isBarrier(Operation *op) const { return covers(barriers, op); }
  StringRef whyKeepsName(Operation *op) const {
    return nameKeeper ? nameKeeper(op) : StringRef();
  }

  /// Lists `heir`, unless it is null, in place of the erased `op`.
  void replace(Operation *op, Operation *heir) {
    if (listed.erase(op) && heir)
      listed.insert(heir);
  }

  /// The parts of the scope as it was given. None reaches out of an op that is
  /// isolated from above, which another thread may be working around.
  SmallVector<Part> getParts() const;

private:
  static bool covers(const DenseSet<Operation *> &set, Operation *op);

  SmallVector<Operation *> ops;
  DenseSet<Operation *> listed;
  DenseSet<Operation *> barriers;
  NameKeeper nameKeeper;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_SCOPE_H
