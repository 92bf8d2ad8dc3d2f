//===- Session.h - One request to the compiler ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_SESSION_H
#define MLIR_RESHAPE_TOOLS_JIT_SESSION_H

#include "mlir-reshape-c/JIT.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::reshape::jit {

/// Runs `work` in a new context, and adds its diagnostics to `log`. A crash in
/// it is a failure like any other.
LogicalResult runSession(std::string &log,
                         function_ref<LogicalResult(MLIRContext *)> work);

OwningOpRef<ModuleOp> parseSource(MLIRContext *context,
                                  MlirReshapeSource source);

/// See `mlirReshapeApply`.
LogicalResult runScript(ModuleOp payload, MlirReshapeSource script);

/// "model.mlir:3:8", or nothing if `loc` is in no file.
std::string formatLocation(Location loc);

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_SESSION_H
