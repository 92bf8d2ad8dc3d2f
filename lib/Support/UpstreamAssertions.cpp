//===- UpstreamAssertions.cpp - Assertions on a release MLIR --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Without NDEBUG, MLIR's headers call a check that a libMLIR built with NDEBUG
// leaves out. Defining it here lets this project turn its assertions on.

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#ifndef NDEBUG
// Weak, because a compiler that embeds this library may need the same remedy.
LLVM_ATTRIBUTE_WEAK void
mlir::transform::detail::checkImplementsTransformOpInterface(
    StringRef name, MLIRContext *context) {
  assert(OperationName(name, context).isRegistered() &&
         "the transform dialect did not register the op");
}
#endif
