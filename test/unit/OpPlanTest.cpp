//===- OpPlanTest.cpp - Legal groups and their plans ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/UnitDims.h"
#include "Spaces.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::reshape;

using Runs = SmallVector<LoopList>;

TEST(MergeableRuns, NeedNotHaveConsecutiveNumbers) {
  LoopSpace space =
      makeSpace("pppp", {2, 3, 4, 5}, {{0, 2, 3, 1}, {3, 1, 0, 2}});
  EXPECT_EQ(findMergeableRuns(space, UnitLoops::Count), Runs({{0, 2}, {3, 1}}));
}

TEST(MergeableRuns, KeepTheOrderOfReductions) {
  LoopSpace swapped = makeSpace("rr", {2, 3}, {{1, 0}, {}});
  EXPECT_EQ(findMergeableRuns(swapped, UnitLoops::Count), Runs({{0}, {1}}));
  LoopSpace apart = makeSpace("rrr", {2, 3, 4}, {{0, 2}, {1}, {}});
  EXPECT_TRUE(whyNotMerge(apart, {0, 2}, UnitLoops::Count));
}

TEST(MergeableRuns, CanIgnoreUnitDims) {
  LoopSpace space = makeSpace("ppp", {2, 1, 3}, {{0, kUnitDim, 2}, {0, 1, 2}});
  EXPECT_EQ(findMergeableRuns(space, UnitLoops::Count), Runs({{0}, {1}, {2}}));
  EXPECT_EQ(findMergeableRuns(space, UnitLoops::Ignore), Runs({{0, 2}}));
}

TEST(MergeableRuns, StopAtAGapBehindAUnitDim) {
  LoopSpace space = makeSpace("ppp", {3, 1, 5}, {{0, 1, 2}});
  space.ports[0].strides = {5, 40, 1};
  EXPECT_EQ(findMergeableRuns(space, UnitLoops::Count), Runs({{0, 1, 2}}));
  space.ports[0].strides = {6, 5, 1};
  EXPECT_EQ(findMergeableRuns(space, UnitLoops::Count), Runs({{0, 1}, {2}}));
}

TEST(Regroup, ScalesTheOffsetAndExtentsOfAResizedLoop) {
  LoopSpace slice = makeSpace("pp", {8, 6}, {{0, 1}, {0, 1}});
  slice.loops[0].kind = LoopKind::Resized;
  slice.loops[0].offsets = {2};
  slice.ports[1].shape[0] = 4;
  EXPECT_EQ(slice.getGrain(0), 2);
  EXPECT_TRUE(whyNotSplit(slice, 0, {2, 4}));
  OpPlan plan = regroup(slice, LoopGroup{{0, 1}, {12, 4}});
  EXPECT_EQ(plan.shapes[0], Shape({12, 4}));
  EXPECT_EQ(plan.shapes[1], Shape({6, 4}));
  EXPECT_EQ(plan.loops[0].offsets.front(), 3);
}

/// The shapes that `space` gets for `masks`; none if it cannot take them.
static SmallVector<Shape> fitShapes(const LoopSpace &space,
                                    ArrayRef<std::optional<UnitMask>> masks) {
  OpPlan bare = regroup(space, {});
  dropAllUnitDims(space, bare, /*allowGeneric=*/false);
  std::optional<OpPlan> plan = fitUnitDims(space, bare, masks);
  return plan ? SmallVector<Shape>(ArrayRef(plan->shapes))
              : SmallVector<Shape>();
}

TEST(FitUnitDims, SharedPortsFollowEachOther) {
  LoopSpace add =
      makeSpace("pp", {2, 3}, {{0, 1}, {0, 1}}, UnitDimPolicy::Shared);
  EXPECT_EQ(fitShapes(add, {0b010, std::nullopt}),
            SmallVector<Shape>({{2, 1, 3}, {2, 1, 3}}));
  EXPECT_TRUE(fitShapes(add, {0b010, 0b001}).empty());
}

TEST(FitUnitDims, AReduceMayOmitThemFromItsInit) {
  LoopSpace reduce =
      makeSpace("pr", {2, 3}, {{0, 1}, {0}}, UnitDimPolicy::Shared);
  reduce.ports[1].mayOmitUnitDims = true;
  EXPECT_EQ(fitShapes(reduce, {0b001, 0}),
            SmallVector<Shape>({{1, 2, 3}, {2}}));
  EXPECT_TRUE(fitShapes(reduce, {0, 0b01}).empty());
}

TEST(FitUnitDims, AContractionNeedsThemInPairs) {
  LoopSpace matmul = makeSpace("ppr", {2, 3, 4}, {{0, 2}, {2, 1}, {0, 1}},
                               UnitDimPolicy::Paired);
  EXPECT_EQ(fitShapes(matmul, {0b001, std::nullopt, std::nullopt}),
            SmallVector<Shape>({{1, 2, 4}, {4, 3}, {1, 2, 3}}));
  EXPECT_TRUE(fitShapes(matmul, {0b001, 0, 0}).empty());
}

TEST(FitUnitDims, AContractionKeepsItsLastReduction) {
  LoopSpace outer = makeSpace("ppr", {2, 3, 1}, {{0, 2}, {2, 1}, {0, 1}},
                              UnitDimPolicy::Paired);
  EXPECT_EQ(fitShapes(outer, {std::nullopt, std::nullopt, 0}),
            SmallVector<Shape>({{2, 1}, {1, 3}, {2, 3}}));
}
