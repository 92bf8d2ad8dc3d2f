//===- Registration.cpp - Add mlir-reshape to a compiler ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Registration.h"

void mlir::reshape::registerExtensions(DialectRegistry &registry) {}

void mlir::reshape::registerPasses() {}
