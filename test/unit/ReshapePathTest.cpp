//===- ReshapePathTest.cpp - The shortest way between shapes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/ReshapePath.h"
#include "Spaces.h"
#include "gtest/gtest.h"

using namespace mlir::reshape;

static ReshapePath findPath(const Shape &from, const Shape &to) {
  return findReshapePath(from, to, knowsNothing);
}

TEST(ReshapePath, EqualShapesNeedNothing) {
  EXPECT_EQ(findPath({2, 1, 3}, {2, 1, 3}).size(), 0U);
}

TEST(ReshapePath, UnitDimsJoinTheirNeighbors) {
  ReshapePath path = findPath({1, 2, 1, 3, 1, 5}, {6, 1, 5});
  EXPECT_EQ(path.collapse, GroupSizes({4, 1, 1}));
  EXPECT_FALSE(path.expand);
  EXPECT_EQ(findPath({7}, {7, 1}).expand, GroupSizes({2}));
  EXPECT_EQ(findPath({1, 1}, {}).collapse, GroupSizes());
}

TEST(ReshapePath, OnlyCrossingDimsAreFlattened) {
  ReshapePath path = findPath({5, 6, 4}, {5, 4, 6});
  EXPECT_EQ(path.collapse, GroupSizes({1, 2}));
  EXPECT_EQ(path.expand, GroupSizes({1, 2}));
}

TEST(ReshapePath, GroupsCountThroughTheDims) {
  EXPECT_EQ(listDims({3, 1}), Reassociation({{0, 1, 2}, {3}}));
}

TEST(ReshapePath, AMovedUnitDimTakesTwoOps) {
  EXPECT_EQ(findPath({1, 7}, {7, 1}).size(), 2U);
}

TEST(ReshapePath, TheElementCountProvesTheRestBesideStaticDims) {
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1);
  EXPECT_EQ(findPath({a, 4}, {b, 4}).size(), 0U);
}

TEST(ReshapePath, TheElementCountProvesNothingBesideADimThatMayBeZero) {
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1), c = pool.getSymbol(2);
  EXPECT_EQ(findPath({a, c}, {b, c}).size(), 2U);
}

TEST(CommonRefinement, HasTheCutsOfBothSides) {
  EXPECT_EQ(findCommonRefinement({2, 12}, {6, 4}), Shape({2, 3, 4}));
  EXPECT_EQ(findCommonRefinement({1, 6}, {6, 1}), Shape({1, 6, 1}));
  EXPECT_FALSE(findCommonRefinement({6, 4}, {4, 6}));
}
