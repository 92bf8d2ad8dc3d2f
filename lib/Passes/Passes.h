//===- Passes.h - What the passes share -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_PASSES_PASSES_H
#define MLIR_RESHAPE_PASSES_PASSES_H

#include "mlir-reshape/Passes.h"

namespace mlir::reshape {

/// Adds what the passes need, even if only the pass plugin was loaded.
void addPassDependencies(DialectRegistry &registry);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_PASSES_PASSES_H
