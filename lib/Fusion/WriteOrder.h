//===- WriteOrder.h - Whether a read may move down --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_WRITEORDER_H
#define MLIR_RESHAPE_FUSION_WRITEORDER_H

#include "Graph/InPlace.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

#include <set>

namespace mlir::reshape {

/// Knows which ops of a block overwrite which tensors once they are buffers. A
/// read that moves past such an op costs a copy.
class WriteOrder {
public:
  /// Whether an op between the two overwrites `tensor`, or `last` does if
  /// `includesLast`. Both are in one block.
  bool isOverwritten(Value tensor, Operation *first, Operation *last,
                     bool includesLast);
  /// Whether an op after `first`, up to `last`, may write to a memref.
  bool isMemoryWritten(Operation *first, Operation *last);

  /// The first tensor that has the buffer of `tensor`. Each op on a shared
  /// `tensor.empty` gets a buffer of its own.
  Value getOwner(Value tensor);

  /// The tensor that is overwritten to give `tensor`, or null if any will do.
  Value getDestination(Value tensor) { return inPlace.getDestination(tensor); }

  /// Gives `newOp` the place of `op`.
  void place(Operation *newOp, Operation *op);
  /// Gives each of `heirs` the buffer of one of `tensors`.
  void inherit(ValueRange tensors, ValueRange heirs);
  /// Takes an op that is about to be merged into a later one.
  void ignore(Operation *op);

private:
  using Positions = std::set<unsigned>;

  Value getParentTensor(Value tensor);
  /// Calls `visit` for the tensors that `op`, or an op inside it, may
  /// overwrite.
  void forEachDestination(Operation *op, function_ref<void(Value)> visit);
  void index(Block *block);
  bool hasWriter(Value owner, Operation *first, Operation *last,
                 bool includesLast);

  InPlaceFinder inPlace;
  DenseMap<Value, Value> owners;
  DenseSet<Block *> indexed;
  DenseSet<Operation *> ignored;
  DenseMap<Operation *, unsigned> positions;
  /// The owner is null for writes to memrefs.
  DenseMap<std::pair<Block *, Value>, Positions> writers;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_WRITEORDER_H
