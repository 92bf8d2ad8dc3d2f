//===- AxisSolver.h - Spread cuts between tied axes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_AXISSOLVER_H
#define MLIR_RESHAPE_SOLVER_AXISSOLVER_H

#include "Algebra/Extent.h"
#include "llvm/ADT/MapVector.h"

#include <vector>

namespace mlir::reshape {

/// A union-find whose classes can be cut in two. An axis is a run of loops
/// that could be one loop; joining two tensors cuts their axes until they match
/// piece by piece. Joining [24] with [4, 6] cuts the axis. [2, 12] then cuts
/// the 4 too, but [6, 4] fails, as neither of 4 and 6 divides the other. Each
/// request succeeds or changes nothing. It knows no IR.
class AxisSolver {
public:
  using Axis = unsigned;
  static constexpr unsigned kNone = ~0U;

  struct Conflict {
    enum Kind : uint8_t {
      /// `blamed` needs a piece of `extent`, and `other` one of `cut`.
      Crossing,
      /// `blamed` is frozen, and `other` needs a cut.
      Frozen,
      /// `cut` does not divide the grain of the link on `blamed`.
      Grain,
      /// The owner of `blamed` would get too many pieces.
      RankLimit,
      /// The extents of `blamed` and `other` are not provably related.
      Unproven,
      /// Cutting `blamed` has been tried and undone too often.
      Budget
    };
    Kind kind;
    /// Both are axes that `addAxis` returned.
    Axis blamed;
    Axis other;
    Extent cut;
    Extent extent;
  };

  void reserve(size_t numAxes) {
    extents.reserve(numAxes);
    states.reserve(numAxes);
  }

  /// Adds an op whose axes may be cut `maxCuts` times in all.
  unsigned addOwner(unsigned maxCuts);
  /// Axes are numbered in sequence.
  Axis addAxis(Extent extent, unsigned owner = kNone);
  Axis addFrozenAxis(Extent extent);
  Axis getNextAxis() const { return extents.size(); }
  /// An axis that has `scale` elements for each step of its link.
  struct Linked {
    Linked(Axis axis, int64_t scale = 1) : axis(axis), scale(scale) {}
    Axis axis;
    int64_t scale;
  };
  /// Makes new axes share all their cuts, whose steps must divide `grain`. A
  /// slice of 8 at offset 12 from 24 links those two with a grain of 4.
  void link(ArrayRef<Linked> axes, Extent grain);

  /// Ties two lists of axes, outermost first, that cover the same elements.
  std::optional<Conflict> join(ArrayRef<Axis> lhs, ArrayRef<Axis> rhs,
                               EqualityOracle areEqual);
  /// Gives `axis` a cut with `inner` elements inside it, if that fits.
  bool cut(Axis axis, Extent inner);
  /// Gives `axes` all the cuts of `model`, if they fit, without tying the two.
  bool refine(ArrayRef<Axis> axes, ArrayRef<Axis> model);

  /// Appends the extents that `axis` is cut into, outermost first.
  void getPieces(Axis axis, SmallVectorImpl<Extent> &pieces) const;

private:
  struct State {
    Axis leader;
    Axis nextMember;
    unsigned size = 1;
    /// The halves of a cut class are at `outer` and `outer + 1`.
    Axis outer = kNone;
    /// The class that this axis is a half of.
    Axis whole = kNone;
    /// The axis that called for this one's outer boundary.
    Axis origin;
    Axis frozenBy = kNone;
    unsigned owner = kNone;
    unsigned link = kNone;
    /// Its scale in that link.
    int64_t scale = 1;
    Conflict::Kind frozenKind = Conflict::Frozen;
  };
  struct Link {
    /// A range of `linkedAxes`.
    unsigned begin;
    unsigned size;
    Axis origin;
    Extent grain;
    /// The product of the cuts that have been taken off.
    Extent inside;
  };
  /// The classes and links that one cut goes through, each with its size there.
  struct Cascade {
    llvm::SmallMapVector<Axis, Extent, 4> classes;
    llvm::SmallMapVector<unsigned, Extent, 4> links;
  };

  Axis find(Axis axis) const;
  State &edit(Axis axis);
  void unite(Axis lhs, Axis rhs);
  void descend(SmallVectorImpl<Axis> &stack) const;
  void splitLink(unsigned index, Extent steps);
  void addLink(ArrayRef<Linked> axes, Axis origin, Extent grain, Extent inside);
  std::optional<Conflict> findCascade(Axis leaf, Extent inner, Axis cause,
                                      Cascade &cascade);
  std::optional<Axis> chargeOwners(Axis leader);
  std::optional<Conflict> split(Axis leaf, Extent inner, Axis cause);
  std::optional<Conflict> cutAt(ArrayRef<Axis> axes, Extent inner);
  std::optional<Conflict> match(SmallVector<Axis> lhs, SmallVector<Axis> rhs,
                                EqualityOracle areEqual);
  /// Runs `request`, and undoes it if it ends in a conflict.
  std::optional<Conflict>
  attempt(function_ref<std::optional<Conflict>()> request);

  std::vector<Extent> extents;
  std::vector<State> states;
  std::vector<Link> links;
  std::vector<Linked> linkedAxes;
  std::vector<unsigned> cutsLeft;

  SmallVector<std::pair<Axis, State>, 0> stateTrail;
  SmallVector<unsigned, 0> ownerTrail;
  SmallVector<Axis> splitTrail;
  size_t work = 0;
  size_t wastedWork = 0;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_AXISSOLVER_H
