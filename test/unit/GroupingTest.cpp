//===- GroupingTest.cpp - Which ops share a loop --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/Grouping.h"

#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::reshape;
using testing::ElementsAre;

namespace {
/// Builds nodes from subscripts such as "ij", over loops named from `i` on.
struct GroupingTest : testing::Test {
  using Read = std::pair<unsigned, StringRef>;

  unsigned addInput(ArrayRef<int64_t> shape) {
    flow.tensors.push_back({SmallVector<int64_t, 6>(shape)});
    return flow.tensors.size() - 1;
  }

  /// Returns the result. Loops that it lacks are reductions.
  unsigned addOp(StringRef result, ArrayRef<Read> reads, unsigned epoch = 0) {
    auto getDims = [](StringRef subscripts) {
      return llvm::map_to_vector<6>(subscripts,
                                    [](char loop) { return loop - 'i'; });
    };
    Dataflow::Node node;
    node.extents.resize(3);
    node.epoch = epoch;
    for (auto [tensor, subscripts] : reads) {
      Dataflow::Indexed operand{tensor, getDims(subscripts)};
      node.reads.push_back({operand, operand});
      ++flow.tensors[tensor].numReads;
      for (auto [loop, size] :
           llvm::zip(operand.dims, flow.tensors[tensor].shape))
        node.extents[loop] = size;
      node.accumulates |=
          subscripts.find_first_not_of(result) != StringRef::npos;
    }
    node.shareable = getDims(result);
    unsigned tensor = addInput(llvm::map_to_vector(
        node.shareable, [&](int loop) { return node.extents[loop]; }));
    flow.tensors[tensor].producer = flow.nodes.size();
    node.writes.push_back({tensor, node.shareable});
    flow.nodes.push_back(node);
    return tensor;
  }

  Grouping group() {
    flow.tensors.back().hasOtherUses = true;
    return {flow, 4096};
  }

  Dataflow flow;
  unsigned x = addInput({64, 64});
};
} // namespace

TEST_F(GroupingTest, ASoftmaxSharesItsRows) {
  unsigned exp = addOp("ij", {{x, "ij"}}), sum = addOp("i", {{exp, "ij"}});
  addOp("ij", {{exp, "ij"}, {sum, "i"}});
  Grouping grouping = group();
  ASSERT_EQ(grouping.getLoops().size(), 1U);
  EXPECT_EQ(grouping.getGroup(0).members.size(), 3U);
  EXPECT_THAT(grouping.getGroup(0).members.back().loops, ElementsAre(0));
  EXPECT_THAT(grouping.getGroup(0).tiles.sizes, ElementsAre(8));
}

TEST_F(GroupingTest, TwoMapsOfOneTensorShareNoLoop) {
  unsigned exp = addOp("ij", {{x, "ij"}});
  addOp("ij", {{exp, "ij"}, {exp, "ji"}});
  EXPECT_EQ(group().explain(0, 1), Split::NoSharedLoop);
}

TEST_F(GroupingTest, NoReadPassesAWrite) {
  addOp("ij", {{addOp("ij", {{x, "ij"}}), "ij"}}, /*epoch=*/1);
  EXPECT_EQ(group().explain(0, 1), Split::Write);
}

TEST_F(GroupingTest, NoPathLeavesAndComesBack) {
  unsigned exp = addOp("ij", {{x, "ij"}});
  flow.nodes.emplace_back().needs = {0};
  flow.tensors[exp].hasOtherUses = true;
  addOp("ij", {{exp, "ij"}});
  flow.nodes.back().needs = {1};
  EXPECT_EQ(group().explain(0, 2), Split::PathOutside);
}

TEST_F(GroupingTest, AUserBetweenMovesBelowTheLoop) {
  unsigned exp = addOp("ij", {{x, "ij"}});
  flow.nodes.emplace_back().needs = {0};
  flow.tensors[exp].hasOtherUses = true;
  addOp("ij", {{exp, "ij"}});
  EXPECT_THAT(group().getOrder(), ElementsAre(0, 2, 1));
}

TEST_F(GroupingTest, LargeWeightsKeepTwoLayersApart) {
  unsigned up = addInput({64, 1024}), down = addInput({1024, 64});
  addOp("ij", {{addOp("ij", {{x, "ik"}, {up, "kj"}}), "ik"}, {down, "kj"}});
  EXPECT_EQ(group().explain(0, 1), Split::Cost);
}

TEST_F(GroupingTest, ATensorThatIsOverwrittenIsReadByItsOwnTile) {
  addOp("ij", {{addOp("ij", {{x, "ji"}}), "ij"}, {x, "ij"}});
  flow.nodes.back().reads.back().isDestination = true;
  EXPECT_EQ(group().explain(0, 1), Split::InPlace);
}
