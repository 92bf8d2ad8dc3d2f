//===- KernelPlan.cpp - The loops of one kernel on a CPU ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// For c[m, n] += a[m, k] * b[k, n], 256 x 1024 x 4096, and a tile of 6x64:
//
//   outer   n by 256, k by 512     then that block of b is packed: half of L2
//   inner   m by 6, n by 64        6 rows of a stay in L1
//   sums    k by 1
//
// Only the outermost reduction gets blocks, so the sums keep their order.

#include "CPU/KernelPlan.h"

#include "CPU/RegisterChoice.h"
#include "Tiling/TileChoice.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::reshape;

using Level = KernelPlan::Level;
using Operand = KernelShape::Operand;

/// Memory delivers runs of this length about as fast as any.
static constexpr int64_t kRunBytes = 1024;
static constexpr double kManyRows = 512;
/// The prefetchers follow so many rows at once.
static constexpr int64_t kNumStreams = 8;
/// With fewer points, to start threads costs more than it gains.
static constexpr double kWorthThreads = 1 << 20;
static constexpr int64_t kNumChunks = 8;

namespace {
class Nester {
public:
  Nester(const KernelShape &shape, const CPUTarget &target, KernelPlan &plan);

  void nestAroundPanels();
  void nestPlainly();
  void addSums();
  void addThreads();

private:
  bool isShorter(int64_t step, unsigned loop) const {
    return ShapedType::isDynamic(shape.extents[loop]) ||
           step < shape.extents[loop];
  }
  /// For one lane and one step of the outermost reduction.
  int64_t getInnerBytes(const Operand &operand) const;
  void addBlock(unsigned loop, int64_t limit, int64_t grain);
  void addRows(SmallVectorImpl<Level> &levels) const {
    if (plan.rowLoop)
      levels.push_back({Level::Rows, *plan.rowLoop, plan.rows});
  }

  const KernelShape &shape;
  const CPUTarget &target;
  KernelPlan &plan;
  Level lanes;
  /// Without unit loops. The parallel ones are in the result's order, and lack
  /// those of the tile.
  SmallVector<unsigned, 6> parallel, reductions;
};
} // namespace

Nester::Nester(const KernelShape &shape, const CPUTarget &target,
               KernelPlan &plan)
    : shape(shape), target(target), plan(plan),
      lanes{Level::Lanes, plan.laneLoop, plan.lanes} {
  for (unsigned loop : llvm::seq(shape.extents.size()))
    if (shape.extents[loop] != 1 && loop != plan.laneLoop &&
        loop != plan.rowLoop)
      (shape.isReduction[loop] ? reductions : parallel).push_back(loop);
  ArrayRef<int64_t> strides = shape.results.front().strides;
  llvm::sort(parallel, [&](unsigned lhs, unsigned rhs) {
    return std::pair(strides[rhs], lhs) < std::pair(strides[lhs], rhs);
  });
}

int64_t Nester::getInnerBytes(const Operand &operand) const {
  int64_t bytes = operand.elementBytes;
  for (unsigned loop : llvm::drop_begin(reductions))
    if (operand.strides[loop] != 0)
      bytes = std::min(
          bytes * std::min(getAssumedExtent(shape, loop), target.l2Bytes),
          target.l2Bytes);
  return bytes;
}

void Nester::addBlock(unsigned loop, int64_t limit, int64_t grain) {
  int64_t extent = shape.extents[loop],
          count = std::max<int64_t>(limit / grain, 1);
  if (!isShorter(count * grain, loop))
    return;
  if (!ShapedType::isDynamic(extent))
    extent = llvm::divideCeilSigned(extent, grain);
  plan.outer.push_back(
      {Level::Block, loop, grain * getEvenSize(extent, count)});
}

void Nester::nestAroundPanels() {
  const Operand &input = shape.inputs[*plan.packed];
  for (unsigned loop : parallel)
    (input.strides[loop] ? plan.outer : plan.inner)
        .push_back({Level::Block, loop, 1});

  assert(!reductions.empty() && "only sums read a panel often enough");
  unsigned sum = reductions.front();
  int64_t room = target.l2Bytes / 2, stepBytes = getInnerBytes(input);
  int64_t steps = input.strides[sum] ? getAssumedExtent(shape, sum) : 1;
  double numRows = plan.rowLoop ? getAssumedExtent(shape, *plan.rowLoop) : 1;
  for (const Level &level : plan.inner)
    numRows *= getAssumedExtent(shape, level.loop);
  // With many rows, the speed of packing matters less than a second pass.
  int64_t least = input.strides[plan.laneLoop] == 1 && numRows < kManyRows
                      ? kRunBytes / input.elementBytes
                      : 1;
  // Another input that takes a new line at each step must serve more panels.
  if (llvm::any_of(shape.inputs, [&](const Operand &other) {
        return &other != &input &&
               other.strides[sum] * other.elementBytes >= kRunBytes;
      }))
    least = 4 * kRunBytes / input.elementBytes;
  // Each pass over a result that takes single elements costs more than either.
  if (shape.results.front().strides[plan.laneLoop] != 1)
    least = 1;
  int64_t columns = std::max({room / stepBytes / steps, least, plan.lanes});
  addBlock(plan.laneLoop, columns, plan.lanes);
  columns =
      std::clamp(getAssumedExtent(shape, plan.laneLoop), plan.lanes, columns);
  int64_t depth = std::max<int64_t>(room / stepBytes / columns, 1);
  if (input.strides[sum])
    addBlock(sum, depth, 1);

  // A panel that fits L1 serves all rows, if those are few.
  int64_t panelBytes = std::min(depth, steps) * stepBytes * plan.lanes;
  addRows(plan.inner);
  bool staysInL1 = panelBytes <= target.l1Bytes / 2 &&
                   numRows * panelBytes / plan.lanes <= target.l1Bytes / 2.0;
  plan.inner.insert(staysInL1 ? plan.inner.begin() : plan.inner.end(), lanes);
}

void Nester::nestPlainly() {
  SmallVectorImpl<Level> &levels = plan.outer;
  for (unsigned loop : parallel)
    levels.push_back({Level::Block, loop, 1});
  if (shape.isReduction[plan.laneLoop])
    return addRows(levels);
  if (reductions.empty()) {
    // A transpose reads along its rows.
    levels.push_back(lanes);
    return addRows(levels);
  }
  // A matrix that is read once streams by in whole rows, a few at a time.
  unsigned sum = reductions.front();
  bool streams =
      isShorter(plan.lanes, plan.laneLoop) &&
      llvm::any_of(shape.inputs, [&](const Operand &input) {
        return input.strides[plan.laneLoop] == 1 &&
               input.strides[sum] > plan.lanes &&
               (!plan.rowLoop || input.strides[*plan.rowLoop] == 0) &&
               double(input.strides[sum]) * getAssumedExtent(shape, sum) *
                       input.elementBytes >
                   target.l2Bytes;
      });
  if (streams)
    addBlock(sum, plan.rows > 2 ? 2 * kNumStreams : kNumStreams, 1);
  size_t position = levels.size();
  addRows(levels);
  levels.insert(streams ? levels.begin() + position : levels.end(), lanes);
}

void Nester::addSums() {
  for (unsigned loop : reductions)
    plan.sums.push_back({Level::Block, loop, 1});
  if (shape.isReduction[plan.laneLoop])
    plan.sums.push_back(lanes);
}

/// Threads take the first level with several steps, or chunks of those.
void Nester::addThreads() {
  double points = 1;
  for (unsigned loop : llvm::seq(shape.extents.size()))
    points *= getAssumedExtent(shape, loop);
  if (!shape.isForThreads || points < kWorthThreads)
    return;
  for (SmallVectorImpl<Level> *levels : {&plan.outer, &plan.inner}) {
    for (Level &level : *levels) {
      if (shape.isReduction[level.loop] || !isShorter(level.step, level.loop))
        continue;
      if (level.kind == Level::Block) {
        level.isParallel = true;
        return;
      }
      int64_t steps = llvm::divideCeilSigned(
          getAssumedExtent(shape, level.loop), level.step);
      int64_t size =
          level.step *
          getEvenSize(steps, llvm::divideCeilSigned(steps, kNumChunks));
      if (level.kind == Level::Lanes)
        size = llvm::alignTo(std::max(size, 2 * kRunBytes / shape.elementBytes),
                             level.step);
      if (isShorter(size, level.loop)) {
        levels->insert(levels->begin(), Level{Level::Block, level.loop, size,
                                              /*isParallel=*/true});
        return;
      }
    }
  }
}

std::optional<KernelPlan> reshape::planKernel(const KernelShape &shape,
                                              const CPUTarget &target) {
  std::optional<KernelPlan> plan = chooseRegisterTile(shape, target);
  if (!plan)
    return std::nullopt;
  Nester nester(shape, target, *plan);
  if (plan->packed)
    nester.nestAroundPanels();
  else
    nester.nestPlainly();
  nester.addSums();
  nester.addThreads();
  return plan;
}

bool KernelPlan::isOnePass(ArrayRef<bool> isReduction) const {
  return llvm::none_of(
      outer, [&](const Level &level) { return isReduction[level.loop]; });
}

std::optional<SingleRowPlan> reshape::planSingleRow(KernelShape shape,
                                                    const CPUTarget &target,
                                                    const KernelPlan &plan) {
  assert(plan.packed && "only packing needs several rows to pay");
  SmallVector<unsigned, 2> loops;
  for (auto [loop, extent] : llvm::enumerate(shape.extents)) {
    if (ShapedType::isDynamic(extent) && !shape.isReduction[loop] &&
        shape.inputs[*plan.packed].strides[loop] == 0) {
      loops.push_back(loop);
      extent = 1;
    }
  }
  std::optional<KernelPlan> single =
      loops.empty() ? std::nullopt : planKernel(shape, target);
  if (!single || single->packed)
    return std::nullopt;
  return SingleRowPlan{loops, *single};
}

KernelPlan reshape::planPacking(const KernelShape &shape,
                                const CPUTarget &target, unsigned laneLoop,
                                int64_t width) {
  KernelPlan plan = *chooseRegisterTile(shape, target, laneLoop);
  if (!plan.rowLoop && shape.numOps <= 1 && shape.inputs.size() == 1 &&
      shape.inputs.front().strides[laneLoop] == 1)
    plan.lanes = width;
  plan.lanes = std::min(plan.lanes, width);
  plan.rows = std::min(plan.rows, plan.lanes);
  Nester(shape, target, plan).nestPlainly();
  return plan;
}
