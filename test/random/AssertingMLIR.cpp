//===- AssertingMLIR.cpp - Pass for an MLIR with assertions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The library tells by this symbol that MLIR asserts, and then never looks into
// the handles of a calling sequence.

#include "mlir/IR/MLIRContext.h"

namespace mlir::transform::detail {
// NOLINTNEXTLINE(misc-use-internal-linkage)
LLVM_ATTRIBUTE_WEAK void
checkImplementsTransformHandleTypeInterface(TypeID, MLIRContext *) {}
} // namespace mlir::transform::detail
