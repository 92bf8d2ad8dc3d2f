//===- Maps.h - Questions about indexing maps -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_MAPS_H
#define MLIR_RESHAPE_FUSION_MAPS_H

// `AffineMap::compose` and `isFunctionOfDim` look up an expression in the
// context for each dim, which is a fifth of all fusion. These need not, as a
// kernel's maps have no symbols.

#include "mlir/IR/AffineMap.h"

namespace mlir::reshape {

/// `outer` after `inner`.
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

inline bool usesLoop(AffineMap map, unsigned loop) {
  return llvm::any_of(map.getResults(), [&](AffineExpr subscript) {
    return isa<AffineBinaryOpExpr>(subscript) ? subscript.isFunctionOfDim(loop)
                                              : isLoop(subscript, loop);
  });
}

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_MAPS_H
