//===- RegisterTile.h - The body of a kernel, on vectors --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_REGISTERTILE_H
#define MLIR_RESHAPE_CPU_REGISTERTILE_H

#include "CPU/Computation.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::reshape {

/// The part of each loop that is left at some place in the nest.
struct Span {
  OpFoldResult start, size;
};
using Spans = SmallVector<Span, 6>;

/// Reads, computes and writes the rows of one register tile. It starts at the
/// point where all `spans` do, and has their sizes along its two loops.
class RegisterTile {
public:
  RegisterTile(OpBuilder &builder, const Computation &work,
               const KernelPlan &plan, const Spans &spans, int64_t width = 0);

  /// A vector for each row, or a scalar if all lanes are alike.
  SmallVector<Value> read(const Stream &stream);
  /// Returns the updated `tensor`.
  Value write(const Stream &stream, Value tensor, ValueRange values);
  /// Takes and gives the rows of one result after the other. An old value that
  /// the body does not read may be null.
  SmallVector<Value> compute(ArrayRef<Value> old);

  Value broadcast(Value value);
  int64_t getNumRows() const { return numRows; }
  int64_t getWidth() const { return width; }

private:
  SmallVector<Value> locate(const Stream &stream, int64_t row,
                            OpFoldResult lane = nullptr);
  Value getIndex(unsigned loop, int64_t row);
  Value getMask(OpFoldResult count);
  Value writeVector(Value vector, Value tensor, ValueRange indices);
  Value readVector(const Stream &stream, ValueRange indices, Value mask);
  Value readEverySecond(const Stream &stream, int64_t row);
  Value gather(Value tensor,
               function_ref<SmallVector<Value>(Value lane)> getIndices);
  Value lookUp(Value table, ValueRange indices);
  SmallVector<Value> readTransposed(const Stream &stream);
  void computeOp(Operation &op, int64_t row, IRMapping &values);

  OpBuilder &builder;
  Location loc;
  const Computation &work;
  const KernelPlan &plan;
  const Spans &spans;
  int64_t numRows = 1, width;
  /// The lanes that are in use, and a mask unless those are all.
  OpFoldResult count;
  Value mask;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_REGISTERTILE_H
