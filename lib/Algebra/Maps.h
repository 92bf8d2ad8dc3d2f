//===- Maps.h - Questions about indexing maps -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_MAPS_H
#define MLIR_RESHAPE_ALGEBRA_MAPS_H

#include "mlir/IR/AffineMap.h"

namespace mlir::reshape {

/// `outer` after `inner`, which have no symbols. `AffineMap::compose` is slow,
/// as it looks up an expression in the context for each dim.
inline AffineMap composeMaps(AffineMap outer, AffineMap inner) {
  if (outer.isIdentity())
    return inner;
  if (inner.isIdentity())
    return outer;
  return outer.replaceDimsAndSymbols(inner.getResults(), {}, inner.getNumDims(),
                                     /*numResultSyms=*/0);
}

inline bool isLoop(AffineExpr subscript, unsigned loop) {
  auto dim = dyn_cast<AffineDimExpr>(subscript);
  return dim && dim.getPosition() == loop;
}

/// `AffineMap::isFunctionOfDim`, without its lookups.
inline bool usesLoop(AffineMap map, unsigned loop) {
  return llvm::any_of(map.getResults(), [&](AffineExpr subscript) {
    return isa<AffineBinaryOpExpr>(subscript) ? subscript.isFunctionOfDim(loop)
                                              : isLoop(subscript, loop);
  });
}

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_MAPS_H
