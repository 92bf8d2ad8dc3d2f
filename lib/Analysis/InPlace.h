//===- InPlace.h - What loops update without a copy -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_INPLACE_H
#define MLIR_RESHAPE_ANALYSIS_INPLACE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::reshape {

/// The closest loop around `op` in its function, if any.
Operation *getEnclosingLoop(Operation *op);

/// The tensor whose buffer `value` takes over, or null: the source of a reshape
/// or cast, or the init of a linalg op or a loop.
Value getReusedTensor(Value value);

/// The same once tensor arithmetic is lowered to linalg, which gives it a
/// destination too: the first operand with the type of the result.
Value getReusedWhenLowered(Value value);

/// Whether `op` is a collapse that copies a buffer with gaps.
bool mergesStrides(Operation *op);

/// Whether `op` is a collapse that a loop yields, and the loop also collapses
/// what it carries. Without the first, the second may have to copy.
bool keepsLoopContiguous(Operation *op);

/// Whether `tensor` is a dynamic result with a subscript such as `2 * i + j`.
/// To copy it, bufferization computes a wrong size from that, unless a reshape
/// or a slice stands between.
bool misleadsAboutSize(Value tensor);
/// Whether `op` is such a reshape, of a tensor that may be copied for a writer.
bool statesSizeForCopy(Operation *op);

/// Whether `use` hands a tensor with dynamic strides to a callee or a caller.
/// With identity layouts, bufferization casts its buffer to dense rows, even if
/// that has gaps.
bool isTakenForDense(OpOperand &use);

/// Foresees what one-shot bufferization makes of tiles. It remembers its
/// answers, so all questions together take linear time.
class InPlaceFinder {
public:
  /// Whether `op` extracts, updates or inserts a tile that a loop writes back.
  /// Bufferization does that in place only while the two slices match.
  bool isOnTile(Operation *op);
  /// Whether a reshape before `use` would part such a tile from its slices.
  bool forbidsReshape(OpOperand &use);
  /// Whether `op` is such a slice, and could change without its twin: they do
  /// not read the whole tensor straight from an op that they both depend on.
  bool isPinnedSlice(Operation *op);

  /// Whether `use` writes to `root`, from outside its loop, and the loop yields
  /// the result. Bufferization gives each trip a buffer of its own, but if
  /// `root` gains a view, it may copy that instead, and then also at the yield.
  bool isWrittenAndYielded(OpOperand &use, Value root);

  /// What `getReusedTensor` gives, or else the operand that tensor arithmetic
  /// has to overwrite for its loop to copy nothing.
  Value getDestination(Value value);

  /// The first tensor that has the buffer of `tensor`, or that buffer and more.
  /// Each op on a shared `tensor.empty` gets a buffer of its own.
  Value getOwner(Value tensor);
  /// Gives the new `successor` the owner of `tensor`.
  void inheritOwner(Value tensor, Value successor);

  /// Whether the buffer of `value` may be strided, so that a collapse copies
  /// it.
  bool mayHaveGaps(Value value);
  /// The slice with gaps whose buffer `value` has, if any.
  Operation *getSliceWithGaps(Value value);
  /// The same for the source of `op`, if that is a collapse whose copy alone
  /// keeps the slice from being taken for dense.
  Operation *getSliceMadeDense(Operation *op);

private:
  /// A buffer has gaps of its own, or else those of `source`, if there is one.
  struct Layout {
    bool hasGaps;
    Value source;
  };

  Layout getLayout(Value value);
  /// The first tensor that has exactly the buffer of `value`.
  Value getFirstVersion(Value value);
  bool isTile(Value value);
  bool isWrittenBack(Value value);
  bool isYielded(Value value);

  DenseMap<Value, Value> firstVersions;
  DenseMap<Value, Value> owners;
  DenseMap<Value, bool> writtenBack;
  DenseMap<Value, bool> yielded;
  DenseMap<Value, bool> gaps;
  DenseMap<Value, bool> takenForDense;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_INPLACE_H
