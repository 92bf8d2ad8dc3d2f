//===- UnitDims.cpp - Put unit dims back into a plan ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/UnitDims.h"

#include "llvm/ADT/bit.h"

#include <array>
#include <numeric>

using namespace mlir;
using namespace mlir::reshape;

UnitMask reshape::getUnitMask(ArrayRef<Extent> shape) {
  UnitMask mask = 0;
  for (auto [dim, extent] : llvm::enumerate(shape.take_front(kMaxMaskRank)))
    mask |= static_cast<UnitMask>(extent.isUnit()) << dim;
  return mask;
}

/// The number of unit dims in `mask` that follow exactly `gap` other dims.
static int countUnitsInGap(UnitMask mask, unsigned gap) {
  for (; gap && mask; mask >>= 1)
    gap -= !(mask & 1);
  return llvm::countr_one(mask);
}

bool reshape::hasAllUnitDims(UnitMask mask, UnitMask other) {
  return llvm::all_of(
      llvm::seq<unsigned>(llvm::bit_width(other)), [&](unsigned gap) {
        return countUnitsInGap(mask, gap) >= countUnitsInGap(other, gap);
      });
}

static unsigned addUnitLoop(OpPlan &plan) {
  unsigned loop = plan.regrouping.numLoops++;
  plan.loops.emplace_back();
  plan.regrouping.groups.push_back({{}, {loop}});
  return loop;
}

//===----------------------------------------------------------------------===//
// Ports that list the loops in one order
//===----------------------------------------------------------------------===//

namespace {
/// Fits unit dims for `UnitDimPolicy::Shared`.
class SharedFitter {
public:
  SharedFitter(const LoopSpace &space, OpPlan &plan)
      : space(space), plan(plan),
        order(llvm::to_vector(llvm::seq<int>(plan.loops.size()))) {}

  /// Adds loops to the order until `port` has room for `mask`.
  void makeRoom(unsigned port, UnitMask mask) {
    unsigned gap = 0;
    int missing = countUnitsInGap(mask, gap);
    for (unsigned i = 0;; ++i) {
      bool isEnd = i == order.size();
      if (!isEnd && !isCore(port, order[i])) {
        missing -= canBeUnit(port, order[i]);
        continue;
      }
      for (; missing > 0; --missing, ++i)
        order.insert(order.begin() + i, static_cast<int>(addUnitLoop(plan)));
      if (isEnd)
        return;
      missing = countUnitsInGap(mask, ++gap);
    }
  }

  void fillPort(unsigned port, UnitMask mask) {
    DimList dims;
    Shape shape;
    for (int loop : order) {
      bool isWanted = !space.ports[port].mayOmitUnitDims ||
                      (dims.size() < kMaxMaskRank && (mask >> dims.size() & 1));
      if (!isCore(port, loop) && !(isWanted && canBeUnit(port, loop)))
        continue;
      dims.push_back(loop);
      shape.push_back(getExtent(port, loop));
    }
    plan.regrouping.ports[port] = std::move(dims);
    plan.shapes[port] = std::move(shape);
  }

  void renumberLoops() {
    SmallVector<int> numbers(order.size());
    for (auto [position, loop] : llvm::enumerate(order))
      numbers[loop] = static_cast<int>(position);
    plan.renumberLoops(numbers);
  }

private:
  Extent getExtent(unsigned port, int loop) const {
    const DimList &dims = plan.regrouping.ports[port];
    const int *dim = llvm::find(dims, loop);
    return dim == dims.end() ? Extent(1)
                             : plan.shapes[port][dim - dims.begin()];
  }
  bool isCore(unsigned port, int loop) const {
    return !getExtent(port, loop).isUnit();
  }
  /// A loop that a port lacks may be a broadcast rather than a unit dim.
  bool canBeUnit(unsigned port, int loop) const {
    const SizedLoop &info = plan.loops[loop];
    return !isCore(port, loop) &&
           (info.isUnit() || !info.isUniform() || info.scale > 1);
  }

  const LoopSpace &space;
  OpPlan &plan;
  SmallVector<int> order;
};
} // namespace

static void fitShared(const LoopSpace &space, OpPlan &plan,
                      MaskRequests masks) {
  SharedFitter fitter(space, plan);
  // The ports that may omit unit dims, such as the inits of a reduce, all omit
  // the same ones.
  UnitMask omittingMask = 0;
  // A port with more other dims says more exactly where a unit dim belongs.
  auto ports = llvm::to_vector(llvm::seq<unsigned>(masks.size()));
  auto getTurn = [&](unsigned port) {
    return std::tuple(
        space.ports[port].mayOmitUnitDims,
        -llvm::count_if(plan.shapes[port],
                        [](Extent extent) { return !extent.isUnit(); }),
        port);
  };
  llvm::sort(ports, [&](unsigned lhs, unsigned rhs) {
    return getTurn(lhs) < getTurn(rhs);
  });
  for (unsigned port : ports) {
    if (!masks[port])
      continue;
    fitter.makeRoom(port, *masks[port]);
    omittingMask = space.ports[port].mayOmitUnitDims ? *masks[port] : 0;
  }
  for (unsigned port = 0; port < masks.size(); ++port)
    fitter.fillPort(port, omittingMask);
  fitter.renumberLoops();
}

//===----------------------------------------------------------------------===//
// Ports that order their loops freely
//===----------------------------------------------------------------------===//

/// Inserts the unit dims that `mask` has and `port` lacks, as `kUnitDim`.
static void insertUnitDims(OpPlan &plan, unsigned port, UnitMask mask) {
  DimList &dims = plan.regrouping.ports[port];
  Shape &shape = plan.shapes[port];
  for (unsigned dim = 0; mask && dim <= dims.size(); ++dim, mask >>= 1) {
    if (!(mask & 1) || (dim < dims.size() && shape[dim].isUnit()))
      continue;
    dims.insert(dims.begin() + dim, kUnitDim);
    shape.insert(shape.begin() + dim, 1);
  }
}

static int countLooseDims(const OpPlan &plan, unsigned port) {
  return static_cast<int>(llvm::count(plan.regrouping.ports[port], kUnitDim));
}

static void prependLooseDims(OpPlan &plan, unsigned port, int count) {
  DimList &dims = plan.regrouping.ports[port];
  dims.insert(dims.begin(), count, kUnitDim);
  plan.shapes[port].insert(plan.shapes[port].begin(), count, 1);
}

/// Gives `port` the first `count` loose dims of `model`, each behind the same
/// loop if it has that. Equal shapes at the two then stay equal.
static void copyLooseDims(OpPlan &plan, unsigned model, unsigned port,
                          int count) {
  DimList &dims = plan.regrouping.ports[port];
  ptrdiff_t place = 0;
  for (int loop : plan.regrouping.ports[model]) {
    if (loop == kUnitDim && count-- > 0) {
      dims.insert(dims.begin() + place, kUnitDim);
      plan.shapes[port].insert(plan.shapes[port].begin() + place++, 1);
    } else if (int *dim = llvm::find(dims, loop);
               loop >= 0 && dim != dims.end()) {
      place = dim - dims.begin() + 1;
    }
  }
}

/// Adds a loop that runs over the first `kUnitDim` of each of `ports`.
static void tieLooseDims(OpPlan &plan, ArrayRef<unsigned> ports) {
  int loop = static_cast<int>(addUnitLoop(plan));
  for (unsigned port : ports) {
    DimList &dims = plan.regrouping.ports[port];
    if (int *dim = llvm::find(dims, kUnitDim); dim != dims.end())
      *dim = loop;
  }
}

static void fitFree(const LoopSpace &space, OpPlan &plan) {
  auto all = llvm::to_vector(llvm::seq<unsigned>(space.ports.size()));
  for (unsigned port : all)
    while (space.ports[port].result && countLooseDims(plan, port))
      tieLooseDims(plan, all);
}

static void fitPermuted(OpPlan &plan, MaskRequests masks) {
  auto all = llvm::to_vector(llvm::seq<unsigned>(masks.size()));
  int count = 0;
  for (unsigned port : all)
    count = std::max(count, countLooseDims(plan, port));
  for (unsigned port : all)
    prependLooseDims(plan, port, count - countLooseDims(plan, port));
  while (count--)
    tieLooseDims(plan, all);
}

static void fitPaired(OpPlan &plan, MaskRequests masks) {
  // The loose dims pair up unless one port has more than the others together.
  std::array<unsigned, 3> ports = {2, 0, 1};
  auto count = [&](unsigned port) { return countLooseDims(plan, port); };
  auto getExcess = [&] {
    // Among equals the output comes first, so that it gets a spare dim.
    llvm::sort(ports, [&](unsigned a, unsigned b) {
      return std::tuple(count(a), a == 2, a == 0) >
             std::tuple(count(b), b == 2, b == 0);
    });
    return count(ports[0]) - count(ports[1]) - count(ports[2]);
  };
  if (int excess = getExcess(); excess > 0) {
    unsigned partner = masks[ports[1]] ? ports[2] : ports[1];
    copyLooseDims(plan, ports[0], partner, excess);
  }
  while (count(0) || count(1) || count(2)) {
    bool tieAll = getExcess() < 0;
    tieLooseDims(plan, ArrayRef(ports).take_front(tieAll ? 3 : 2));
  }
}

/// Numbers each loop from `firstAdded` on as the last port orders it, so that
/// the map of an output stays the identity.
static void sortAddedLoops(OpPlan &plan, int firstAdded) {
  int numLoops = static_cast<int>(plan.loops.size());
  auto order = llvm::to_vector(llvm::seq<int>(firstAdded));
  for (const DimList &dims : llvm::reverse(plan.regrouping.ports)) {
    int follower = kUnitDim;
    for (int loop : llvm::reverse(dims)) {
      if (loop >= firstAdded && !llvm::is_contained(order, loop))
        order.insert(llvm::find(order, follower), loop);
      if (loop >= 0)
        follower = loop;
    }
  }
  SmallVector<int> numbers(numLoops);
  for (auto [position, loop] : llvm::enumerate(order))
    numbers[loop] = static_cast<int>(position);
  plan.renumberLoops(numbers);
}

static void fitUnordered(const LoopSpace &space, OpPlan &plan,
                         MaskRequests masks) {
  int firstAdded = static_cast<int>(plan.loops.size());
  for (auto [port, mask] : llvm::enumerate(masks))
    insertUnitDims(plan, port, mask.value_or(0));
  if (space.unitDims == UnitDimPolicy::Free)
    fitFree(space, plan);
  else if (space.unitDims == UnitDimPolicy::Permuted)
    fitPermuted(plan, masks);
  else
    fitPaired(plan, masks);
  sortAddedLoops(plan, firstAdded);
}

OpPlan reshape::addUnitDims(const LoopSpace &space, const OpPlan &bare,
                            MaskRequests masks) {
  OpPlan plan = bare;
  if (space.unitDims == UnitDimPolicy::Shared)
    fitShared(space, plan, masks);
  else if (space.unitDims != UnitDimPolicy::DropOnly)
    fitUnordered(space, plan, masks);
  return plan;
}

bool reshape::hasMasks(const OpPlan &plan, MaskRequests masks) {
  return llvm::equal(plan.shapes, masks,
                     [](const Shape &shape, std::optional<UnitMask> mask) {
                       return shape.size() <= kMaxMaskRank &&
                              (!mask || getUnitMask(shape) == *mask);
                     });
}

std::optional<OpPlan> reshape::fitUnitDims(const LoopSpace &space,
                                           const OpPlan &bare,
                                           MaskRequests masks) {
  OpPlan plan = addUnitDims(space, bare, masks);
  return hasMasks(plan, masks) ? std::optional(std::move(plan)) : std::nullopt;
}
