//===- ProgramOrder.h - What runs before what -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_PROGRAMORDER_H
#define MLIR_RESHAPE_SIZES_PROGRAMORDER_H

#include "mlir/IR/Dominance.h"

namespace mlir::reshape {

/// Dominance queries that stay cheap while ops are being inserted.
class ProgramOrder {
public:
  /// Whether the ops of `block` run in order, so that no value can depend on
  /// itself. Graph regions and unreachable blocks do not.
  bool isOrdered(Block *block);

  bool isAvailable(Value value, Operation *at);

  /// The later of two values that dominate one point. Null is the earliest.
  Value getLater(Value lhs, Value rhs);

  /// Sorts `ops` so that definitions precede uses, and nested ops their parent.
  void sort(MutableArrayRef<Operation *> ops);

private:
  bool precedes(Operation *lhs, Operation *rhs);

  DominanceInfo dominance;
  Block *lastOrderedBlock = nullptr;
};

/// Whether `lhs` is among the few ops just before `rhs` in its block.
bool isShortlyBefore(Operation *lhs, Operation *rhs);

/// The block whose values `block` can use, one level further out, if any.
Block *getEnclosingBlock(Block *block);

/// Whether ops in `inner` can use values of `outer`, as it is or contains it.
bool encloses(Block *outer, Block *inner);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_PROGRAMORDER_H
