//===- Signatures.h - Tell which ops are alike ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_SIGNATURES_H
#define MLIR_RESHAPE_GRAPH_SIGNATURES_H

#include "Algebra/Memo.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::reshape {

/// Ops with the same signature have the same name, properties and static
/// types. They have one loop space.
using Signature = unsigned;
constexpr Signature kNoSignature = ~0U;

/// Numbers signatures in sequence. It keeps no reference to any op.
class Signatures {
public:
  /// An op has none if it takes more than that to plan it.
  Signature get(Operation *op);

  size_t size() const { return properties.size(); }

private:
  Memo<Signature> numbers;
  SmallVector<OwningOpRef<Operation *>, 0> properties;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_SIGNATURES_H
