//===- Magnitude.h - Whether integer arithmetic can wrap --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_MAGNITUDE_H
#define MLIR_RESHAPE_SIZES_MAGNITUDE_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::reshape {

/// A bound on the absolute value of an integer: `factor` times a product of
/// `numSizes` dims of tensors.
struct Magnitude {
  static constexpr uint64_t kUnbounded = ~uint64_t{0};

  static Magnitude ofConstant(int64_t value);
  static Magnitude ofSize() { return {1, 1, true}; }

  /// Whether the value provably fits in 64 bits. Dims count elements that are
  /// in memory, so a product of a few is taken to be below 2^40.
  bool fits() const;

  friend Magnitude operator*(Magnitude lhs, Magnitude rhs);
  friend Magnitude operator+(Magnitude lhs, Magnitude rhs);

  uint64_t factor = kUnbounded;
  unsigned numSizes = 0;
  bool isNonNegative = false;
};

/// Bounds `value` by the op or loop that defines it, given bounds for others.
Magnitude inferMagnitude(Value value, function_ref<Magnitude(Value)> getBound);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_MAGNITUDE_H
