//===- Neighborhood.h - The ops around a small scope ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_NEIGHBORHOOD_H
#define MLIR_RESHAPE_GRAPH_NEIGHBORHOOD_H

#include "Graph/Scope.h"
#include "Sizes/ShapeFacts.h"

namespace mlir::reshape {

/// All that a rewrite of a few ops has to know of their function.
struct Neighborhood {
  /// The listed ops, the views around them, and the ops at the other ends of
  /// those, in program order.
  SmallVector<Operation *> ops;
  /// For each op at another end, the operands that lead there.
  DenseMap<Operation *, SmallVector<OpOperand *, 2>> outerUses;
};

/// Makes the views at the edge opaque in `facts`. Gives nothing where it is
/// better to take the whole function.
std::optional<Neighborhood> findNeighborhood(ArrayRef<Operation *> listed,
                                             const Scope &scope,
                                             ShapeFacts &facts);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_NEIGHBORHOOD_H
