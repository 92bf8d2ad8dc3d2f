//===- RegisterEverything.h - All of MLIR, and this project -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_COMMON_REGISTEREVERYTHING_H
#define MLIR_RESHAPE_TOOLS_COMMON_REGISTEREVERYTHING_H

namespace mlir {
class DialectRegistry;

namespace reshape {

/// Registers the dialects, extensions and passes of MLIR and of this project.
/// The tools share this function because MLIR 21 defines its part in headers,
/// which are slow to compile.
void registerEverything(DialectRegistry &registry);

} // namespace reshape
} // namespace mlir

#endif // MLIR_RESHAPE_TOOLS_COMMON_REGISTEREVERYTHING_H
