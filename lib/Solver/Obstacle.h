//===- Obstacle.h - Why an edge keeps its reshape ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_OBSTACLE_H
#define MLIR_RESHAPE_SOLVER_OBSTACLE_H

#include "Algebra/Extent.h"
#include "mlir/IR/Operation.h"

namespace mlir::reshape {

struct LoopSpace;

/// The solver gives no op more loops than this, unit loops aside, unless the
/// op had more.
constexpr unsigned kRankLimit = 10;

struct Obstacle {
  enum Kind : uint8_t {
    /// `op` needs a dim of `extent` where `other` needs one of `cut`.
    Crossing,
    /// `other` needs a cut in a dim of `op`, which cannot change at all.
    FixedOp,
    /// `other` needs a cut in a dim that `op` freezes for `reason`.
    FrozenDim,
    /// `cut` does not divide an offset or size of `loop` of `op`.
    Grain,
    RankLimit,
    /// `extent` of `op` and `cut` of `other` are not provably related.
    Unproven,
    Budget,
    /// `op` and `other` need different unit dims.
    UnitDims,
    /// Changing `op` would add as many reshapes as it removes.
    NoGain,
    /// Changing `op` would take an expand that stock MLIR cannot lower.
    TwoDynamic,
    /// Changing `op` would collapse a strided tile, which copies it.
    Copy
  };
  Kind kind;
  Operation *op;
  Operation *other = nullptr;
  Extent cut;
  Extent extent;
  StringRef reason;
  const LoopSpace *space = nullptr;
  unsigned loop = 0;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_OBSTACLE_H
