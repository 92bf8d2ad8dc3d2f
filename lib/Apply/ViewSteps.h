//===- ViewSteps.h - Well-typed chains of reshapes --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_VIEWSTEPS_H
#define MLIR_RESHAPE_APPLY_VIEWSTEPS_H

#include "Algebra/Memo.h"
#include "Algebra/ReshapePath.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::reshape {

/// One op on the way from one view of some elements to another.
struct ViewStep {
  enum Kind : uint8_t { Cast, Collapse, Expand };
  Kind kind;
  ShapedType type;
  /// Null for a cast.
  ArrayAttr groups;
  /// The dims of `type`, for an expand.
  DenseI64ArrayAttr outputShape = nullptr;
};
using ViewSteps = SmallVector<ViewStep, 4>;

unsigned countReshapes(ArrayRef<ViewStep> steps);

/// A view to build.
struct ViewRequest {
  ArrayRef<Extent> shape;
  /// The dims of its type, which may hide static extents.
  ArrayRef<int64_t> dims;
  /// If set, the very type; else a memref may get any layout.
  Type type;
};

/// The dims of the most static type for `shape`.
SmallVector<int64_t, 6> getTypeDims(ArrayRef<Extent> shape);

/// The dims that `groups` collapse `dims` to.
SmallVector<int64_t, 6> collapseTypeDims(ArrayRef<int64_t> dims,
                                         ArrayRef<ReassociationIndices> groups);

/// The type that `groups` collapse `type` to, where `shape` is its shape. Fails
/// for a memref that is not provably contiguous there.
FailureOr<ShapedType> getCollapsedType(ShapedType type, ArrayRef<Extent> shape,
                                       ArrayRef<ReassociationIndices> groups);
FailureOr<ShapedType> getExpandedType(ShapedType type, ArrayRef<int64_t> dims,
                                      ArrayRef<ReassociationIndices> groups);

/// Finds the ops that take a value of `type` and `shape` to a requested view,
/// with the casts that the verifiers demand. Only a memref's layout can make
/// that fail.
class ViewPlanner {
public:
  std::optional<ViewSteps> plan(ShapedType type, ArrayRef<Extent> shape,
                                const ViewRequest &request,
                                EqualityOracle areEqual);
  /// For a request that differs only in what its type shows.
  static std::optional<ViewSteps> planCast(ShapedType type,
                                           const ViewRequest &request);

private:
  /// The same few ways between tensors keep coming.
  Memo<ViewSteps> known;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_VIEWSTEPS_H
