//===- UnitDims.h - Put unit dims back into a plan --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_UNITDIMS_H
#define MLIR_RESHAPE_ALGEBRA_UNITDIMS_H

#include "Algebra/OpPlan.h"

namespace mlir::reshape {

/// Bit `i` is set if dim `i` has extent one. Together with the non-unit dims,
/// it determines a shape.
using UnitMask = uint64_t;

/// Shapes of a higher rank have no mask.
constexpr unsigned kMaxMaskRank = 64;

UnitMask getUnitMask(ArrayRef<Extent> shape);

/// Whether `mask` has at least as many unit dims as `other` in each place.
bool hasAllUnitDims(UnitMask mask, UnitMask other);

using MaskRequests = ArrayRef<std::optional<UnitMask>>;

/// Adds unit dims to `bare`, a plan without those that the op can spare, for
/// each port that `masks` asks for. All ports also get what the op's policy
/// then demands, wanted or not.
OpPlan addUnitDims(const LoopSpace &space, const OpPlan &bare,
                   MaskRequests masks);

bool hasMasks(const OpPlan &plan, MaskRequests masks);

/// Fails unless `addUnitDims` gives exactly `masks`.
std::optional<OpPlan> fitUnitDims(const LoopSpace &space, const OpPlan &bare,
                                  MaskRequests masks);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_UNITDIMS_H
