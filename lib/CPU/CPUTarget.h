//===- CPUTarget.h - What a plan knows of the machine -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_CPUTARGET_H
#define MLIR_RESHAPE_CPU_CPUTARGET_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

struct CPUTarget {
  int64_t vectorBytes = 16;
  int64_t numRegisters = 16;
  /// The data caches of one core.
  int64_t l1Bytes = int64_t(32) << 10;
  int64_t l2Bytes = int64_t(512) << 10;
  bool hasFMA = false;
};

CPUTarget getHostTarget();

/// `name` is that of an x86-64 or AArch64 CPU, as for `clang -march`.
llvm::Expected<CPUTarget> getNamedTarget(StringRef name);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_CPUTARGET_H
