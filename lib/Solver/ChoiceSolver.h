//===- ChoiceSolver.h - The cheapest yes-or-no answers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_CHOICESOLVER_H
#define MLIR_RESHAPE_SOLVER_CHOICESOLVER_H

#include "Solver/Price.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"

#include <array>
#include <vector>

namespace mlir::reshape {

/// Minimizes a sum of costs, each of which depends on one or two choices. If
/// "yes" costs 2 for `a` and -3 for `b`, and unequal answers cost 4, both are
/// "yes", at -1. Those are the choices that can still reach the sink after a
/// maximum flow. It knows no IR.
class ChoiceSolver {
public:
  using Choice = unsigned;
  /// A choice that is always "no".
  static constexpr Choice kNever = ~0U;
  /// Indexed by the first choice, then by the second. "Yes" is 1.
  using Table = std::array<std::array<Price, 2>, 2>;

  Choice addChoice();
  /// A choice that is "yes" at least if one of `choices` is.
  Choice addAny(ArrayRef<Choice> choices);
  /// A choice that is "no" at least if one of `choices` is.
  Choice addAll(ArrayRef<Choice> choices);

  /// Adds `cost`, which may be negative, for "yes".
  void add(Choice choice, Price cost);
  /// A flow cannot express a table that favors unequal choices. Such a table is
  /// overestimated there, and stays exact for equal ones.
  void add(Choice first, Choice second, Table table);

  /// Of all cheapest answers, the one with the fewest "yes".
  BitVector solve();

private:
  static constexpr unsigned kNone = ~0U;

  /// Arcs `i` and `i ^ 1` are each other's reverse.
  struct Arc {
    Choice head;
    unsigned next;
    Price room;
  };
  struct Vertex {
    /// What has flowed in and not out. If negative, the sink takes that much.
    Price excess = 0;
    unsigned firstArc = kNone;
    unsigned currentArc = kNone;
    /// At most the distance to the sink, or none if it is out of reach.
    unsigned height = kNone;
  };

  /// Adds `cost` if `tail` is "no" and `head` is "yes".
  void addArc(Choice tail, Choice head, Price cost);
  void measureHeights();
  /// Returns the number of arcs that it has looked at to raise `vertex`.
  size_t discharge(Choice vertex);

  std::vector<Vertex> vertices;
  std::vector<Arc> arcs;
  std::vector<Choice> active;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_CHOICESOLVER_H
