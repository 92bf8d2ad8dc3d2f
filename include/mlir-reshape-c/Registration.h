//===- Registration.h - Register mlir-reshape from C --------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_C_REGISTRATION_H
#define MLIR_RESHAPE_C_REGISTRATION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers the `transform.reshape.*` ops, and the rules of the upstream ops
/// that they rewrite.
MLIR_CAPI_EXPORTED void
mlirReshapeRegisterExtensions(MlirDialectRegistry registry);

/// Registers the `reshape-*` passes, for pipelines that are given as text.
MLIR_CAPI_EXPORTED void mlirReshapeRegisterPasses(void);

#ifdef __cplusplus
}
#endif

#endif // MLIR_RESHAPE_C_REGISTRATION_H
