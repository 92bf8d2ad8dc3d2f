//===- Pipeline.h - From a payload to the LLVM dialect ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_PIPELINE_H
#define MLIR_RESHAPE_TOOLS_JIT_PIPELINE_H

#include "Guards/GuardBuilder.h"
#include "Signature.h"

namespace mlir::reshape::jit {

inline constexpr StringLiteral entryName = "reshape_entry";

struct LoweredModule {
  Signature signature;
  GuardMessages messages;
};

/// Lowers `module` in place. The function to call gets the name above.
FailureOr<LoweredModule> lowerModule(ModuleOp module,
                                     const MlirReshapeOptions &options);

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_PIPELINE_H
