//===- MinCutTest.cpp - Compare the cut with trying every choice ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/MinCut.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::reshape;

static constexpr MinCut::Table kDiffer = {{{0, 2}, {2, 0}}};

TEST(MinCutTest, SaysNoWhereYesGainsNothing) {
  MinCut cut;
  MinCut::Choice gains = cut.addChoice(), loses = cut.addChoice();
  cut.add(gains, -2);
  cut.add(loses, 2);
  cut.add(gains, loses, kDiffer);
  EXPECT_TRUE(cut.solve().none());
}

TEST(MinCutTest, ChoicesShareACost) {
  MinCut cut;
  SmallVector<MinCut::Choice> readers = {cut.addChoice(), cut.addChoice()};
  for (MinCut::Choice reader : readers)
    cut.add(reader, -2);
  cut.add(cut.addAny(readers), 3);
  EXPECT_TRUE(cut.solve().all());
}

TEST(MinCutTest, FindsTheCheapestOfAllAnswers) {
  constexpr unsigned kNumChoices = 8;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the test is to repeat.
  std::mt19937 random(1);
  auto draw = [&](unsigned end) { return static_cast<int>(random() % end); };
  for (int trial = 0; trial < 500; ++trial) {
    MinCut cut;
    for (unsigned i = 0; i < kNumChoices; ++i)
      cut.addChoice();
    std::vector<Price> costs(1 << kNumChoices);
    for (int term = 0; term < 12; ++term) {
      unsigned first = draw(kNumChoices), second = draw(kNumChoices);
      MinCut::Table table = {{{draw(4), draw(6)}, {draw(6), draw(4)}}};
      if (table[0][0] + table[1][1] > table[0][1] + table[1][0])
        continue;
      cut.add(first, second, table);
      for (unsigned answer = 0; answer < costs.size(); ++answer)
        costs[answer] += table[answer >> first & 1][answer >> second & 1];
    }
    BitVector isYes = cut.solve();
    // The cheapest answer with the fewest "yes" is a subset of all others.
    EXPECT_EQ(isYes.getData().front(),
              static_cast<size_t>(llvm::min_element(costs) - costs.begin()));
  }
}
