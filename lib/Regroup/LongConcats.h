//===- LongConcats.h - Refuse a reshape in constant time --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_REGROUP_LONGCONCATS_H
#define MLIR_RESHAPE_REGROUP_LONGCONCATS_H

// Planning a concat takes time for each operand, and each may come from a
// reshape that the concat refuses. A few operands are enough to see that.

#include "Apply/RewriteCache.h"
#include "Regroup/PushPlanner.h"

namespace mlir::reshape {

/// Remembers which operands decide, if `op` is a long concat.
void noteRefusal(RewriteCache &cache, Operation *op, const LoopSpace &space);

/// The refusal of an op that has been noted, if those operands are enough for
/// one. `operands` read the reshape; if there are none, it reads the result.
llvm::Error refuseQuickly(RewriteCache &cache, const Push &push, Operation *op,
                          ArrayRef<unsigned> operands, ShapeFacts &facts);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_REGROUP_LONGCONCATS_H
