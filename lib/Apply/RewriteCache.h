//===- RewriteCache.h - What equal ops have in common -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_REWRITECACHE_H
#define MLIR_RESHAPE_APPLY_REWRITECACHE_H

#include "Algebra/OpPlan.h"
#include "Apply/ViewSteps.h"
#include "Graph/Signatures.h"

namespace mlir::reshape {

struct PlannedOp {
  LoopSpace space;
  OpPlan plan;
};

/// Models repeat the same few ops, so one rewrite leaves these for the next.
/// They stay true however the IR changes.
struct RewriteCache {
  ViewPlanner viewPlanner;
  Signatures signatures;
  /// For a signature and what a targeted rewrite asks of it.
  Memo<PlannedOp> plans;
  /// For a long concat that has refused a reshape, the operands that decide
  /// what it takes. Any of its operands would be a sound choice.
  DenseMap<Operation *, SmallVector<unsigned>> decisiveOperands;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_REWRITECACHE_H
