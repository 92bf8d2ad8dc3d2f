//===- Explanation.h - Say why a reshape stays ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_EXPLANATION_H
#define MLIR_RESHAPE_SOLVER_EXPLANATION_H

#include "mlir-reshape/Analysis/Explain.h"

namespace mlir::reshape {

class Graph;
struct Solution;

/// Adds the reshapes of `graph` that cannot be looked through, and those above
/// the operands for which `keepsReshape` holds, each with its cause.
void explainStaying(Graph &graph, const Solution &solution,
                    function_ref<bool(OpOperand &)> keepsReshape,
                    DenseMap<Operation *, Explanation> &staying);

/// The first position of each of `kinds`, and how often it occurs. The most
/// frequent comes first.
SmallVector<std::pair<size_t, size_t>> countKinds(ArrayRef<StringRef> kinds);

/// "the linalg.matmul", as the user's file has it.
std::string referByName(Operation *op);

/// "model.mlir:88", or empty if `op` has no such location.
std::string getShortLocation(Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_EXPLANATION_H
