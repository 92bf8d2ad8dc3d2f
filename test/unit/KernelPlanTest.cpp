//===- KernelPlanTest.cpp - Targets, and the plans of kernels -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/KernelPlan.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::reshape;
using testing::ElementsAre;
using testing::Pair;

enum : unsigned { M, N, K };

static CPUTarget getTarget(StringRef name) {
  return llvm::cantFail(getNamedTarget(name));
}

static KernelShape getMatmul(int64_t m, int64_t n, int64_t k,
                             int64_t bytes = 4) {
  return {{m, n, k},
          {false, false, true},
          {{{k, 0, 1}, bytes}, {{0, 1, n}, bytes}},
          {{{n, 1, 0}, bytes}},
          /*numOps=*/2,
          bytes};
}

static SmallVector<std::pair<unsigned, int64_t>>
getSteps(ArrayRef<KernelPlan::Level> levels) {
  return llvm::map_to_vector(levels, [](KernelPlan::Level level) {
    return std::pair(level.loop, level.step);
  });
}

TEST(CPUTarget, ComesFromLLVM) {
  EXPECT_EQ(getTarget("x86-64").vectorBytes, 16);
  EXPECT_FALSE(getTarget("x86-64").hasFMA);
  EXPECT_EQ(getTarget("znver3").vectorBytes, 32);
  EXPECT_EQ(getTarget("sapphirerapids").numRegisters, 32);
  EXPECT_TRUE(getTarget("neoverse-v2").hasFMA);
  EXPECT_TRUE(llvm::errorToBool(getNamedTarget("abacus").takeError()));
}

TEST(KernelPlan, TheTileFitsTheMachineAndTheType) {
  auto getTile = [](StringRef cpu, int64_t bytes) {
    KernelPlan plan =
        *planKernel(getMatmul(384, 1024, 1024, bytes), getTarget(cpu));
    return std::pair(plan.rows, plan.lanes);
  };
  EXPECT_THAT(getTile("znver3", 4), Pair(6, 16));
  EXPECT_THAT(getTile("znver4", 4), Pair(6, 64));
  EXPECT_THAT(getTile("znver4", 8), Pair(6, 32));
}

TEST(KernelPlan, APackedBlockTakesHalfOfL2) {
  KernelPlan plan = *planKernel(getMatmul(256, 4096, 128), getTarget("znver4"));
  EXPECT_EQ(plan.packed, 1U);
  EXPECT_THAT(getSteps(plan.outer), ElementsAre(Pair(N, 1024)));
  EXPECT_THAT(getSteps(plan.sums), ElementsAre(Pair(K, 1)));
}

TEST(KernelPlan, WeightsThatAreReadOnceStreamBy) {
  KernelPlan plan = *planKernel(getMatmul(1, 4096, 1024), getTarget("znver4"));
  EXPECT_FALSE(plan.packed);
  EXPECT_THAT(getSteps(plan.outer),
              ElementsAre(Pair(K, 8), Pair(N, plan.lanes)));
}

TEST(KernelPlan, DynamicRowsGetTheStaticTile) {
  KernelPlan plan = *planKernel(getMatmul(ShapedType::kDynamic, 256, 128),
                                getTarget("znver4"));
  EXPECT_EQ(plan.rowLoop, unsigned(M));
  EXPECT_EQ(plan.rows * plan.lanes, 6 * 64);
}

TEST(KernelPlan, OnlyDynamicRowsGetAPlanForOneRow) {
  CPUTarget target = getTarget("znver4");
  auto planOneRow = [&](int64_t rows) {
    KernelShape shape = getMatmul(rows, 1024, 256);
    return planSingleRow(shape, target, *planKernel(shape, target));
  };
  EXPECT_FALSE(planOneRow(512));
  std::optional<SingleRowPlan> single = planOneRow(ShapedType::kDynamic);
  ASSERT_TRUE(single);
  EXPECT_THAT(single->loops, ElementsAre(M));
  EXPECT_FALSE(single->plan.packed);
}

TEST(KernelPlan, OnlySumsThatMayBeReorderedFillTheLanes) {
  KernelShape dot{{4096}, {true}, {{{1}}, {{1}}}, {{{0}}}, /*numOps=*/2};
  EXPECT_FALSE(planKernel(dot, getTarget("znver3")));
  dot.sumOrder = SumOrder::Any;
  EXPECT_GE(planKernel(dot, getTarget("znver3"))->lanes, 16);
}

TEST(KernelPlan, ThreadsTakeOneLevel) {
  KernelShape shape = getMatmul(3072, 64, 64);
  shape.isForThreads = true;
  KernelPlan plan = *planKernel(shape, getTarget("znver4"));
  auto levels =
      llvm::concat<KernelPlan::Level>(plan.outer, plan.inner, plan.sums);
  EXPECT_EQ(
      llvm::count_if(levels,
                     [](KernelPlan::Level level) { return level.isParallel; }),
      1);
}
