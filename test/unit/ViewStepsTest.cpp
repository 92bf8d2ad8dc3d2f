//===- ViewStepsTest.cpp - Steps between dynamic shapes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/ViewSteps.h"
#include "Spaces.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class ViewPlannerTest : public testing::Test {
protected:
  /// The first step between two types that hide all their sizes.
  ViewStep planHidden(const Shape &from, const Shape &to) {
    auto hide = [](const Shape &shape) {
      return SmallVector<int64_t>(shape.size(), ShapedType::kDynamic);
    };
    auto type = RankedTensorType::get(hide(from), IndexType::get(&context));
    return planner.plan(type, from, {to, hide(to), {}}, knowsNothing)
        .value_or(ViewSteps(1))
        .front();
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  ViewPlanner planner;
  SymbolPool pool;
  Extent a = pool.getSymbol(0), b = pool.getSymbol(1), c = pool.getSymbol(2);
};
} // namespace

TEST_F(ViewPlannerTest, EqualTypesGetTheirOwnGroups) {
  Builder builder(&context);
  EXPECT_EQ(planHidden({a, b, c}, {a * b, c}).groups,
            getReassociationIndicesAttribute(builder, {{0, 1}, {2}}));
  EXPECT_EQ(planHidden({a, b, c}, {a, b * c}).groups,
            getReassociationIndicesAttribute(builder, {{0}, {1, 2}}));
}

TEST_F(ViewPlannerTest, EqualTypesShowTheirOwnStaticSizes) {
  EXPECT_EQ(planHidden({a * 4}, {a, 4}).type.getDimSize(1), 4);
  EXPECT_EQ(planHidden({a * 8}, {a, 8}).type.getDimSize(1), 8);
}
