//===- ReshapePath.h - The shortest way between shapes ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_RESHAPEPATH_H
#define MLIR_RESHAPE_ALGEBRA_RESHAPEPATH_H

#include "Algebra/Extent.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace mlir::reshape {

using Reassociation = SmallVector<ReassociationIndices, 4>;

/// The number of dims in each group of a reshape.
using GroupSizes = SmallVector<unsigned, 6>;

Reassociation listDims(ArrayRef<unsigned> groupSizes);

/// A collapse followed by an expand, either of which may be missing.
struct ReshapePath {
  std::optional<GroupSizes> collapse;
  std::optional<GroupSizes> expand;

  unsigned size() const { return collapse.has_value() + expand.has_value(); }
  /// The shape from which the expand starts, if the path starts from `from`.
  Shape getMiddle(ArrayRef<Extent> from) const;
};

/// The shortest path between two shapes that have the same number of elements.
/// Dims whose extents are not provably equal are flattened together.
ReshapePath findReshapePath(ArrayRef<Extent> from, ArrayRef<Extent> to,
                            EqualityOracle areEqual);

/// Whether a group of `expand` has two dynamic dims in `shape`. Stock MLIR
/// cannot lower such an op.
bool hasTwoDynamicDims(ArrayRef<ReassociationIndices> expand,
                       ArrayRef<int64_t> shape);

/// The coarsest shape that collapses to both `lhs` and `rhs`, whose products
/// are equal. 2x12 and 6x4 give 2x3x4; 6x4 and 4x6 have none.
std::optional<Shape> findCommonRefinement(ArrayRef<Extent> lhs,
                                          ArrayRef<Extent> rhs);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_RESHAPEPATH_H
