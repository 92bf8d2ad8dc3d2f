//===- PushPlanner.cpp - Plan to push a reshape through an op -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Regroup/PushPlanner.h"

#include "Algebra/UnitDims.h"
#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// Collects the loop groups of one push. Unit dims either count as loops like
/// all others, or are stripped first and fitted afterwards.
class PushAttempt {
public:
  PushAttempt(const Push &push, Operation *op, const LoopSpace &space,
              ShapeFacts &facts, UnitLoops units)
      : push(push), space(space), facts(facts), units(units),
        anchor(getAnchor(op)), fine(facts.getShape(push.fine, anchor)),
        masks(space.ports.size()) {}

  void addPort(unsigned port);
  std::optional<OpPlan> getPlan();

  /// The number of the reshape's dims that the op would not absorb.
  size_t numLeft = 0;
  /// The first reason why a group does not fuse.
  std::string cause;

private:
  bool fail(std::string why) {
    if (cause.empty())
      cause = std::move(why);
    return false;
  }
  bool claim(const LoopGroup &group);
  bool merge(const SizedPort &port, ReassociationIndicesRef dims);
  bool split(const SizedPort &port, unsigned dim, ArrayRef<Extent> sizes);
  bool counts(Extent extent) const {
    return units == UnitLoops::Count || !extent.isUnit();
  }

  const Push &push;
  const LoopSpace &space;
  ShapeFacts &facts;
  UnitLoops units;
  Operation *anchor;
  Shape fine;
  SmallVector<LoopGroup, 2> groups;
  SmallVector<std::optional<UnitMask>> masks;
};
} // namespace

static std::string describeLooseDim(const SizedPort &port, unsigned dim) {
  return "dim " + std::to_string(dim) + " of " + port.getName() +
         " is not indexed by a plain loop";
}

bool PushAttempt::claim(const LoopGroup &group) {
  for (const LoopGroup &other : groups) {
    if (other.loops == group.loops && other.sizes == group.sizes)
      return true;
    for (unsigned loop : group.loops)
      if (llvm::is_contained(other.loops, loop))
        return fail("loop " + std::to_string(loop) +
                    " would be regrouped in two different ways");
  }
  groups.push_back(group);
  return true;
}

bool PushAttempt::merge(const SizedPort &port, ReassociationIndicesRef dims) {
  auto members = llvm::filter_to_vector(
      dims, [&](int64_t dim) { return counts(port.shape[dim]); });
  if (members.size() <= 1)
    return true;
  LoopList loops;
  for (int64_t dim : members) {
    if (port.dims[dim] < 0)
      return fail(describeLooseDim(port, dim));
    if (llvm::is_contained(loops, static_cast<unsigned>(port.dims[dim])))
      return fail(port.getName() + " is indexed twice by one loop");
    loops.push_back(port.dims[dim]);
  }
  if (std::optional<std::string> why = whyNotMerge(space, loops, units))
    return fail(*why);
  return claim({loops, {space.getExtent(loops)}});
}

bool PushAttempt::split(const SizedPort &port, unsigned dim,
                        ArrayRef<Extent> allSizes) {
  Shape sizes(
      llvm::make_filter_range(allSizes, [&](Extent e) { return counts(e); }));
  if (sizes.size() <= 1)
    return true;
  if (port.dims[dim] < 0)
    return fail(describeLooseDim(port, dim));
  unsigned loop = port.dims[dim];
  auto failToSplit = [&](StringRef why) {
    return fail(("cannot split loop " + Twine(loop) + ": " + why).str());
  };
  if (!facts.getSymbols().areAvailable(sizes, anchor))
    return failToSplit("the new sizes cannot be computed before the op");
  if (!facts.getOracle(anchor)(getProduct(sizes), port.shape[dim]))
    return failToSplit("the split is only known to hold where the reshape "
                       "stands, and the op is outside that region or above a "
                       "guard, such as an assert or a call");
  int64_t scale = space.getScale(port, loop);
  std::optional<Extent> steps = sizes.back().divideBy(scale);
  if (!steps)
    return failToSplit("its stride or tile of " + std::to_string(scale) +
                       " does not divide " + sizes.back().str());
  sizes.back() = *steps;
  if (std::optional<std::string> why = whyNotSplit(space, loop, sizes))
    return fail(*why);
  return claim({{loop}, sizes});
}

void PushAttempt::addPort(unsigned index) {
  const SizedPort &port = space.ports[index];
  size_t numGroups = groups.size(), numLeftBefore = numLeft;
  Shape wanted;
  for (auto [dim, group] : llvm::enumerate(push.groups)) {
    ArrayRef<Extent> sizes = ArrayRef(push.collapses ? port.shape : fine)
                                 .slice(group.front(), group.size());
    bool passes = push.collapses ? merge(port, group) : split(port, dim, sizes);
    if (passes && push.collapses)
      wanted.push_back(getProduct(sizes));
    else
      llvm::append_range(wanted, sizes);
    numLeft += passes ? 0 : group.size() - 1;
  }
  if (push.groups.empty() && units == UnitLoops::Count)
    numLeft += fine.size();
  if (!push.collapses) {
    wanted = fine;
    // Half an expansion would leave the reshape and add others.
    if (numLeft != numLeftBefore) {
      groups.truncate(numGroups);
      numLeft = numLeftBefore + fine.size() - push.groups.size();
    }
  }
  if (numLeft - numLeftBefore < fine.size() - push.groups.size())
    masks[index] = getUnitMask(wanted);
}

std::optional<OpPlan> PushAttempt::getPlan() {
  if (llvm::all_of(masks, [](auto mask) { return !mask; }))
    return std::nullopt;
  OpPlan plan = regroup(space, groups);
  if (units == UnitLoops::Count)
    return plan;

  // The other ports keep their unit dims if they can.
  auto preferred = masks;
  for (auto [mask, port, shape] :
       llvm::zip_equal(preferred, space.ports, plan.shapes))
    if (!mask && shape == port.shape)
      mask = getUnitMask(shape);
  dropAllUnitDims(space, plan, push.allowGeneric);
  std::optional<OpPlan> fitted = fitUnitDims(space, plan, preferred);
  return fitted ? fitted : fitUnitDims(space, plan, masks);
}

llvm::Expected<OpPlan> reshape::planPush(const Push &push, Operation *op,
                                         const LoopSpace &space,
                                         ArrayRef<unsigned> ports,
                                         ShapeFacts &facts) {
  PushAttempt literal(push, op, space, facts, UnitLoops::Count);
  for (unsigned port : ports)
    literal.addPort(port);
  if (literal.numLeft) {
    PushAttempt stripped(push, op, space, facts, UnitLoops::Ignore);
    for (unsigned port : ports)
      stripped.addPort(port);
    if (stripped.numLeft < literal.numLeft)
      if (auto plan = stripped.getPlan(); plan && plan->changes(space))
        return std::move(*plan);
  }
  if (std::optional<OpPlan> plan = literal.getPlan())
    return std::move(*plan);
  return refuse(literal.cause.empty()
                    ? "the op cannot gain or lose these unit dims"
                    : literal.cause,
                op);
}
