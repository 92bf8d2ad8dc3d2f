//===- TileChoiceTest.cpp - Tile sizes and their cost ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/TileChoice.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::reshape;
using testing::ElementsAre;

static constexpr double kMiB = 1 << 20;

/// An elementwise chain on rows x columns, with one temporary.
static GroupShape getChain(int64_t rows, int64_t columns) {
  double bytes =
      4.0 * columns * (ShapedType::isDynamic(rows) ? kAssumedExtent : rows);
  Footprint tensor{bytes, 0b11, 1};
  return {{rows, columns}, {tensor}, {tensor}, bytes, 3 * bytes};
}

TEST(TileChoice, WhatFitsStaysWhole) {
  TileChoice choice = chooseTiles(getChain(8, 16), 512);
  EXPECT_FALSE(choice.needsLoop());
  EXPECT_EQ(choice.cost, 3 * 512);
}

TEST(TileChoice, RowsStayWholeWhileOneFits) {
  EXPECT_THAT(chooseTiles(getChain(12, 16), 256).sizes, ElementsAre(4, 0));
  EXPECT_THAT(chooseTiles(getChain(12, 16), 32).sizes, ElementsAre(1, 8));
}

TEST(TileChoice, TheSmallestTileIsTakenIfNoneFits) {
  EXPECT_THAT(chooseTiles(getChain(12, 16), 1).sizes, ElementsAre(1, 1));
}

TEST(TileChoice, ADynamicLoopIsAlwaysCut) {
  EXPECT_THAT(chooseTiles(getChain(ShapedType::kDynamic, 2), 1 << 20).sizes,
              ElementsAre(kAssumedExtent, 0));
}

TEST(TileChoice, ALargeProductIsCutInTwoDims) {
  GroupShape shape{{4096, 4096},
                   {{64 * kMiB, 0b01}, {64 * kMiB, 0b10, 1}},
                   {{64 * kMiB, 0b11, 1}},
                   64 * kMiB};
  EXPECT_THAT(chooseTiles(shape, 256 << 10).sizes, ElementsAre(256, 256));
}

TEST(TileChoice, TheLoopThatKeepsAnOperandInTheCacheIsInnermost) {
  // Rows, then heads. The keys of one head fit the cache, and all do not.
  GroupShape shape{{1024, 8}, {{4 * kMiB, 0b10}}, {}, 32 * kMiB};
  TileChoice choice = chooseTiles(shape, 256 << 10);
  EXPECT_EQ(choice.innermost, 0U);
  EXPECT_EQ(choice.cost, 4 * kMiB);
}

TEST(TileChoice, SizesDivideWhereAGoodDivisorExists) {
  EXPECT_EQ(getEvenSize(96, 40), 32);
  EXPECT_EQ(getEvenSize(2816, 400, /*grain=*/64), 256);
  EXPECT_EQ(getEvenSize(197, 64), 50);
}
