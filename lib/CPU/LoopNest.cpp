//===- LoopNest.cpp - Build the loops of a kernel plan --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/LoopNest.h"

#include "Algebra/Maps.h"
#include "Support/Compat.h"
#include "Tiling/OpTiles.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::reshape;

using Level = KernelPlan::Level;
using Values = SmallVector<Value>;
/// Updates the values that the loops carry.
using Body = function_ref<Values(ValueRange)>;

namespace {
class NestBuilder {
public:
  NestBuilder(OpBuilder &builder, Computation work, const KernelPlan &plan,
              Spans spans)
      : builder(builder), loc(work.loc), work(std::move(work)), plan(plan),
        spans(std::move(spans)) {
    bindDims(builder.getContext(), first, second);
  }

  Values build(Packer pack, const std::optional<SingleRowPlan> &singleRow);

private:
  OpFoldResult apply(AffineExpr expr, OpFoldResult lhs, OpFoldResult rhs) {
    return affine::makeComposedFoldedAffineApply(
        builder, loc, AffineMap::get(2, 0, expr), {lhs, rhs});
  }
  Values runSpan(unsigned loop, Span span, ValueRange carried, Body body);
  Values runSteps(unsigned loop, OpFoldResult start, OpFoldResult end,
                  int64_t step, bool isEven, ValueRange carried, Body body);
  Values runInParallel(const Level &level, ValueRange tensors, Body body);
  Values runOnce(ValueRange tensors, Body body);
  Values runLevel(const Level &level, ValueRange carried, Body body);
  Values runLevels(ArrayRef<Level> levels, ValueRange carried, Body body);
  Values sumLanes(RegisterTile &tile, ValueRange old);
  Values buildTile(ValueRange tensors);
  Values buildLevels(ValueRange tensors, Packer pack);
  Values buildSingleRow(const SingleRowPlan &singleRow, Values tensors);
  Values buildEither(const SingleRowPlan &singleRow, ValueRange tensors,
                     Packer pack);

  OpBuilder &builder;
  Location loc;
  Computation work;
  const KernelPlan &plan;
  Spans spans;
  AffineExpr first, second;
};
} // namespace

Values NestBuilder::runSpan(unsigned loop, Span span, ValueRange carried,
                            Body body) {
  llvm::SaveAndRestore narrowed(spans[loop], span);
  return body(carried);
}

/// Unless `isEven`, the last step may be shorter.
Values NestBuilder::runSteps(unsigned loop, OpFoldResult start,
                             OpFoldResult end, int64_t step, bool isEven,
                             ValueRange carried, Body body) {
  auto asValue = [&](OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(builder, loc, index);
  };
  auto buildBody = [&](OpBuilder &, Location, Value index, ValueRange current) {
    OpFoldResult size = builder.getIndexAttr(step);
    if (!isEven)
      size = affine::makeComposedFoldedAffineMin(
          builder, loc,
          AffineMap::get(2, 0,
                         {first - second, builder.getAffineConstantExpr(step)},
                         builder.getContext()),
          {end, index});
    scf::YieldOp::create(builder, loc,
                         runSpan(loop, {index, size}, current, body));
  };
  Value from = asValue(start), to = asValue(end);
  return scf::ForOp::create(builder, loc, from, to,
                            createIndex(builder, loc, step), carried, buildBody)
      .getResults();
}

/// The body gets slices of the results, which count from the start of its step.
Values NestBuilder::runInParallel(const Level &level, ValueRange tensors,
                                  Body body) {
  OpBuilder::InsertionGuard guard(builder);
  Span span = spans[level.loop];
  assert(isZeroInteger(span.start) && "it is the first level of its loop");
  TileLoop loop = createTileLoop(builder, loc, span.size, level.step, tensors,
                                 /*mapping=*/nullptr);
  llvm::SaveAndRestore shifted(work.results);
  Values parts;
  for (auto [result, shared] :
       llvm::zip_equal(work.results, loop.op.getRegionIterArgs())) {
    result.origin[level.loop] = loop.offsets.front();
    parts.push_back(createSlice(
        builder, loop, shared,
        llvm::map_to_vector(result.map.getResults(), [&](AffineExpr subscript) {
          return isLoop(subscript, level.loop) ? 0 : kWhole;
        })));
  }
  Values updated = runSpan(
      level.loop, {loop.offsets.front(), loop.sizes.front()}, parts, body);
  for (auto [tile, part] : llvm::zip_equal(updated, parts))
    yieldTile(builder, loop, tile,
              part.getDefiningOp<tensor::ExtractSliceOp>());
  return loop.op.getResults();
}

Values NestBuilder::runLevel(const Level &level, ValueRange carried,
                             Body body) {
  auto [start, size] = spans[level.loop];
  std::optional<int64_t> known = getConstantIntValue(size);
  if (known && *known <= level.step)
    return *known > 0 ? body(carried) : Values(carried);
  if (level.isParallel)
    return runInParallel(level, carried, body);
  OpFoldResult end = apply(first + second, start, size);
  bool isEven = level.step == 1 || (known && *known % level.step == 0);
  if (isEven || level.kind == Level::Block)
    return runSteps(level.loop, start, end, level.step, isEven, carried, body);

  OpFoldResult split =
      apply(first + second.floorDiv(level.step) * level.step, start, size);
  Values whole =
      known && *known < 2 * level.step
          ? runSpan(level.loop, {start, builder.getIndexAttr(level.step)},
                    carried, body)
          : runSteps(level.loop, start, split, level.step, /*isEven=*/true,
                     carried, body);
  if (known)
    return runSpan(level.loop,
                   {split, builder.getIndexAttr(*known % level.step)}, whole,
                   body);
  bool isRows = level.kind == Level::Rows;
  return runSteps(level.loop, split, end, isRows ? 1 : level.step, isRows,
                  whole, body);
}

Values NestBuilder::runLevels(ArrayRef<Level> levels, ValueRange carried,
                              Body body) {
  if (levels.empty())
    return body(carried);
  return runLevel(levels.front(), carried, [&](ValueRange current) {
    return runLevels(levels.drop_front(), current, body);
  });
}

/// For a tile whose lanes run along a reduction. It takes and gives scalars.
Values NestBuilder::sumLanes(RegisterTile &tile, ValueRange old) {
  bool isOrdered = work.sumOrder != SumOrder::Any;
  Values neutral;
  for (size_t position : llvm::seq(old.size()))
    neutral.push_back(tile.broadcast(arith::ConstantOp::create(
        builder, loc, work.combiners[position / tile.getNumRows()].second)));
  auto step = [&](ValueRange sums) {
    return RegisterTile(builder, work, plan, spans, tile.getWidth())
        .compute(Values(sums));
  };
  auto join = [&](ValueRange sums, Values vectors) {
    for (auto [position, sum, vector] : llvm::enumerate(sums, vectors))
      vector = vector::ReductionOp::create(
          builder, loc, work.combiners[position / tile.getNumRows()].first,
          vector, sum,
          isOrdered || !isa<FloatType>(sum.getType())
              ? arith::FastMathFlags::none
              : arith::FastMathFlags::reassoc);
    return vectors;
  };
  if (!isOrdered)
    return join(old, runLevels(plan.sums, neutral, step));
  // From the neutral element, the body gives the terms themselves.
  return runLevels(plan.sums, old,
                   [&](ValueRange sums) { return join(sums, step(neutral)); });
}

Values NestBuilder::buildTile(ValueRange tensors) {
  RegisterTile tile(builder, work, plan, spans);
  int64_t numRows = tile.getNumRows();
  Values old;
  for (auto [number, tensor, start] : llvm::enumerate(tensors, work.starts)) {
    Stream result = work.results[number];
    result.tensor = tensor;
    // Sums without a step leave their result as it was.
    bool isRead = work.readsResult(number) || !plan.sums.empty();
    old.append(!start && isRead ? tile.read(result) : Values(numRows, start));
  }

  Values rows;
  if (plan.sums.empty())
    rows = tile.compute(old);
  else if (work.isReduction[plan.laneLoop])
    rows = sumLanes(tile, old);
  else
    rows =
        runLevels(plan.sums,
                  llvm::map_to_vector(
                      old, [&](Value value) { return tile.broadcast(value); }),
                  [&](ValueRange sums) { return tile.compute(Values(sums)); });

  Values updated;
  for (auto [number, result, tensor] : llvm::enumerate(work.results, tensors))
    updated.push_back(tile.write(
        result, tensor, ArrayRef(rows).slice(number * numRows, numRows)));
  return updated;
}

/// To find the type of what an `scf.for` yields, bufferization takes time that
/// is exponential in the loops of that chain. An `scf.forall` hides those
/// inside it.
Values NestBuilder::runOnce(ValueRange tensors, Body body) {
  OpBuilder::InsertionGuard guard(builder);
  TileLoop loop = createTileLoop(
      builder, loc, OpFoldResult(builder.getIndexAttr(1)), 1, tensors,
      /*mapping=*/nullptr);
  Values parts;
  for (Value shared : loop.op.getRegionIterArgs())
    parts.push_back(createSlice(
        builder, loop, shared,
        DimList(cast<ShapedType>(shared.getType()).getRank(), kWhole)));
  Values updated = body(parts);
  for (auto [tile, part] : llvm::zip_equal(updated, parts))
    yieldTile(builder, loop, tile,
              part.getDefiningOp<tensor::ExtractSliceOp>());
  return loop.op.getResults();
}

Values NestBuilder::buildLevels(ValueRange tensors, Packer pack) {
  return runLevels(plan.outer, tensors, [&](ValueRange block) {
    if (plan.packed)
      work.inputs[*plan.packed] = pack(spans);
    return runLevels(plan.inner, block,
                     [&](ValueRange tile) { return buildTile(tile); });
  });
}

Values NestBuilder::buildSingleRow(const SingleRowPlan &singleRow,
                                   Values tensors) {
  NestBuilder nest(builder, work, singleRow.plan, spans);
  for (unsigned loop : singleRow.loops) {
    nest.work.extents[loop] = 1;
    nest.spans[loop].size = builder.getIndexAttr(1);
  }
  if (!singleRow.plan.isOnePass(work.isReduction))
    for (auto [tensor, start] : llvm::zip_equal(tensors, nest.work.starts))
      if (start)
        tensor = linalg::FillOp::create(builder, loc,
                                        std::exchange(start, nullptr), tensor)
                     .getResult(0);
  return nest.buildLevels(tensors, /*pack=*/nullptr);
}

Values NestBuilder::buildEither(const SingleRowPlan &singleRow,
                                ValueRange tensors, Packer pack) {
  Value one = createIndex(builder, loc, 1), rows = one;
  for (unsigned loop : singleRow.loops)
    rows = builder.createOrFold<arith::MulIOp>(
        loc, getValueOrCreateConstantIndexOp(builder, loc, spans[loop].size),
        rows);
  Value isSingle =
      arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq, rows, one);
  return scf::IfOp::create(
             builder, loc, isSingle,
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(builder, loc,
                                    buildSingleRow(singleRow, tensors));
             },
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(builder, loc, buildLevels(tensors, pack));
             })
      .getResults();
}

Values NestBuilder::build(Packer pack,
                          const std::optional<SingleRowPlan> &singleRow) {
  auto buildAll = [&](ValueRange tensors) {
    return singleRow ? buildEither(*singleRow, tensors, pack)
                     : buildLevels(tensors, pack);
  };
  Values tensors;
  for (const Stream &result : work.results)
    tensors.push_back(result.tensor);
  return work.isInSequentialLoop ? runOnce(tensors, buildAll)
                                 : buildAll(tensors);
}

Values reshape::buildLoopNest(OpBuilder &builder, Computation work,
                              const KernelPlan &plan, Spans spans, Packer pack,
                              const std::optional<SingleRowPlan> &singleRow) {
  return NestBuilder(builder, std::move(work), plan, std::move(spans))
      .build(pack, singleRow);
}
