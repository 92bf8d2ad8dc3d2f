//===- GraphRewrite.h - Change a whole function -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_GRAPHREWRITE_H
#define MLIR_RESHAPE_TRANSFORMS_GRAPHREWRITE_H

#include "Analysis/Solver.h"
#include "Transforms/Driver.h"

namespace mlir::reshape {

/// Gives `driver` all the steps of `solution`. It finds them in the graph,
/// which spares a large function the hash tables and walks of `LocalRewrite`.
void driveSolution(Driver &driver, Graph &graph, const Solution &solution);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_GRAPHREWRITE_H
