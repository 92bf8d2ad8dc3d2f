//===- Print.h - Graphs and plans as text, for traces -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_PRINT_H
#define MLIR_RESHAPE_GRAPH_PRINT_H

#include "Graph/Graph.h"
#include "Graph/Plan.h"

namespace mlir::reshape {

/// One line for each node, with its shapes, and one for each edge.
void printGraph(raw_ostream &os, const Graph &graph);

/// One line for each step, before the plan is applied.
void printPlan(raw_ostream &os, const Plan &plan);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_PRINT_H
