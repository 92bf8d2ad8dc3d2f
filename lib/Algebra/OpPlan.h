//===- OpPlan.h - New loops and shapes for one op ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_OPPLAN_H
#define MLIR_RESHAPE_ALGEBRA_OPPLAN_H

#include "Algebra/LoopSpace.h"

namespace mlir::reshape {

/// Old loops that can merge, and the new loops that they split into. If the
/// first loop is resized, each port works out the first size for itself.
struct LoopGroup {
  LoopList loops;
  Shape sizes;
};

/// A regrouping with all its sizes.
struct OpPlan {
  Regrouping regrouping;
  SmallVector<SizedLoop, 4> loops;
  /// The new shape of each port.
  SmallVector<Shape, 3> shapes;

  /// Whether any port gets another shape than it has in `space`.
  bool changes(const LoopSpace &space) const;
  /// Gives loop `i` the number `numbers[i]`, or drops it if that is negative.
  void renumberLoops(ArrayRef<int> numbers);
  /// Drops the dims of `port` for which `shouldDrop` holds.
  void dropDims(unsigned port, function_ref<bool(unsigned dim)> shouldDrop);
};

/// Applies legal, disjoint `groups`. Other loops stay as they are.
OpPlan regroup(const LoopSpace &space, ArrayRef<LoopGroup> groups);

/// The unit loop without which the op would lose its named form, if any.
std::optional<unsigned> getRequiredUnitLoop(const LoopSpace &space,
                                            bool allowGeneric);

/// Drops the given unit loops of `plan`.
void dropUnitLoops(OpPlan &plan, ArrayRef<unsigned> loops);

/// Drops all the unit loops and unit dims that the op can do without.
void dropAllUnitDims(const LoopSpace &space, OpPlan &plan, bool allowGeneric);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_OPPLAN_H
