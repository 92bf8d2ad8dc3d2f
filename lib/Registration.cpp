//===- Registration.cpp - Add mlir-reshape to a compiler ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Registration.h"

#include "Models/Models.h"
#include "Passes/Passes.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"

namespace mlir::reshape {
namespace {
#define GEN_PASS_REGISTRATION
#include "mlir-reshape/Passes.h.inc"
} // namespace
} // namespace mlir::reshape

void mlir::reshape::registerExtensions(DialectRegistry &registry) {
  registerTransformOps(registry);
  registerModels(registry);
}

void mlir::reshape::registerPasses() { registerReshapePasses(); }
