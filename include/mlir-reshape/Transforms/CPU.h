//===- CPU.h - Vectors for a CPU, from C++ ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_CPU_H
#define MLIR_RESHAPE_TRANSFORMS_CPU_H

#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

struct CPUOptions {
  /// Allows fused multiply-adds, sums in another order, and approximations.
  bool isFast = false;
  /// If empty, a `reshape.cpu` attribute around the function names it, or else
  /// it is the host.
  StringRef cpu = {};
};

/// A kernel that gets no vectors, with the cause.
struct ScalarOp {
  Operation *op;
  std::string cause;
};

/// Does what `vectorize_for_cpu` does. It only refuses a CPU that is unknown.
llvm::Expected<SmallVector<ScalarOp, 0>>
vectorizeForCPU(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                ArrayRef<Operation *> barriers = {}, CPUOptions options = {});

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_CPU_H
