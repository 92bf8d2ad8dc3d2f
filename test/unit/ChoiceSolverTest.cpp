//===- ChoiceSolverTest.cpp - The cheapest yes-or-no answers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/ChoiceSolver.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::reshape;

static constexpr ChoiceSolver::Table kDiffer = {{{0, 2}, {2, 0}}};

TEST(ChoiceSolverTest, SaysNoWhereYesGainsNothing) {
  ChoiceSolver solver;
  ChoiceSolver::Choice gains = solver.addChoice(), loses = solver.addChoice();
  solver.add(gains, -2);
  solver.add(loses, 2);
  solver.add(gains, loses, kDiffer);
  EXPECT_TRUE(solver.solve().none());
}

TEST(ChoiceSolverTest, ChoicesShareACost) {
  ChoiceSolver solver;
  SmallVector<ChoiceSolver::Choice> readers = {solver.addChoice(),
                                               solver.addChoice()};
  for (ChoiceSolver::Choice reader : readers)
    solver.add(reader, -2);
  solver.add(solver.addAny(readers), 3);
  EXPECT_TRUE(solver.solve().all());
}

TEST(ChoiceSolverTest, FindsTheCheapestOfAllAnswers) {
  constexpr unsigned kNumChoices = 8;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the test is to repeat.
  std::mt19937 random(1);
  auto draw = [&](unsigned end) { return static_cast<int>(random() % end); };
  for (int trial = 0; trial < 500; ++trial) {
    ChoiceSolver solver;
    for (unsigned i = 0; i < kNumChoices; ++i)
      solver.addChoice();
    std::vector<Price> costs(1 << kNumChoices);
    for (int term = 0; term < 12; ++term) {
      unsigned first = draw(kNumChoices), second = draw(kNumChoices);
      ChoiceSolver::Table table = {{{draw(4), draw(6)}, {draw(6), draw(4)}}};
      if (table[0][0] + table[1][1] > table[0][1] + table[1][0])
        continue;
      solver.add(first, second, table);
      for (unsigned answer = 0; answer < costs.size(); ++answer)
        costs[answer] += table[answer >> first & 1][answer >> second & 1];
    }
    BitVector isYes = solver.solve();
    // The cheapest answer with the fewest "yes" is a subset of all others.
    EXPECT_EQ(isYes.getData().front(),
              static_cast<size_t>(llvm::min_element(costs) - costs.begin()));
  }
}
