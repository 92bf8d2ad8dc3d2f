//===- Skeleton.h - An op's loops as axes -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SKELETON_H
#define MLIR_RESHAPE_SOLVER_SKELETON_H

#include "Algebra/LoopSpace.h"

namespace mlir::reshape {

/// Which loops stay apart although they could merge.
struct MergePolicy {
  bool keepsIndexedLoops = false;
  bool keepsDynamicLoops = false;
  bool keepsResizedLoops = false;
};

/// An op with all loops merged that can be, and without unit dims. What is left
/// are its required cuts. A transpose of 2x3x1x4 to 4x2x3x1 has the axes 6
/// and 4.
struct Skeleton {
  static constexpr unsigned kNone = ~0U;

  struct Axis {
    Extent extent;
    /// None for an opaque dim.
    unsigned run;
    bool isFrozen;
    /// The elements in one step of the run.
    int64_t scale = 1;
  };

  /// Loops that merge. If the first is not uniform or the last is scaled, each
  /// port has an axis of its own for the run.
  struct Run {
    LoopList loops;
    SmallVector<unsigned, 2> axes;
    /// The axis that has all the pieces of the run, if there is one.
    unsigned mainAxis = kNone;
  };

  Skeleton(const LoopSpace &space, MergePolicy policy);

  SmallVector<Axis, 4> axes;
  SmallVector<Run, 4> runs;
  /// The axes of each port, outermost first.
  SmallVector<SmallVector<unsigned, 4>, 3> ports;

private:
  void addRun(const LoopSpace &space, ArrayRef<unsigned> loops);
  void addPort(const LoopSpace &space, const SizedPort &port);
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SKELETON_H
