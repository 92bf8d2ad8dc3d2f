//===- Skeleton.cpp - An op's loops as axes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Skeleton.h"

using namespace mlir;
using namespace mlir::reshape;

/// The length of the longest prefix of `run` that `policy` lets merge.
static size_t getMergedLength(const LoopSpace &space, ArrayRef<unsigned> run,
                              MergePolicy policy) {
  bool isDynamic = false, isIndexed = false;
  for (auto [length, index] : llvm::enumerate(run)) {
    const SizedLoop &loop = space.loops[index];
    isIndexed |= loop.isIndexed;
    if (length &&
        ((policy.keepsIndexedLoops && isIndexed) ||
         (policy.keepsResizedLoops && !space.loops[run.front()].isUniform()) ||
         (policy.keepsDynamicLoops && isDynamic && !loop.extent.isStatic())))
      return length;
    isDynamic |= !loop.extent.isStatic();
  }
  return run.size();
}

static bool hasOneAxis(const LoopSpace &space, ArrayRef<unsigned> run) {
  return space.loops[run.front()].isUniform() &&
         space.loops[run.back()].scale == 1;
}

void Skeleton::addRun(const LoopSpace &space, ArrayRef<unsigned> loops) {
  Run &run = runs.emplace_back();
  run.loops.assign(loops.begin(), loops.end());
  if (!hasOneAxis(space, loops))
    return;
  run.mainAxis = axes.size();
  run.axes = {run.mainAxis};
  axes.push_back(
      {space.getExtent(loops), static_cast<unsigned>(runs.size()) - 1, false});
}

void Skeleton::addPort(const LoopSpace &space, const SizedPort &port) {
  SmallVector<unsigned, 4> &portAxes = ports.emplace_back();
  for (auto [dim, extent] : llvm::zip_equal(port.dims, port.shape)) {
    if (dim == kOpaqueDim && !extent.isUnit()) {
      portAxes.push_back(axes.size());
      axes.push_back({extent, kNone, true});
    }
    // A run appears at the first of its loops that the port has.
    unsigned loop = dim;
    Run *run = llvm::find_if(runs, [&](const Run &run) {
      return run.loops.front() == loop ||
             (run.loops.size() > 1 && run.loops[1] == loop &&
              !llvm::is_contained(port.dims, static_cast<int>(run.loops[0])));
    });
    if (dim < 0 || run == runs.end())
      continue;
    const SizedLoop &first = space.loops[run->loops.front()];
    if (hasOneAxis(space, run->loops)) {
      portAxes.push_back(run->mainAxis);
      continue;
    }
    int64_t scale = space.getScale(port, run->loops.back());
    Extent merged = (run->loops.front() == loop ? extent : 1) *
                    space.getExtent(ArrayRef(run->loops).drop_front()) *
                    (run->loops.size() > 1 ? scale : 1);
    if (merged.isUnit())
      continue;
    if (space.loops[run->loops.back()].scale > 1
            ? port.isScaled
            : first.kind == LoopKind::Resized && !port.mayOmitUnitDims)
      run->mainAxis = axes.size();
    run->axes.push_back(axes.size());
    portAxes.push_back(axes.size());
    axes.push_back({merged, static_cast<unsigned>(run - runs.begin()),
                    first.kind == LoopKind::Frozen, scale});
  }
}

Skeleton::Skeleton(const LoopSpace &space, MergePolicy policy) {
  for (const LoopList &run : findMergeableRuns(space, UnitLoops::Ignore)) {
    for (ArrayRef<unsigned> rest = run; !rest.empty();) {
      size_t length = getMergedLength(space, rest, policy);
      addRun(space, rest.take_front(length));
      rest = rest.drop_front(length);
    }
  }
  for (const SizedPort &port : space.ports)
    addPort(space, port);
}
