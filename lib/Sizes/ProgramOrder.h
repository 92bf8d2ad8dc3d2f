//===- ProgramOrder.h - What runs before what -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_PROGRAMORDER_H
#define MLIR_RESHAPE_SIZES_PROGRAMORDER_H

#include "mlir/IR/Dominance.h"

namespace mlir::reshape {

/// The one place that knows where a fact holds and what may move above what.
/// Its queries stay cheap while ops are being inserted.
///
/// A guard is an op that may not return, such as an assert or a call. What an
/// op demands of its sizes is known only where that op is sure to run, so
/// nothing that relies on it, such as a division or a dynamic split, passes a
/// guard.
class ProgramOrder {
public:
  /// Whether the ops of `block` run in order, so that no value can depend on
  /// itself. Graph regions and unreachable blocks do not.
  bool isOrdered(Block *block);

  bool isAvailable(Value value, Operation *at);

  /// Whether `op` has run, or is sure to, whenever `at` starts. Both are in one
  /// block.
  bool isSureToRun(Operation *op, Operation *at);

  /// The later of two values that dominate one point. Null is the earliest.
  Value getLater(Value lhs, Value rhs);

  /// Sorts `ops` so that definitions precede uses, and nested ops their parent.
  void sort(MutableArrayRef<Operation *> ops);

  /// Takes an op that is about to be erased.
  void forget(Operation *op);

private:
  bool precedes(Operation *lhs, Operation *rhs);
  ArrayRef<Operation *> getGuards(Block *block);

  DominanceInfo dominance;
  Block *lastOrderedBlock = nullptr;
  /// The guards of each block that has been searched, in order.
  DenseMap<Block *, SmallVector<Operation *, 0>> guards;
  DenseSet<Operation *> allGuards;
  /// A few questions about nearby ops are cheaper than a search of their block.
  unsigned looksLeft = 256;
};

/// Whether `lhs` is among the few ops just before `rhs` in its block.
bool isShortlyBefore(Operation *lhs, Operation *rhs);

/// The first op at which `value` is known to exist: its own, or else the first
/// of its block.
Operation *getOriginOp(Value value);

/// The first op that can use `value`.
Operation *getFirstOpAfter(Value value);

/// The block whose values `block` can use, one level further out, if any.
Block *getEnclosingBlock(Block *block);

/// Whether ops in `inner` can use values of `outer`, as it is or contains it.
bool encloses(Block *outer, Block *inner);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_PROGRAMORDER_H
