//===- Arrays.h - The bytes of a strided array ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_ARRAYS_H
#define MLIR_RESHAPE_TOOLS_JIT_ARRAYS_H

#include "mlir-reshape-c/JIT.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::reshape::jit {

struct ArrayView {
  ArrayView(const MlirReshapeArray &array, int64_t elementBytes);

  /// What the elements take in dense rows.
  size_t countBytes() const;
  /// Whether they lie in such rows, at an address that suits them.
  bool isDense() const;
  /// Whether the ranges of addresses of the two meet.
  bool overlaps(const ArrayView &other) const;

  /// Each takes the same elements in dense rows.
  void copyTo(char *dense) const;
  void copyFrom(char *dense) const;
  bool equals(char *dense) const;

  char *data;
  int64_t elementBytes;
  /// The strides are in bytes.
  SmallVector<int64_t> sizes, strides;

private:
  using RunVisitor = function_ref<void(char *own, char *dense, size_t bytes)>;

  void forEachRun(char *dense, RunVisitor visit) const;
  void visitDim(size_t dim, char *own, char *&dense, RunVisitor visit) const;
  std::pair<char *, char *> getRange() const;
};

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_ARRAYS_H
