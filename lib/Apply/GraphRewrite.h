//===- GraphRewrite.h - Change a whole function -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_GRAPHREWRITE_H
#define MLIR_RESHAPE_APPLY_GRAPHREWRITE_H

#include "Apply/Driver.h"
#include "Solver/GraphPlan.h"

namespace mlir::reshape {

/// Gives `driver` all the steps of `graphPlan`. It finds them in the graph,
/// which spares a large function the hash tables and walks of `LocalRewrite`.
void drivePlan(Driver &driver, Graph &graph, const GraphPlan &graphPlan);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_GRAPHREWRITE_H
