//===- RegisterChoice.cpp - Choose the register tile ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each candidate gets an estimate in cycles, for a core that starts two vector
// ops and two loads in each, and waits four for a sum. One step of a matmul
// with 6 rows of 4 vectors takes 24 multiply-adds and 10 loads, and so keeps
// the arithmetic busy. With 1 row of 1 vector it would mostly wait.

#include "CPU/RegisterChoice.h"

#include "Tiling/TileChoice.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::reshape;

using Operand = KernelShape::Operand;

static constexpr double kLatency = 4;
/// Loads for one element that is put into a vector, or taken out, by itself.
static constexpr double kLoadsPerLane = 3;
/// Loads for a vector of every second element, with its mask and shuffle.
static constexpr double kLoadsPerPair = 4;
/// Each row takes a general register for its address.
static constexpr int64_t kMaxRows = 12;
/// A longer body keeps the core busy by itself, and needs the registers.
static constexpr int64_t kShortBody = 6;

int64_t reshape::getAssumedExtent(const KernelShape &shape, unsigned loop) {
  int64_t extent = shape.extents[loop];
  return ShapedType::isDynamic(extent) ? kAssumedExtent : extent;
}

namespace {
class Estimator {
public:
  Estimator(const KernelShape &shape, const CPUTarget &target)
      : shape(shape), target(target),
        width(std::max<int64_t>(
            target.vectorBytes / llvm::PowerOf2Ceil(shape.elementBytes), 2)) {
    for (unsigned loop : llvm::seq(shape.extents.size())) {
      (shape.isReduction[loop] ? depth : area) *= getAssumedExtent(shape, loop);
      if (shape.extents[loop] != 1)
        loops.push_back(loop);
    }
  }

  bool mayFillLanes(unsigned loop) const {
    auto isInnerSum = [&](unsigned other) {
      return other > loop && shape.isReduction[other];
    };
    return !shape.isReduction[loop] || shape.sumOrder == SumOrder::Any ||
           (shape.sumOrder == SumOrder::TermsAhead &&
            llvm::none_of(loops, isInnerSum));
  }
  double getScalarCycles() const;
  void forEachCandidate(unsigned laneLoop,
                        function_ref<void(const KernelPlan &)> visit) const;
  double getCycles(const KernelPlan &plan) const;

  SmallVector<unsigned, 6> loops;

private:
  int64_t getVectors(int64_t count) const {
    return llvm::divideCeil(llvm::PowerOf2Ceil(count), width);
  }
  double getElements(const Operand &operand) const;
  double getStepCycles(const KernelPlan &plan, int64_t rows,
                       int64_t count) const;
  double getRowCycles(const KernelPlan &plan, int64_t rows) const;
  void addRows(KernelPlan plan,
               function_ref<void(const KernelPlan &)> visit) const;

  const KernelShape &shape;
  const CPUTarget &target;
  /// The elements in one register.
  int64_t width;
  /// The points of the reductions, and of the parallel loops.
  double depth = 1, area = 1;
};
} // namespace

double Estimator::getScalarCycles() const {
  double accesses = shape.results.size();
  // The innermost loop may take a new line of an input at each step.
  for (const Operand &input : shape.inputs)
    accesses += !loops.empty() && input.strides[loops.back()] >= width
                    ? 2 * kLoadsPerLane
                    : 1;
  return area * depth *
         std::max({shape.numOps / 2.0, accesses / 2, depth > 1 ? kLatency : 1});
}

double Estimator::getElements(const Operand &operand) const {
  double elements = 1;
  for (unsigned loop : loops)
    if (operand.strides[loop] != 0)
      elements *= getAssumedExtent(shape, loop);
  return elements;
}

/// For one run of the body on a tile.
double Estimator::getStepCycles(const KernelPlan &plan, int64_t rows,
                                int64_t count) const {
  double vectors = getVectors(count), loads = 0, slowdown = 1;
  for (auto [number, input] : llvm::enumerate(shape.inputs)) {
    int64_t down = plan.rowLoop ? input.strides[*plan.rowLoop] : 0,
            across = plan.packed == number ? 1 : input.strides[plan.laneLoop];
    double reads = down ? rows : 1;
    if (across == 0)
      loads += llvm::count(input.strides, 0) == int64_t(input.strides.size())
                   ? 0
                   : reads;
    else if (across == 1)
      loads += reads * vectors;
    else if (across == 2)
      loads += reads * vectors * kLoadsPerPair;
    else if (down == 1 && depth == 1)
      loads += width * (1 + llvm::Log2_64(width));
    else
      loads += reads * count * kLoadsPerLane;
    // Rows that lie far apart, and off the lines, evict each other.
    if (across == 1 && down == 0 && depth > 1 && plan.packed != number &&
        getElements(input) * input.elementBytes > target.l1Bytes / 4.0)
      slowdown = 1.3;
  }
  double busiest = std::max(
      {shape.numOps * rows * vectors / 2, loads / 2, depth > 1 ? kLatency : 0});
  if (shape.isReduction[plan.laneLoop] && shape.sumOrder != SumOrder::Any)
    busiest = std::max(busiest,
                       count * std::max<double>(kLatency * 0.75, rows * 1.5));
  return slowdown * busiest + loads / 8 + 0.5;
}

/// For `rows` rows with all their lanes and sums.
double Estimator::getRowCycles(const KernelPlan &plan, int64_t rows) const {
  int64_t extent = getAssumedExtent(shape, plan.laneLoop);
  bool sumsLanes = shape.isReduction[plan.laneLoop];
  auto getTileCycles = [&](int64_t count) {
    double cycles =
        getStepCycles(plan, rows, count) * (sumsLanes ? depth / extent : depth);
    for (const Operand &result :
         sumsLanes ? ArrayRef<Operand>() : shape.results)
      cycles +=
          rows * (result.strides[plan.laneLoop] == 1 ? getVectors(count)
                                                     : count * kLoadsPerLane);
    return cycles;
  };
  int64_t whole = extent / plan.lanes, rest = extent % plan.lanes;
  return whole * getTileCycles(plan.lanes) + (rest ? getTileCycles(rest) : 0) +
         (sumsLanes ? rows * (2 * kLatency + getVectors(plan.lanes)) : 0);
}

double Estimator::getCycles(const KernelPlan &plan) const {
  int64_t height = plan.rowLoop ? getAssumedExtent(shape, *plan.rowLoop) : 1;
  int64_t whole = height / plan.rows, rest = height % plan.rows;
  double repeats = area / height;
  if (!shape.isReduction[plan.laneLoop])
    repeats /= getAssumedExtent(shape, plan.laneLoop);
  double cycles = repeats * (whole * getRowCycles(plan, plan.rows) +
                             (rest ? getRowCycles(plan, rest) : 0));
  if (!plan.packed)
    return cycles;
  const Operand &input = shape.inputs[*plan.packed];
  // Packing merges the sums that are one run of memory.
  int64_t run = 1;
  for (unsigned loop : llvm::reverse(loops))
    if (input.strides[loop] == run &&
        (run == 1 || (shape.isReduction[loop] && !input.isComputed)))
      run *= getAssumedExtent(shape, loop);
  bool isTransposable = run >= 4;
  double each = input.strides[plan.laneLoop] == 1 ? 4.0 / width
                : isTransposable || input.strides[plan.laneLoop] == 2
                    ? 8.0 / width
                    : kLoadsPerLane / 2;
  // A computed input spares its store and its load.
  if (input.isComputed)
    each -= 4.0 / width;
  return cycles + (input.isConstant ? 0 : each) * getElements(input);
}

void Estimator::addRows(KernelPlan plan,
                        function_ref<void(const KernelPlan &)> visit) const {
  int64_t vectors = getVectors(plan.lanes),
          sums = vectors * shape.results.size();
  int64_t room = shape.numOps > kShortBody ? 4 : target.numRegisters - 2;
  if (sums <= room || vectors == 1)
    visit(plan);
  for (unsigned loop : llvm::reverse(loops)) {
    if (loop == plan.laneLoop || shape.isReduction[loop] ||
        (plan.packed && shape.inputs[*plan.packed].strides[loop] != 0))
      continue;
    plan.rowLoop = loop;
    int64_t extent = getAssumedExtent(shape, loop);
    if (depth == 1) {
      plan.rows = std::min(plan.lanes, extent);
      if (llvm::any_of(shape.inputs, [&](const Operand &input) {
            return input.strides[loop] == 1 && input.strides[plan.laneLoop] > 1;
          }))
        visit(plan);
      continue;
    }
    for (plan.rows = 2;
         plan.rows <= std::min({kMaxRows, extent, (room - vectors) / sums});
         ++plan.rows)
      visit(plan);
  }
}

void Estimator::forEachCandidate(
    unsigned laneLoop, function_ref<void(const KernelPlan &)> visit) const {
  KernelPlan plan;
  plan.laneLoop = laneLoop;
  int64_t widest =
      std::min<int64_t>(llvm::PowerOf2Ceil(getAssumedExtent(shape, laneLoop)),
                        depth == 1 || (shape.isReduction[laneLoop] &&
                                       shape.sumOrder != SumOrder::Any)
                            ? width
                            : 8 * width);
  for (plan.lanes = std::min(width, widest); plan.lanes <= widest;
       plan.lanes *= 2) {
    plan.packed.reset();
    addRows(plan, visit);
    if (depth == 1 || shape.isReduction[laneLoop])
      continue;
    for (auto [number, input] : llvm::enumerate(shape.inputs)) {
      plan.packed = number;
      if (input.strides[laneLoop] != 0)
        addRows(plan, visit);
    }
  }
}

std::optional<KernelPlan>
reshape::chooseRegisterTile(const KernelShape &shape, const CPUTarget &target,
                            std::optional<unsigned> laneLoop) {
  Estimator estimator(shape, target);
  std::optional<KernelPlan> best;
  double least = laneLoop ? std::numeric_limits<double>::infinity()
                          : estimator.getScalarCycles();
  auto consider = [&](const KernelPlan &plan) {
    if (double cycles = estimator.getCycles(plan); cycles < least) {
      least = cycles;
      best = plan;
    }
  };
  if (laneLoop)
    estimator.forEachCandidate(*laneLoop, consider);
  else
    for (unsigned loop : llvm::reverse(estimator.loops))
      if (estimator.mayFillLanes(loop))
        estimator.forEachCandidate(loop, consider);
  return best;
}
