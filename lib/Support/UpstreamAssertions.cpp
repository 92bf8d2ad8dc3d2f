//===- UpstreamAssertions.cpp - Whether MLIR asserts ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// `LLVM_ENABLE_ABI_BREAKING_CHECKS` does not tell: assertions depend on NDEBUG,
// which libMLIR and this library each have or lack. But libMLIR defines two
// checks only if it asserts.

#include "Support/UpstreamAssertions.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "llvm/Config/abi-breaking.h"

namespace mlir::transform::detail {
// NOLINTNEXTLINE(readability-redundant-declaration): This makes it weak.
LLVM_ATTRIBUTE_WEAK void
checkImplementsTransformHandleTypeInterface(TypeID typeID,
                                            MLIRContext *context);
} // namespace mlir::transform::detail

bool mlir::reshape::mayAssertInMLIR() {
#if LLVM_ENABLE_ABI_BREAKING_CHECKS && !defined(NDEBUG)
  return true;
#else
  return &transform::detail::checkImplementsTransformHandleTypeInterface;
#endif
}

#ifndef NDEBUG
// MLIR's headers call the other check, so defining it lets this project turn
// its assertions on. It is weak, as a compiler that embeds us may do the same.
LLVM_ATTRIBUTE_WEAK void
mlir::transform::detail::checkImplementsTransformOpInterface(
    StringRef name, MLIRContext *context) {
  assert(OperationName(name, context).isRegistered() &&
         "the transform dialect did not register the op");
}
#endif
