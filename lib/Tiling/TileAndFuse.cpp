//===- TileAndFuse.cpp - Tile an op together with its neighbours ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/ForwardDims.h"
#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"
#include "Tiling/AimedGroup.h"
#include "Tiling/Tileable.h"
#include "mlir-reshape/Transforms/Loops.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::reshape;

using Filter = AimedGroup::Filter;

/// Each element must lie in exactly one tile, and the tiles run in any order.
static llvm::Error checkRunsInTiles(Operation *op) {
  if (llvm::Error error = checkIsTileable(op))
    return error;
  auto structured = cast<linalg::LinalgOp>(op);
  if (op->getNumResults() != 1 ||
      !structured.getIndexingMapsArray().back().isProjectedPermutation())
    return refuse("expected one result, whose subscripts are distinct loops",
                  op);
  return checkSumsKeepOrder(structured);
}

/// A question for its size would keep a member alive, or tie it to its users.
static void forwardDimsAround(RewriterBase &rewriter, Operation *target,
                              Filter isWanted) {
  SetVector<Operation *> near;
  near.insert(target);
  auto add = [&](Operation *op) {
    if (op && (isWanted(op) || isReshapeOrCast(op) ||
               isa<tensor::ExtractSliceOp>(op)))
      near.insert(op);
  };
  auto isDynamic = [](Operation *op) { return !hasOnlyStaticShapes(op); };
  for (size_t next = 0; next < near.size(); ++next) {
    Operation *op = near[next];
    if (next != 0 && !isDynamic(op))
      continue;
    for (Value operand : op->getOperands())
      add(operand.getDefiningOp());
    llvm::for_each(op->getUsers(), add);
  }
  auto ops = llvm::to_vector(near);
  ProgramOrder().sort(ops);
  forwardDims(rewriter, ops, [&](Operation *op) { return op == target; });
}

/// Computes in `loop` the one slice that it takes of each of `producers`, and
/// of the wanted ops above them. Neighbouring tiles repeat the overlap.
static void fuseWindows(RewriterBase &rewriter, Edits &edits, Operation *loop,
                        SmallVector<Operation *> producers, Filter isWanted,
                        FusedLoop &fused) {
  Motion motion;
  while (!producers.empty()) {
    Operation *op = producers.pop_back_val();
    auto users = llvm::filter_to_vector(op->getUsers(), [&](Operation *user) {
      return loop->isAncestor(user);
    });
    auto slice = users.size() == 1
                     ? dyn_cast<tensor::ExtractSliceOp>(users.front())
                     : nullptr;
    if (!slice || slice->getParentOp() != loop || !isWanted(op) ||
        errorToBool(checkRunsInTiles(op)) || !motion.maySink(op, loop))
      continue;
    rewriter.setInsertionPoint(slice);
    std::optional<TilingResult> tile =
        tensor::replaceExtractSliceWithTiledProducer(rewriter, slice,
                                                     op->getResult(0));
    if (!tile)
      continue;
    Value part = tile->tiledValues.front();
    if (part.getType() != slice.getType())
      part =
          tensor::CastOp::create(rewriter, op->getLoc(), slice.getType(), part);
    rewriter.replaceAllUsesWith(slice, part);
    edits.setPiece(op, tile->tiledOps.front());
    fused.fused.push_back(op);
    for (Value operand : op->getOperands())
      if (Operation *above = operand.getDefiningOp();
          above && !llvm::is_contained(fused.fused, above))
        producers.push_back(above);
  }
}

llvm::Expected<FusedLoop> reshape::tileAndFuse(RewriterBase &rewriter,
                                               Operation *op,
                                               FusionRequest request) {
  SmallVector<int64_t> sizes;
  if (llvm::Error error = checkRunsInTiles(op))
    return error;
  if (llvm::Error error = getTileSizes(op, request.sizes).moveInto(sizes))
    return error;
  if (llvm::all_of(sizes, [](int64_t size) { return size == 0; }))
    return refuse("the op has no loop that these sizes tile", op);
  ProgramOrder order;
  if (!order.isOrdered(op->getBlock()))
    return refuse("the op is in a graph region or an unreachable block", op);
  auto describeTarget = [&](ShapeFacts &facts) -> llvm::Expected<Member> {
    llvm::Expected<Member> target = describeMember(op, facts.getTracer());
    if (!target)
      return refuse(
          "cannot tile the op, because " + toString(target.takeError()), op);
    for (auto [loop, size] : llvm::enumerate(sizes))
      if (size != 0 && !target->canCut(loop))
        return refuse(
            "cannot tile loop " + Twine(loop) + ", which has no trips", op);
    return target;
  };
  if (ShapeFacts before(order);
      llvm::Error error = describeTarget(before).takeError())
    return error;

  auto isProducer = [&](Operation *each) {
    return request.isProducer && request.isProducer(each);
  };
  auto isConsumer = [&](Operation *each) {
    return request.isConsumer && request.isConsumer(each);
  };
  forwardDimsAround(rewriter, op, [&](Operation *each) {
    return isProducer(each) || isConsumer(each);
  });
  ProgramOrder newOrder;
  ShapeFacts facts(newOrder);
  llvm::Expected<Member> target = describeTarget(facts);
  if (!target)
    return target.takeError();
  AimedGroup group(std::move(*target), sizes, facts.getTracer());
  group.addConsumers(isConsumer);
  group.addProducers(isProducer);

  Edits edits(rewriter, newOrder);
  SmallVector<Operation *> between = group.findBetween();
  for (Operation *user : llvm::reverse(between))
    rewriter.moveOpAfter(user, group.getLast());
  FusedLoop fused;
  auto mayRepeat = [&](Operation *each) {
    bool isWanted = isProducer(each) || isa<tensor::EmptyOp>(each);
    if (isWanted && canRemakeInTiles(each))
      fused.fused.push_back(each);
    return isWanted || !canRemakeInTiles(each);
  };
  GroupPlan plan = group.takePlan();
  plan.mapping = request.mapping;
  plan.mayRepeat = mayRepeat;
  SmallVector<Operation *> tiles;
  fused.loop = tileGroup(rewriter, edits, facts, plan, &tiles);
  for (auto [entry, tile] : llvm::zip_equal(plan.entries, tiles)) {
    fused.fused.push_back(entry.member.op);
    if (entry.member.op == op)
      fused.tile = tile;
    edits.keep(tile);
  }
  fuseWindows(rewriter, edits, fused.loop, group.windowed, isProducer, fused);
  edits.finish();
  for (auto &[outside, cause] : group.causes)
    if (!llvm::is_contained(fused.fused, outside) &&
        edits.getSurvivor(outside) == outside)
      fused.leftOut.emplace_back(outside, std::move(cause));
  return fused;
}
