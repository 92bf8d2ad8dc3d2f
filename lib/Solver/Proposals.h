//===- Proposals.h - The two ways to propose plans --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_PROPOSALS_H
#define MLIR_RESHAPE_SOLVER_PROPOSALS_H

// Both join the ends of edges for as long as they fit, so the order of the
// edges decides which shape spreads. Take a chain between two calls:
//
//   call : 4x6  ->  exp : 24  ->  sin : 24  ->  call : 6x4
//
// Joining from the left cuts the 24 of both ops into 4x6, and the last edge
// fails. The seed 6x4 at the result of `sin` spreads up until the first fails.

#include "Solver/Components.h"
#include "Solver/Workspace.h"

namespace mlir::reshape {

/// The edges to join. Where an early one does not fit, one end gets all the
/// cuts of the other before the late ones are tried.
struct JoinOrder {
  std::vector<unsigned> early, late;
  /// Whether ops keep the cuts and unit dims that nothing is against.
  bool keepsPresent = false;
  /// Whether an op sees all that is asked of it before it places unit dims.
  bool pinsLate = false;
};

struct Proposal {
  Labelling plans;
  /// For each edge that does not fit.
  DenseMap<unsigned, Obstacle> obstacles;
};

/// Plans the nodes of `isOpen` anew. The others keep their plans from `base`.
Proposal joinEdges(Workspace &workspace, const Labelling &base,
                   BitVector isOpen, const JoinOrder &order);

/// A shape for the port of a node. The facts at `point` relate the two.
struct Seed {
  Graph::End end;
  Shape shape;
  Operation *point;
};

/// `base` with `seeds` spread in it, to the nearest nodes first, until those
/// cannot take them or need not change.
Labelling spreadSeeds(Workspace &workspace, const Components &components,
                      const Labelling &base, std::vector<Seed> seeds);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_PROPOSALS_H
