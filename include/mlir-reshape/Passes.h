//===- Passes.h - The passes, from C++ --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_PASSES_H
#define MLIR_RESHAPE_PASSES_H

// Declares `createReshapePropagatePass`, `createReshapeCoalescePass`,
// `createReshapeFusePass` and `createReshapeViewGraphPass`, each also with a
// struct of options. The passes run on a module or on a function.

#include "mlir/Pass/Pass.h"

namespace mlir::reshape {
#define GEN_PASS_DECL
#include "mlir-reshape/Passes.h.inc"
} // namespace mlir::reshape

#endif // MLIR_RESHAPE_PASSES_H
