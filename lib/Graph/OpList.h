//===- OpList.h - A list of ops that may be replaced ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_OPLIST_H
#define MLIR_RESHAPE_GRAPH_OPLIST_H

#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// Lists each op once. `Edits::keepCurrent` keeps it true during a rewrite.
class OpList {
public:
  explicit OpList(ArrayRef<Operation *> ops = {}) { add(ops); }

  void add(ArrayRef<Operation *> more) {
    for (Operation *op : more)
      if (positions.try_emplace(op, ops.size()).second)
        ops.push_back(op);
  }
  /// Lists `successor`, unless it is null, in place of `op`, if that is listed.
  void replace(Operation *op, Operation *successor) {
    auto entry = positions.find(op);
    if (entry == positions.end())
      return;
    unsigned position = entry->second;
    positions.erase(entry);
    bool isNew = successor && positions.try_emplace(successor, position).second;
    ops[position] = isNew ? successor : nullptr;
  }

  bool empty() const { return positions.empty(); }
  bool contains(Operation *op) const { return positions.contains(op); }
  SmallVector<Operation *> getOps() const {
    return llvm::filter_to_vector(ops, [](Operation *op) { return op; });
  }

private:
  SmallVector<Operation *> ops;
  DenseMap<Operation *, unsigned> positions;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_OPLIST_H
