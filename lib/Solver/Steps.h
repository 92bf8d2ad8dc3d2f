//===- Steps.h - Turn a labelling into a plan -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_STEPS_H
#define MLIR_RESHAPE_SOLVER_STEPS_H

#include "Graph/Plan.h"
#include "Solver/Cost.h"

namespace mlir::reshape {

/// The steps that give the nodes `plans`, and each root the views that were
/// counted for it in `costs`.
Plan listSteps(Graph &graph, const Labelling &plans, ArrayRef<RootCost> costs);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_STEPS_H
