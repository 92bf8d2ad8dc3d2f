//===- ValueMap.h - A table with an entry for many values -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_VALUEMAP_H
#define MLIR_RESHAPE_SUPPORT_VALUEMAP_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::reshape {

/// MLIR's hash scatters values over the table. LLVM's hash of a pointer keeps
/// neighbors near each other, so a sweep in program order stays in the caches.
struct ValueAddressInfo : DenseMapInfo<Value> {
  static unsigned getHashValue(Value value) {
    return DenseMapInfo<void *>::getHashValue(value.getAsOpaquePointer());
  }
};

template <typename T>
using ValueMap = llvm::SmallDenseMap<Value, T, 8, ValueAddressInfo>;

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SUPPORT_VALUEMAP_H
