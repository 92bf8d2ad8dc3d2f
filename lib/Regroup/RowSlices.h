//===- RowSlices.h - Reshape a slice that lies in one row -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_REGROUP_ROWSLICES_H
#define MLIR_RESHAPE_REGROUP_ROWSLICES_H

#include "Regroup/PushPlanner.h"

namespace mlir::reshape {

/// Plans the slice `op` so that its whole tensor gets the other side of the
/// reshape, if the part is contiguous in each group of dims on both sides.
std::optional<OpPlan> planRowSlice(const Push &push, Operation *op,
                                   const LoopSpace &space,
                                   ArrayRef<unsigned> ports, ShapeFacts &facts);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_REGROUP_ROWSLICES_H
