//===- SavedProperties.h - Properties without their op ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_SAVEDPROPERTIES_H
#define MLIR_RESHAPE_SUPPORT_SAVEDPROPERTIES_H

#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// A copy of an op's name and properties, which may outlive the op.
class SavedProperties {
public:
  explicit SavedProperties(Operation *op)
      : name(op->getName()),
        words(
            llvm::divideCeil(name.getOpPropertyByteSize(), sizeof(uint64_t))) {
    name.initOpProperties(getStorage(), op->getPropertiesStorage());
  }
  SavedProperties(const SavedProperties &) = delete;
  SavedProperties &operator=(const SavedProperties &) = delete;
  ~SavedProperties() { name.destroyOpProperties(getStorage()); }

  OperationName getName() const { return name; }
  OpaqueProperties getStorage() { return words.data(); }

  /// Takes an op of the same name.
  bool match(Operation *op) {
    return name.compareOpProperties(getStorage(), op->getPropertiesStorage());
  }

private:
  OperationName name;
  SmallVector<uint64_t, 4> words;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SUPPORT_SAVEDPROPERTIES_H
