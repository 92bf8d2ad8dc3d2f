//===- OpPlan.cpp - New loops and shapes for one op -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/OpPlan.h"

using namespace mlir;
using namespace mlir::reshape;

bool OpPlan::changes(const LoopSpace &space) const {
  for (auto [port, shape] : llvm::zip_equal(space.ports, shapes))
    if (port.shape != shape)
      return true;
  return false;
}

void OpPlan::dropDims(unsigned port, function_ref<bool(unsigned)> shouldDrop) {
  DimList &dims = regrouping.ports[port];
  for (unsigned dim = dims.size(); dim--;) {
    if (!shouldDrop(dim))
      continue;
    dims.erase(dims.begin() + dim);
    shapes[port].erase(shapes[port].begin() + dim);
  }
}

void OpPlan::renumberLoops(ArrayRef<int> numbers) {
  regrouping.numLoops = llvm::count_if(numbers, [](int n) { return n >= 0; });
  SmallVector<SizedLoop, 4> renumbered(regrouping.numLoops);
  for (auto [loop, number] : llvm::zip_equal(loops, numbers))
    if (number >= 0)
      renumbered[number] = std::move(loop);
  loops = std::move(renumbered);

  for (Regrouping::Group &group : regrouping.groups) {
    llvm::erase_if(group.to, [&](unsigned loop) { return numbers[loop] < 0; });
    for (unsigned &loop : group.to)
      loop = numbers[loop];
  }
  for (unsigned port = 0; port < shapes.size(); ++port) {
    DimList &dims = regrouping.ports[port];
    dropDims(port, [&](unsigned dim) {
      return dims[dim] >= 0 && numbers[dims[dim]] < 0;
    });
    for (int &loop : dims)
      if (loop >= 0)
        loop = numbers[loop];
  }
}

/// Converts `value` from steps of the resized loop that leads `group` to steps
/// of the loop that leads its new loops.
static Extent rescale(const LoopSpace &space, const LoopGroup &group,
                      Extent value) {
  return (value * space.getExtent(ArrayRef(group.loops).drop_front()))
      .divideBy(getProduct(ArrayRef(group.sizes).drop_front()))
      .value_or(Extent::getInvalid());
}

static void appendLoops(const LoopSpace &space, const LoopGroup &group,
                        OpPlan &plan) {
  const SizedLoop &first = space.loops[group.loops.front()];
  Regrouping::Group &entry = plan.regrouping.groups.emplace_back();
  entry.from = group.loops;
  for (Extent size : group.sizes) {
    entry.to.push_back(plan.loops.size());
    SizedLoop &loop = plan.loops.emplace_back();
    loop.extent = size;
    loop.kind =
        first.kind == LoopKind::Resized ? LoopKind::Parallel : first.kind;
  }
  plan.loops.back().scale = space.loops[group.loops.back()].scale;
  plan.loops.back().phase = space.loops[group.loops.back()].phase;
  if (first.isUniform())
    return;
  SizedLoop &outermost = plan.loops[entry.to.front()];
  outermost.kind = first.kind;
  outermost.extent = rescale(space, group, first.extent);
  for (Extent offset : first.offsets)
    outermost.offsets.push_back(rescale(space, group, offset));
}

OpPlan reshape::regroup(const LoopSpace &space, ArrayRef<LoopGroup> groups) {
  OpPlan plan;
  // A group takes the place of its smallest loop, which keeps reductions in
  // order.
  SmallVector<LoopGroup> ordered;
  SmallVector<int> groupOfLoop(space.loops.size(), -1);
  for (unsigned loop = 0; loop < space.loops.size(); ++loop) {
    if (groupOfLoop[loop] >= 0)
      continue;
    const LoopGroup *group = llvm::find_if(groups, [&](const LoopGroup &g) {
      return llvm::is_contained(g.loops, loop);
    });
    ordered.push_back(group == groups.end()
                          ? LoopGroup{{loop}, {space.loops[loop].extent}}
                          : *group);
    for (unsigned member : ordered.back().loops)
      groupOfLoop[member] = static_cast<int>(ordered.size()) - 1;
    appendLoops(space, ordered.back(), plan);
  }
  plan.regrouping.numLoops = plan.loops.size();

  for (const SizedPort &port : space.ports) {
    DimList &dims = plan.regrouping.ports.emplace_back();
    Shape &shape = plan.shapes.emplace_back();
    auto &opaqueDims = plan.regrouping.opaqueDims.emplace_back();
    for (auto [dim, loop, extent] : llvm::enumerate(port.dims, port.shape)) {
      if (loop == kOpaqueDim)
        opaqueDims.push_back(dim);
      if (loop < 0) {
        dims.push_back(loop);
        shape.push_back(extent);
        continue;
      }
      const LoopGroup &group = ordered[groupOfLoop[loop]];
      unsigned leader = *llvm::find_if(group.loops, [&](unsigned member) {
        return llvm::is_contained(port.dims, static_cast<int>(member));
      });
      if (static_cast<int>(leader) != loop)
        continue;
      for (unsigned newLoop : plan.regrouping.groups[groupOfLoop[loop]].to) {
        dims.push_back(static_cast<int>(newLoop));
        const SizedLoop &info = plan.loops[newLoop];
        Extent own = extent.divideExactly(space.getScale(port, loop));
        Extent steps = info.isUniform()
                           ? info.extent
                           : rescale(space, group,
                                     leader == group.loops.front() ? own : 1);
        shape.push_back(steps * (port.isScaled ? info.scale : 1));
      }
    }
  }
  return plan;
}

std::optional<unsigned> reshape::getRequiredUnitLoop(const LoopSpace &space,
                                                     bool allowGeneric) {
  // A contraction needs a reduction, and MLIR cannot verify a 0-d transpose.
  bool needsReduction =
      space.unitDims == UnitDimPolicy::Paired && !allowGeneric;
  if (!needsReduction && space.unitDims != UnitDimPolicy::Permuted)
    return std::nullopt;
  std::optional<unsigned> required;
  for (auto [index, loop] : llvm::enumerate(space.loops)) {
    if (needsReduction && loop.kind != LoopKind::Reduction)
      continue;
    if (!loop.isUnit())
      return std::nullopt;
    required = index;
  }
  return required;
}

void reshape::dropUnitLoops(OpPlan &plan, ArrayRef<unsigned> loops) {
  SmallVector<int> numbers;
  int next = 0;
  for (unsigned loop = 0; loop < plan.loops.size(); ++loop)
    numbers.push_back(llvm::is_contained(loops, loop) ? -1 : next++);
  plan.renumberLoops(numbers);
}

void reshape::dropAllUnitDims(const LoopSpace &space, OpPlan &plan,
                              bool allowGeneric) {
  std::optional<unsigned> required = getRequiredUnitLoop(space, allowGeneric);
  if (required)
    required = plan.regrouping.getNewLoop(*required);
  LoopList units;
  for (auto [index, loop] : llvm::enumerate(plan.loops))
    if (loop.isUnit() && index != required)
      units.push_back(index);
  dropUnitLoops(plan, units);

  for (unsigned port = 0; port < plan.shapes.size(); ++port) {
    plan.dropDims(port, [&](unsigned dim) {
      int loop = plan.regrouping.ports[port][dim];
      return loop == kUnitDim ||
             (loop >= 0 && space.ports[port].mayOmitUnitDims &&
              plan.shapes[port][dim].isUnit());
    });
  }
}
