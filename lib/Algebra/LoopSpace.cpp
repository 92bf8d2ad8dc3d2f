//===- LoopSpace.cpp - Which loops can merge and split --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/LoopSpace.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape;
using llvm::formatv;

Extent SizedPort::getExtent(unsigned loop) const {
  const int *dim = llvm::find(dims, static_cast<int>(loop));
  return dim == dims.end() ? Extent(1) : shape[dim - dims.begin()];
}

std::string SizedPort::getName() const {
  return operand ? formatv("operand #{0}", *operand)
                 : formatv("result #{0}", result.value_or(0)).str();
}

Extent LoopSpace::getExtent(ArrayRef<unsigned> group) const {
  Extent product;
  for (unsigned loop : group)
    product *= loops[loop].extent;
  return product;
}

Extent LoopSpace::getSteps(const SizedPort &port, unsigned loop) const {
  Extent extent = port.getExtent(loop);
  return extent.divideBy(getScale(port, loop)).value_or(extent);
}

Extent LoopSpace::getGrain(unsigned loop) const {
  Extent grain = 0;
  for (const SizedPort &port : ports)
    grain = getCommonDivisor(grain, getSteps(port, loop));
  for (Extent offset : loops[loop].offsets)
    grain = getCommonDivisor(grain, offset);
  return loops[loop].keepsSymbols ? grain.getCoefficient() : grain;
}

bool reshape::isContiguous(ArrayRef<Extent> shape, ArrayRef<int64_t> strides,
                           unsigned first, unsigned last) {
  if (strides.empty())
    return true;
  std::optional<Extent> expected;
  for (unsigned dim : llvm::reverse(llvm::seq_inclusive(first, last))) {
    if (shape[dim].isUnit())
      continue;
    Extent stride = ShapedType::isDynamic(strides[dim]) ? Extent::getInvalid()
                                                        : Extent(strides[dim]);
    if (expected && (!stride.isValid() || stride != *expected))
      return false;
    expected = stride * shape[dim];
  }
  return true;
}

namespace {
/// What keeps two loops apart. Its text is only built for diagnostics.
struct MergeObstacle {
  enum Kind : uint8_t {
    Frozen,
    Resized,
    Scaled,
    Mixed,
    Order,
    Missing,
    Apart
  } kind;
  unsigned loop;
  const SizedPort *port = nullptr;
};
} // namespace

static bool isIgnored(const LoopSpace &space, int loop, UnitLoops units) {
  return units == UnitLoops::Ignore &&
         (loop == kUnitDim || (loop >= 0 && space.loops[loop].isUnit()));
}

/// The loop of the first dim after `dim` that counts.
static int getNextLoop(const LoopSpace &space, const SizedPort &port,
                       size_t dim, UnitLoops units) {
  for (int loop : ArrayRef(port.dims).drop_front(dim + 1))
    if (!isIgnored(space, loop, units))
      return loop;
  return kOpaqueDim;
}

/// Whether `inner` is the next loop after `outer` whose order matters.
static bool isNextInOrder(const LoopSpace &space, unsigned outer,
                          unsigned inner, UnitLoops units) {
  return outer < inner &&
         llvm::none_of(
             llvm::seq(outer + 1, inner),
             [&](unsigned loop) {
               LoopKind kind = space.loops[loop].kind;
               return (kind == LoopKind::Reduction ||
                       kind == LoopKind::Frozen) &&
                      !isIgnored(space, static_cast<int>(loop), units);
             });
}

static std::optional<MergeObstacle> findObstacle(const LoopSpace &space,
                                                 unsigned outer, unsigned inner,
                                                 UnitLoops units) {
  LoopKind outerKind = space.loops[outer].kind;
  LoopKind innerKind = space.loops[inner].kind;
  if (outerKind == LoopKind::Frozen || innerKind == LoopKind::Frozen)
    return {
        {MergeObstacle::Frozen, outerKind == LoopKind::Frozen ? outer : inner}};
  if (innerKind == LoopKind::Resized)
    return {{MergeObstacle::Resized, inner}};
  if (space.loops[outer].scale > 1)
    return {{MergeObstacle::Scaled, outer}};
  if ((outerKind == LoopKind::Reduction) != (innerKind == LoopKind::Reduction))
    return {{MergeObstacle::Mixed,
             outerKind == LoopKind::Reduction ? outer : inner}};

  for (const SizedPort &port : space.ports) {
    auto numOuter = llvm::count(port.dims, static_cast<int>(outer));
    auto numInner = llvm::count(port.dims, static_cast<int>(inner));
    if (!numOuter && outerKind == LoopKind::Resized && port.mayOmitUnitDims)
      continue;
    if (!numOuter != !numInner)
      return {{MergeObstacle::Missing, numOuter ? outer : inner, &port}};
    if (numOuter != numInner)
      return {{MergeObstacle::Apart, outer, &port}};
    for (auto [dim, loop] : llvm::enumerate(port.dims))
      if (loop == static_cast<int>(outer) &&
          getNextLoop(space, port, dim, units) != static_cast<int>(inner))
        return {{MergeObstacle::Apart, outer, &port}};
  }
  if (outerKind == LoopKind::Reduction &&
      !isNextInOrder(space, outer, inner, units))
    return {{MergeObstacle::Order, outer}};
  return std::nullopt;
}

/// A memref in which the dims from loop `first` to loop `last` may have gaps.
static const SizedPort *findGap(const LoopSpace &space, unsigned first,
                                unsigned last) {
  for (const SizedPort &port : space.ports) {
    if (port.strides.empty())
      continue;
    unsigned start = 0;
    for (auto [dim, loop] : llvm::enumerate(port.dims)) {
      if (loop == static_cast<int>(first))
        start = dim;
      if (loop == static_cast<int>(last) &&
          !isContiguous(port.shape, port.strides, start, dim))
        return &port;
    }
  }
  return nullptr;
}

static std::string describe(const LoopSpace &space, MergeObstacle obstacle,
                            unsigned outer, unsigned inner) {
  unsigned loop = obstacle.loop, other = loop == outer ? inner : outer;
  switch (obstacle.kind) {
  case MergeObstacle::Frozen:
    return formatv("loop {0} cannot change because {1}", loop,
                   space.loops[loop].reason);
  case MergeObstacle::Resized:
    return formatv("loop {0} is sliced, padded or concatenated, so it must be "
                   "the outermost loop of its group",
                   loop);
  case MergeObstacle::Scaled:
    return formatv("loop {0} is strided or tiled, so it must be the innermost "
                   "loop of its group",
                   loop);
  case MergeObstacle::Mixed:
    return formatv("loop {0} is a reduction but loop {1} is parallel", loop,
                   other);
  case MergeObstacle::Order:
    return "they are not adjacent and in order among the reduction loops, so "
           "the order of the reduction would change";
  case MergeObstacle::Missing:
    return formatv("{0} is indexed by loop {1} but not by loop {2}",
                   obstacle.port->getName(), loop, other);
  case MergeObstacle::Apart:
    return formatv("in {0}, loop {1} does not directly follow loop {2}",
                   obstacle.port->getName(), inner, outer);
  }
  llvm_unreachable("unknown obstacle");
}

std::optional<std::string> reshape::whyNotMerge(const LoopSpace &space,
                                                ArrayRef<unsigned> group,
                                                UnitLoops units) {
  for (unsigned i = 1; i < group.size(); ++i) {
    unsigned outer = group[i - 1], inner = group[i];
    std::string cause;
    if (auto obstacle = findObstacle(space, outer, inner, units))
      cause = describe(space, *obstacle, outer, inner);
    else if (const SizedPort *port = findGap(space, group.front(), inner))
      cause = "their dims are not provably contiguous in " + port->getName();
    else
      continue;
    return formatv("cannot merge loops {0} and {1}: {2}", outer, inner, cause);
  }
  return std::nullopt;
}

std::optional<std::string> reshape::whyNotSplit(const LoopSpace &space,
                                                unsigned loop,
                                                ArrayRef<Extent> sizes) {
  const SizedLoop &info = space.loops[loop];
  if (sizes.size() > 1 && (info.kind == LoopKind::Frozen || info.staysWhole))
    return formatv("cannot split loop {0}: it cannot change because {1}", loop,
                   info.reason);
  if (info.kind != LoopKind::Resized)
    return std::nullopt;
  Extent cut = getProduct(sizes.drop_front());
  auto refuse = [&](const std::string &what, Extent value) -> std::string {
    return formatv("cannot split loop {0}: {1} is {2}, which {3} does not "
                   "provably divide",
                   loop, what, value.str(), cut.str());
  };
  for (Extent offset : info.offsets)
    if (!offset.isMultipleOf(cut))
      return refuse("its offset or padding", offset);
  for (const SizedPort &port : space.ports)
    if (Extent steps = space.getSteps(port, loop); !steps.isMultipleOf(cut))
      return refuse("its extent in " + port.getName(), steps);
  return std::nullopt;
}

SmallVector<LoopList> reshape::findMergeableRuns(const LoopSpace &space,
                                                 UnitLoops units) {
  int numLoops = static_cast<int>(space.loops.size());
  SmallVector<int> next(numLoops, kOpaqueDim);
  SmallVector<bool> isTried(numLoops), isInner(numLoops);
  for (const SizedPort &port : space.ports) {
    for (auto [dim, loop] : llvm::enumerate(port.dims)) {
      if (loop < 0 || isTried[loop] || isIgnored(space, loop, units))
        continue;
      isTried[loop] = true;
      int inner = getNextLoop(space, port, dim, units);
      if (inner < 0 || inner == loop || findObstacle(space, loop, inner, units))
        continue;
      next[loop] = inner;
      isInner[inner] = true;
    }
  }

  SmallVector<LoopList> runs;
  for (int head = 0; head < numLoops; ++head) {
    if (isInner[head] || isIgnored(space, head, units))
      continue;
    for (int loop = head; loop >= 0; loop = next[loop]) {
      if (loop == head || findGap(space, runs.back().front(), loop))
        runs.emplace_back();
      runs.back().push_back(loop);
    }
  }
  llvm::sort(runs, [](const LoopList &lhs, const LoopList &rhs) {
    return *llvm::min_element(lhs) < *llvm::min_element(rhs);
  });
  return runs;
}
