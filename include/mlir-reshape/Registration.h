//===- Registration.h - Add mlir-reshape to a compiler ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_REGISTRATION_H
#define MLIR_RESHAPE_REGISTRATION_H

namespace mlir {
class DialectRegistry;

namespace reshape {

/// Registers the `transform.reshape.*` ops, the rules of the upstream ops that
/// they rewrite, and the upstream interface models that they rely on.
void registerExtensions(DialectRegistry &registry);

/// Registers the `--reshape-*` passes.
void registerPasses();

} // namespace reshape
} // namespace mlir

#endif // MLIR_RESHAPE_REGISTRATION_H
