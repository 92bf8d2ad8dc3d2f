//===- ExtentTest.cpp - Sizes as products of symbols ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Spaces.h"
#include "gtest/gtest.h"

using namespace mlir::reshape;

TEST(Extent, ProductsCommute) {
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1);
  EXPECT_EQ(a * 2 * b, b * a * 2);
  EXPECT_NE(a * a, a);
}

TEST(Extent, DividesOnlyWhereItIsProvable) {
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1);
  EXPECT_EQ((a * b * 12).divideBy(b * 4), a * 3);
  EXPECT_FALSE(a.isMultipleOf(2));
  EXPECT_FALSE((a * 4).isMultipleOf(b));
  EXPECT_FALSE(a.isMultipleOf(a * a));
  EXPECT_FALSE(Extent(4).isMultipleOf(0));
  EXPECT_TRUE(Extent(0).isMultipleOf(a * 7));
}

TEST(Extent, CommonDivisorKeepsSharedSymbols) {
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1);
  EXPECT_EQ(getCommonDivisor(a * b * 6, a * 4), a * 2);
  EXPECT_EQ(getCommonDivisor(0, b * 4), b * 4);
}

TEST(Extent, OverflowStaysInvalid) {
  Extent huge = Extent(int64_t(1) << 32) * (int64_t(1) << 31);
  EXPECT_FALSE(huge.isValid());
  EXPECT_FALSE((huge * 0).isValid());
  EXPECT_FALSE(huge.isMultipleOf(1));
}
