//===- Signature.h - What a function takes and gives ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_SIGNATURE_H
#define MLIR_RESHAPE_TOOLS_JIT_SIGNATURE_H

#include "mlir-reshape-c/JIT.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::reshape::jit {

/// An argument or a result. It outlives the context of its type.
struct Slot {
  enum Kind : uint8_t { Scalar, Tensor, DonatedTensor, Buffer };

  bool isWritten() const { return kind == DonatedTensor || kind == Buffer; }
  /// What is wrong with `array` as this argument, if anything.
  std::string findMismatch(const MlirReshapeArray &array) const;

  Kind kind;
  /// Without data. A dynamic size is -1.
  MlirReshapeArray form;
  int64_t elementBytes;
  /// Whether unsigned integers will do for signed ones.
  bool isSignless;
  std::string type;
};

struct Signature {
  std::string name;
  SmallVector<Slot, 0> parameters, results;
};

/// Fails with a diagnostic for a type that no array has.
FailureOr<Signature> getSignature(func::FuncOp function,
                                  ArrayRef<int64_t> donated);

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_SIGNATURE_H
