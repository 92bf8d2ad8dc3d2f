//===- Applier.h - Plan in, IR out ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_APPLIER_H
#define MLIR_RESHAPE_APPLY_APPLIER_H

#include "Apply/RewriteState.h"
#include "Graph/Plan.h"

namespace mlir::reshape {

/// Takes the steps of `plan`. A plain use, which is one that no step mentions,
/// gets the shape that it had. Dead ops stay until `state` erases them.
void applyPlan(RewriteState &state, const Plan &plan);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_APPLIER_H
