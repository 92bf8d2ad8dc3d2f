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

/// Adds unit dims to `bare`, a plan without those that the op can spare, until
/// each port has the mask that `masks` asks for. Ports without one get as few
/// unit dims as the op's policy allows. Fails if the policy rules it out.
std::optional<OpPlan> fitUnitDims(const LoopSpace &space, const OpPlan &bare,
                                  ArrayRef<std::optional<UnitMask>> masks);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_UNITDIMS_H
