//===- Registration.cpp - Register mlir-reshape from C --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape-c/Registration.h"

#include "mlir-reshape/Registration.h"
#include "mlir/CAPI/IR.h"

void mlirReshapeRegisterExtensions(MlirDialectRegistry registry) {
  mlir::reshape::registerExtensions(*unwrap(registry));
}

void mlirReshapeRegisterPasses() { mlir::reshape::registerPasses(); }
