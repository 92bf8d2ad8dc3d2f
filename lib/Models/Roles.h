//===- Roles.h - What each loop is to a contraction -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_MODELS_ROLES_H
#define MLIR_RESHAPE_MODELS_ROLES_H

#include "Algebra/Maps.h"

namespace mlir::reshape {

/// In `c[b, m, n] += a[b, m, k] * w[b, k, n]`, the operands that a loop indexes
/// give its role. `linalg::inferContractionDims` knows only the first four, and
/// no window such as `a[m + k]`.
enum class Role : uint8_t {
  Batch,
  M,
  N,
  K,
  /// It indexes the result alone, which it repeats.
  Repeat,
  /// It indexes one input at most, which no named contraction allows.
  None
};

/// `maps` are those of the inputs, of which the first two count, and then that
/// of the result.
inline Role getRole(ArrayRef<AffineMap> maps, unsigned loop) {
  assert(maps.size() >= 3 && "a contraction has two inputs and a result");
  bool isLeft = usesLoop(maps[0], loop), isRight = usesLoop(maps[1], loop);
  if (!usesLoop(maps.back(), loop))
    return isLeft && isRight ? Role::K : Role::None;
  if (isLeft == isRight)
    return isLeft ? Role::Batch : Role::Repeat;
  return isLeft ? Role::M : Role::N;
}

inline bool hasRole(ArrayRef<AffineMap> maps, Role role) {
  return llvm::any_of(llvm::seq(maps.back().getNumDims()), [&](unsigned loop) {
    return getRole(maps, loop) == role;
  });
}

/// Whether there are three maps, whose subscripts are distinct loops that each
/// have a role.
inline bool areContractionMaps(ArrayRef<AffineMap> maps) {
  return maps.size() == 3 &&
         llvm::all_of(
             maps,
             [](AffineMap map) { return map.isProjectedPermutation(); }) &&
         !hasRole(maps, Role::None);
}

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_MODELS_ROLES_H
