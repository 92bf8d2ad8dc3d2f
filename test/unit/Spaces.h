//===- Spaces.h - Loop spaces without IR ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_UNIT_SPACES_H
#define MLIR_RESHAPE_TEST_UNIT_SPACES_H

#include "Algebra/LoopSpace.h"

namespace mlir::reshape {

inline void PrintTo(Extent extent, std::ostream *os) { // NOLINT: GoogleTest's
  *os << extent.str();
}

/// The space of an op with one loop for each letter of `kinds` ('p' or 'r'),
/// whose last port is its output.
inline LoopSpace makeSpace(StringRef kinds, const Shape &extents,
                           ArrayRef<DimList> ports,
                           UnitDimPolicy policy = UnitDimPolicy::Free) {
  LoopSpace space;
  space.unitDims = policy;
  for (auto [kind, extent] : llvm::zip_equal(kinds, extents)) {
    SizedLoop &loop = space.loops.emplace_back();
    loop.kind = kind == 'r' ? LoopKind::Reduction : LoopKind::Parallel;
    loop.extent = extent;
  }
  for (const DimList &dims : ports) {
    SizedPort &port = space.ports.emplace_back();
    port.operand = space.ports.size() - 1;
    port.dims = dims;
    for (int loop : dims)
      port.shape.push_back(loop < 0 ? 1 : extents[loop]);
  }
  space.ports.back().result = 0;
  return space;
}

inline bool knowsNothing(Extent, Extent) { return false; }

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TEST_UNIT_SPACES_H
