//===- Seeds.h - Pick the shapes to spread ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_SEEDS_H
#define MLIR_RESHAPE_SOLVER_SEEDS_H

#include "Solver/Proposals.h"
#include "Solver/Selection.h"

namespace mlir::reshape {

/// Finds the shapes that compete, at the tensors that still have a reshape.
/// Those of one component and one static factor are rivals, and take turns: 4x6
/// and 6x4 are, while 2x5 shares a turn with one of them.
class SeedPicker {
public:
  enum class Shapes : uint8_t {
    /// Only where there are two rivals at the start.
    Pairs,
    /// Also, where it takes two reshapes, the shapes that are one from both
    /// ends.
    All
  };

  SeedPicker(const Workspace &workspace, const Components &components,
             const Selection &best)
      : workspace(workspace), graph(workspace.graph), components(components),
        best(best) {}

  /// Looks at `best` as it is now.
  void findOffers(Shapes shapes);

  /// One shape of each set of rivals that has not had its turn, for the ends
  /// that lack it at the tensors that have it. None if all have had it.
  std::optional<std::vector<Seed>> pickNext();

private:
  using Rivals = std::pair<unsigned, int64_t>;
  struct Offer {
    unsigned root;
    Shape shape;
    Rivals rivals;
    llvm::hash_code id;
  };

  void addOffers(unsigned root, Shapes shapes);
  void keepPairs();

  const Workspace &workspace;
  Graph &graph;
  const Components &components;
  const Selection &best;
  std::vector<Offer> offers;
  DenseMap<Rivals, llvm::SmallDenseSet<llvm::hash_code>> firstShapes;
  DenseSet<std::pair<Rivals, llvm::hash_code>> tried;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_SEEDS_H
