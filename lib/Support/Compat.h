//===- Compat.h - Differences between MLIR 21 and 22 ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_COMPAT_H
#define MLIR_RESHAPE_SUPPORT_COMPAT_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Config/llvm-config.h"

static_assert(LLVM_VERSION_MAJOR == 21 || LLVM_VERSION_MAJOR == 22,
              "mlir-reshape needs MLIR 21 or 22");

namespace mlir::reshape {

/// MLIR 21 has no `arith::ConstantIndexOp::create`. A call with 0 compiles
/// there, but passes a null attribute to `arith::ConstantOp::create`.
inline Value createIndex(OpBuilder &builder, Location loc, int64_t value) {
  return arith::ConstantOp::create(builder, loc, builder.getIndexAttr(value));
}

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SUPPORT_COMPAT_H
