//===- Scope.h - The ops that a graph rewrite may change --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_SCOPE_H
#define MLIR_RESHAPE_GRAPH_SCOPE_H

#include "Graph/OpList.h"
#include "Sizes/ProgramOrder.h"

namespace mlir::reshape {

/// A list of ops with all that is inside them, less the barriers.
class Scope {
public:
  /// What the scope has of one function.
  struct Part {
    Operation *function;
    /// The outermost listed ops in it, or else the function itself.
    OpList tops;

    bool isWhole() const { return tops.contains(function); }
    /// The tops in program order, less those that no rewrite may touch.
    SmallVector<Operation *> sortTops(ProgramOrder &order) const;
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

  /// No part reaches out of an op that is
  /// isolated from above, which another thread may be working around.
  SmallVector<Part> getParts() const;

  OpList listed;

private:
  static bool covers(const OpList &list, Operation *op);

  OpList barriers;
  NameKeeper nameKeeper;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_SCOPE_H
