//===- AxisSolverTest.cpp - Spread cuts between tied axes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/AxisSolver.h"
#include "Spaces.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class AxisSolverTest : public testing::Test {
protected:
  using Axis = AxisSolver::Axis;
  using Kind = AxisSolver::Conflict::Kind;

  /// Joins `axis` to new axes of the extents in `shape`.
  std::optional<Kind> joinTo(Axis axis, const Shape &shape) {
    SmallVector<Axis> axes;
    for (Extent extent : shape)
      axes.push_back(solver.addAxis(extent));
    auto conflict = solver.join(axis, axes, knowsNothing);
    return conflict ? std::optional(conflict->kind) : std::nullopt;
  }
  Shape getPieces(Axis axis) const {
    Shape pieces;
    solver.getPieces(axis, pieces);
    return pieces;
  }

  AxisSolver solver;
};
} // namespace

TEST_F(AxisSolverTest, CutsSpreadToAllTiedAxes) {
  Axis first = solver.addAxis(24), second = solver.addAxis(24);
  EXPECT_FALSE(solver.join(first, second, knowsNothing));
  EXPECT_FALSE(joinTo(first, {2, 12}));
  EXPECT_FALSE(joinTo(second, {6, 4}));
  EXPECT_EQ(getPieces(first), Shape({2, 3, 4}));
}

TEST_F(AxisSolverTest, AConflictUndoesTheCutsBeforeIt) {
  Axis axis = solver.addAxis(48);
  EXPECT_FALSE(joinTo(axis, {6, 8}));
  EXPECT_EQ(joinTo(axis, {4, 6, 2}), Kind::Crossing);
  EXPECT_EQ(getPieces(axis), Shape({6, 8}));
}

TEST_F(AxisSolverTest, AFrozenAxisFreezesItsClass) {
  Axis axis = solver.addAxis(6);
  EXPECT_FALSE(solver.join(axis, solver.addFrozenAxis(6), knowsNothing));
  EXPECT_EQ(joinTo(axis, {2, 3}), Kind::Frozen);
}

TEST_F(AxisSolverTest, DynamicCutsMustBeProvable) {
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1);
  EXPECT_FALSE(joinTo(solver.addAxis(a * 8), {a * 2, 4}));
  EXPECT_EQ(joinTo(solver.addAxis(a), {b, 4}), Kind::Unproven);
}

TEST_F(AxisSolverTest, ALinkPassesTheCutsThatDivideItsGrain) {
  Axis whole = solver.addAxis(48), slice = solver.addAxis(24);
  solver.link({whole, slice}, 12);
  EXPECT_EQ(joinTo(whole, {6, 8}), Kind::Grain);
  EXPECT_FALSE(joinTo(whole, {12, 4}));
  EXPECT_EQ(getPieces(slice), Shape({6, 4}));
  EXPECT_EQ(joinTo(slice, {3, 2, 4}), Kind::Grain);
}

TEST_F(AxisSolverTest, ASliceOfOneRowIsTheInnerPiece) {
  Axis whole = solver.addAxis(48), row = solver.addAxis(12);
  solver.link({whole, row}, 12);
  EXPECT_FALSE(joinTo(whole, {4, 12}));
  EXPECT_EQ(getPieces(row).size(), 1U);
  EXPECT_FALSE(joinTo(row, {3, 4}));
  EXPECT_EQ(getPieces(whole), Shape({4, 3, 4}));
}

TEST_F(AxisSolverTest, AnOwnerLimitsCutsOfItsPieces) {
  Axis owned = solver.addAxis(16, solver.addOwner(/*maxCuts=*/2));
  Axis inner = solver.addAxis(8);
  EXPECT_FALSE(solver.join(owned, {solver.addAxis(2), inner}, knowsNothing));
  EXPECT_EQ(joinTo(inner, {2, 2, 2}), Kind::RankLimit);
  EXPECT_TRUE(solver.cut(inner, 4));
  EXPECT_FALSE(solver.cut(inner, 2));
  EXPECT_EQ(getPieces(owned), Shape({2, 2, 4}));
}
