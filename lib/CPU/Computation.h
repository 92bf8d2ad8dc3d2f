//===- Computation.h - A kernel, apart from its op --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_COMPUTATION_H
#define MLIR_RESHAPE_CPU_COMPUTATION_H

#include "CPU/KernelPlan.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::reshape {

/// An operand, and where each point of the loops finds its element.
struct Stream {
  /// An input may be a scalar.
  Value tensor;
  AffineMap map;
  /// The point that `map` counts from. Null stands for zero.
  SmallVector<OpFoldResult, 6> origin;
  /// The loop along which it is packed into panels.
  std::optional<unsigned> panelLoop = std::nullopt;

  Stream(Value tensor, AffineMap map)
      : tensor(tensor), map(map), origin(map.getNumDims()) {}

  /// How far one step of `loop` moves along a row, if it stays in that row.
  std::optional<int64_t> getStepInRow(unsigned loop) const;
  /// Whether consecutive steps of `loop` find consecutive elements.
  bool isContiguous(unsigned loop) const { return getStepInRow(loop) == 1; }
};

/// What a linalg op computes, or what packs one of its operands.
struct Computation {
  Location loc;
  /// Its arguments stand for the inputs and the results. Without one, the input
  /// is copied.
  Block *body = nullptr;
  SmallVector<Stream, 2> inputs = {}, results = {};
  /// For each result, the scalar that stands for all its old elements, if any.
  SmallVector<Value, 1> starts = {};
  SumOrder sumOrder = SumOrder::Fixed;
  /// Unless that is fixed: for each result, how terms join, and the term that
  /// changes nothing.
  SmallVector<std::pair<vector::CombiningKind, TypedAttr>, 1> combiners = {};
  SmallVector<bool, 6> isReduction = {};
  /// They may be dynamic.
  SmallVector<int64_t, 6> extents = {};
  bool isInSequentialLoop = false;

  bool readsResult(unsigned number) const {
    return body && !body->getArgument(inputs.size() + number).use_empty();
  }
  KernelShape getShape() const;
};

/// With `isFast`, sums of floats may be reordered too.
Computation getComputation(linalg::LinalgOp op, bool isFast);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_COMPUTATION_H
