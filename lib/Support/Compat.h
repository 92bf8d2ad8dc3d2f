//===- Compat.h - Differences between versions of MLIR ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_COMPAT_H
#define MLIR_RESHAPE_SUPPORT_COMPAT_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Config/llvm-config.h"

static_assert(LLVM_VERSION_MAJOR >= 21, "mlir-reshape needs MLIR 21 or later");

namespace mlir::reshape {

/// MLIR 21 has no `arith::ConstantIndexOp::create`. A call with 0 compiles
/// there, but passes a null attribute to `arith::ConstantOp::create`.
inline Value createIndex(OpBuilder &builder, Location loc, int64_t value) {
  return arith::ConstantOp::create(builder, loc, builder.getIndexAttr(value));
}

/// A base for `DenseMapInfo<Key>`. Up to LLVM 22, a table needs two keys that
/// no one uses, which `Key::getReserved` gives.
template <typename Key>
struct ReservedKeys {
#if LLVM_VERSION_MAJOR < 23
  static Key getEmptyKey() { return Key::getReserved(0); }
  static Key getTombstoneKey() { return Key::getReserved(1); }
#endif
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SUPPORT_COMPAT_H
