//===- FuseLoops.cpp - Put each group into one loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// 1. Sizes are asked of operands, so that they tie no op to a whole result.
// 2. `BlockFlow` reads each block, and `Grouping` decides.
// 3. The users of a group move below its last member.
// 4. `tileGroup` builds each loop.
//
// The ops that are left may then form other groups, so this repeats until it
// makes no loop. Mostly the second round finds nothing.

#include "Tiling/BlockFlow.h"
#include "Tiling/Grouping.h"
#include "Tiling/TileGroup.h"
#include "mlir-reshape/Transforms/Loops.h"

#include <deque>

using namespace mlir;
using namespace mlir::reshape;

static GroupPlan getPlan(const BlockFlow &block, const Group &group) {
  SmallVector<unsigned> cut;
  for (auto [loop, size] : llvm::enumerate(group.tiles.sizes))
    if (size != 0)
      cut.push_back(loop);
  if (unsigned *innermost = llvm::find(cut, group.tiles.innermost);
      innermost != cut.end())
    std::rotate(innermost, innermost + 1, cut.end());

  GroupPlan plan;
  plan.extents.assign(cut.size(), Extent::getInvalid());
  for (unsigned loop : cut)
    plan.sizes.push_back(group.tiles.sizes[loop]);
  for (const Group::Entry &member : group.members) {
    GroupPlan::Entry &entry = plan.entries.emplace_back();
    entry.member = block.members.at(member.node);
    for (auto [loop, extent] : llvm::zip_equal(cut, plan.extents)) {
      entry.loops.push_back(member.loops[loop]);
      Extent own = entry.member.extents[member.loops[loop]];
      if (!extent.isValid() || own.isStatic())
        extent = own;
    }
  }
  return plan;
}

static void reorder(RewriterBase &rewriter, ArrayRef<Operation *> ops,
                    ArrayRef<unsigned> order) {
  unsigned furthest = order.front();
  for (auto [previous, node] : llvm::zip(order, order.drop_front())) {
    if (node < furthest)
      rewriter.moveOpAfter(ops[node], ops[previous]);
    furthest = std::max(furthest, node);
  }
}

/// Returns whether it made a loop, which it adds to `loops`.
static bool fuseOnce(RewriterBase &rewriter, Scope &scope, Scope::Part &part,
                     LoopOptions options, OpList &loops) {
  ProgramOrder order;
  Edits edits(rewriter, order);
  ShapeFacts facts(order);
  Motion motion;
  // All is decided before any IR changes.
  std::deque<BlockFlow> blocks;
  std::deque<Grouping> groupings;
  for (Block *block : findFusibleBlocks(part, scope, order))
    groupings.emplace_back(
        blocks.emplace_back(*block, scope, facts.getTracer(), motion).flow,
        options.tileBytes);

  bool isChanged = false;
  for (auto [block, grouping] : llvm::zip_equal(blocks, groupings)) {
    SmallVector<const Group *> groups = grouping.getLoops();
    if (groups.empty())
      continue;
    isChanged = true;
    reorder(rewriter, block.ops, grouping.getOrder());
    auto mayRepeat = [&own = block](Operation *op) {
      return own.mayRepeat(op);
    };
    for (const Group *group : groups) {
      GroupPlan plan = getPlan(block, *group);
      plan.mapping = options.mapping;
      plan.mayRepeat = mayRepeat;
      loops.add(tileGroup(rewriter, edits, facts, plan).getOperation());
    }
  }
  edits.finish([&](Operation *op) { return scope.isBarrier(op); });
  // What has moved into a loop is done.
  for (OpList *list : {&scope.listed, &part.tops})
    for (Operation *op : list->getOps())
      if (edits.getSurvivor(op) != op)
        list->replace(op, nullptr);
  return isChanged;
}

SmallVector<Operation *> reshape::fuseLoops(RewriterBase &rewriter,
                                            ArrayRef<Operation *> ops,
                                            ArrayRef<Operation *> barriers,
                                            LoopOptions options) {
  Scope scope(ops, barriers);
  OpList loops;
  for (Scope::Part &part : scope.getParts()) {
    do
      forwardDims(rewriter, scope, part);
    while (fuseOnce(rewriter, scope, part, options, loops));
  }
  return loops.getOps();
}
