//===- AxisSolver.cpp - Spread cuts between tied axes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/AxisSolver.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::reshape;

using Axis = AxisSolver::Axis;
using AxisConflict = AxisSolver::Conflict;

unsigned AxisSolver::addOwner(unsigned maxCuts) {
  cutsLeft.push_back(maxCuts);
  return cutsLeft.size() - 1;
}

Axis AxisSolver::addAxis(Extent extent, unsigned owner) {
  Axis axis = getNextAxis();
  extents.push_back(extent);
  State &state = states.emplace_back();
  state.leader = state.nextMember = state.origin = axis;
  state.owner = owner;
  return axis;
}

Axis AxisSolver::addFrozenAxis(Extent extent) {
  Axis axis = addAxis(extent);
  states[axis].frozenBy = axis;
  return axis;
}

void AxisSolver::addLink(ArrayRef<Linked> axes, Axis origin, Extent grain,
                         Extent inside) {
  for (auto [axis, scale] : axes) {
    states[axis].link = links.size();
    states[axis].scale = scale;
  }
  links.push_back({static_cast<unsigned>(linkedAxes.size()),
                   static_cast<unsigned>(axes.size()), origin, grain, inside});
  llvm::append_range(linkedAxes, axes);
}

void AxisSolver::link(ArrayRef<Linked> axes, Extent grain) {
  if (!axes.empty())
    addLink(axes, axes.front().axis, grain, 1);
}

// Without path compression, so that a union is simple to undo.
Axis AxisSolver::find(Axis axis) const {
  while (states[axis].leader != axis)
    axis = states[axis].leader;
  return axis;
}

AxisSolver::State &AxisSolver::edit(Axis axis) {
  stateTrail.emplace_back(axis, states[axis]);
  return states[axis];
}

void AxisSolver::unite(Axis lhs, Axis rhs) {
  lhs = find(lhs);
  rhs = find(rhs);
  if (lhs == rhs)
    return;
  if (states[lhs].size < states[rhs].size)
    std::swap(lhs, rhs);
  State &leader = edit(lhs), &member = edit(rhs);
  member.leader = lhs;
  leader.size += member.size;
  std::swap(leader.nextMember, member.nextMember);
  if (leader.frozenBy == kNone) {
    leader.frozenBy = member.frozenBy;
    leader.frozenKind = member.frozenKind;
  }
}

/// Replaces the last axis with its halves until it is not cut.
void AxisSolver::descend(SmallVectorImpl<Axis> &stack) const {
  for (Axis outer; (outer = states[find(stack.back())].outer) != kNone;) {
    stack.back() = outer;
    stack.push_back(outer + 1);
  }
}

void AxisSolver::getPieces(Axis axis, SmallVectorImpl<Extent> &pieces) const {
  Axis outer = states[find(axis)].outer;
  if (outer == kNone)
    return pieces.push_back(extents[axis]);
  getPieces(outer, pieces);
  getPieces(outer + 1, pieces);
}

std::optional<AxisConflict>
AxisSolver::findCascade(Axis leaf, Extent inner, Axis cause, Cascade &cascade) {
  cascade.classes[find(leaf)] = inner;
  for (size_t i = 0; i < cascade.classes.size(); ++i) {
    auto [leader, cut] = cascade.classes.begin()[i];
    if (const State &state = states[leader]; state.frozenBy != kNone)
      return {{state.frozenKind, state.frozenBy, cause, cut, extents[leader]}};
    Axis member = leader;
    do {
      ++work;
      unsigned index = states[member].link;
      if (index == kNone)
        continue;
      const Link &link = links[index];
      Conflict misfit{Conflict::Grain, link.origin, cause, cut * link.inside,
                      extents[member]};
      std::optional<Extent> steps = cut.divideBy(states[member].scale);
      if (!steps || !link.grain.isMultipleOf(*steps))
        return misfit;
      if (!cascade.links.try_emplace(index, *steps).second)
        continue;
      for (auto [axis, scale] :
           ArrayRef(linkedAxes).slice(link.begin, link.size)) {
        Extent own = *steps * scale;
        if (extents[axis] != own && !own.isUnit() &&
            cascade.classes.try_emplace(find(axis), own).first->second != own)
          return misfit;
      }
    } while ((member = states[member].nextMember) != leader);
  }
  // A class that one link cuts must not be whole to another.
  for (auto [index, steps] : cascade.links) {
    const Link &link = links[index];
    for (auto [axis, scale] : ArrayRef(linkedAxes).slice(link.begin, link.size))
      if (auto *entry = cascade.classes.find(find(axis));
          entry != cascade.classes.end() && entry->second != steps * scale)
        return {{Conflict::Grain, link.origin, cause, inner, extents[axis]}};
  }
  return std::nullopt;
}

/// Counts a cut against every op that has this class as a piece. Returns an
/// axis whose op has none left.
std::optional<Axis> AxisSolver::chargeOwners(Axis leader) {
  for (SmallVector<Axis> pending = {leader}; !pending.empty();) {
    Axis first = pending.pop_back_val(), member = first;
    do {
      ++work;
      const State &state = states[member];
      if (state.whole != kNone)
        pending.push_back(state.whole);
      if (state.owner == kNone)
        continue;
      if (cutsLeft[state.owner] == 0)
        return member;
      --cutsLeft[state.owner];
      ownerTrail.push_back(state.owner);
    } while ((member = states[member].nextMember) != first);
  }
  return std::nullopt;
}

std::optional<AxisConflict> AxisSolver::split(Axis leaf, Extent inner,
                                              Axis cause) {
  assert(states[find(leaf)].outer == kNone && "only a whole axis is cut");
  splitTrail.push_back(leaf);
  Cascade cascade;
  if (auto conflict = findCascade(leaf, inner, cause, cascade))
    return conflict;
  for (Axis leader : llvm::make_first_range(cascade.classes))
    if (std::optional<Axis> exhausted = chargeOwners(leader))
      return {{Conflict::RankLimit, *exhausted, cause, inner, extents[leaf]}};

  for (auto [leader, cut] : cascade.classes) {
    Axis outer = addAxis(extents[leader].divideExactly(cut));
    addAxis(cut);
    states[outer].whole = states[outer + 1].whole = leader;
    states[outer].origin = states[leader].origin;
    states[outer + 1].origin = cause;
    edit(leader).outer = outer;
  }
  for (auto [index, steps] : cascade.links)
    splitLink(index, steps);
  return std::nullopt;
}

/// The link moves on to the outer halves. The inner ones become one class, or
/// keep their scales in a link of their own. An axis may be all one half.
void AxisSolver::splitLink(unsigned index, Extent steps) {
  Link link = links[index];
  SmallVector<Linked> outerHalves, innerHalves;
  // An axis has one link, so each half gets a new member for this one.
  auto addMember = [&](Axis half) {
    Axis member = addAxis(extents[half]);
    unite(half, member);
    return member;
  };
  for (unsigned i = 0; i < link.size; ++i) {
    auto [axis, scale] = linkedAxes[link.begin + i];
    edit(axis).link = kNone;
    Extent cut = steps * scale;
    Axis outer = states[find(axis)].outer;
    if (extents[axis] != cut)
      outerHalves.push_back(addMember(cut.isUnit() ? axis : outer));
    if (!cut.isUnit())
      innerHalves.push_back({extents[axis] == cut ? axis : outer + 1, scale});
  }
  addLink(outerHalves, link.origin, link.grain.divideExactly(steps),
          link.inside * steps);

  if (llvm::all_of(innerHalves, [](Linked half) { return half.scale == 1; })) {
    for (Linked half : innerHalves)
      unite(innerHalves.front().axis, half.axis);
    return;
  }
  for (Linked &half : innerHalves)
    half.axis = addMember(half.axis);
  addLink(innerHalves, link.origin, steps, link.inside);
}

std::optional<AxisConflict> AxisSolver::match(SmallVector<Axis> lhs,
                                              SmallVector<Axis> rhs,
                                              EqualityOracle areEqual) {
  while (!lhs.empty() && !rhs.empty()) {
    descend(lhs);
    descend(rhs);
    Axis small = lhs.back(), large = rhs.back();
    bool isSame = extents[small] == extents[large];
    if (isSame || areEqual(extents[small], extents[large])) {
      unite(lhs.pop_back_val(), rhs.pop_back_val());
      // A factor of one form need not be a factor of the other.
      if (!isSame && states[find(small)].frozenBy == kNone) {
        State &state = edit(find(small));
        state.frozenBy = state.origin;
        state.frozenKind = Conflict::Unproven;
      }
      continue;
    }
    if (!extents[large].isMultipleOf(extents[small]))
      std::swap(small, large);
    Axis cause = states[find(small)].origin;
    if (!extents[large].isMultipleOf(extents[small])) {
      bool isStatic = extents[small].isStatic() && extents[large].isStatic();
      return {{isStatic ? Conflict::Crossing : Conflict::Unproven,
               states[find(large)].origin, cause, extents[small],
               extents[large]}};
    }
    if (auto conflict = split(large, extents[small], cause))
      return conflict;
  }
  if (lhs.empty() && rhs.empty())
    return std::nullopt;
  Axis rest = lhs.empty() ? rhs.back() : lhs.back();
  Axis origin = states[find(rest)].origin;
  return {{Conflict::Unproven, origin, origin, 1, extents[rest]}};
}

std::optional<AxisConflict>
AxisSolver::attempt(function_ref<std::optional<Conflict>()> request) {
  size_t numAxes = extents.size(), numLinks = links.size();
  size_t numLinkedAxes = linkedAxes.size();
  stateTrail.clear();
  ownerTrail.clear();
  splitTrail.clear();
  work = 0;
  std::optional<Conflict> conflict = request();
  if (!conflict)
    return conflict;

  for (const auto &[axis, state] : llvm::reverse(stateTrail))
    states[axis] = state;
  for (unsigned owner : ownerTrail)
    ++cutsLeft[owner];
  extents.resize(numAxes);
  states.resize(numAxes);
  links.resize(numLinks);
  linkedAxes.resize(numLinkedAxes, kNone);

  // Many edges may fail on one large class. To stay linear, seal such a class
  // once the undone work outgrows the graph.
  constexpr size_t kCheapWork = 256, kWastePerAxis = 16, kFreeWaste = 1 << 16;
  if (work <= kCheapWork)
    return conflict;
  wastedWork += work;
  if (wastedWork <= kFreeWaste + kWastePerAxis * numAxes)
    return conflict;
  for (Axis axis : splitTrail) {
    if (axis >= numAxes || states[find(axis)].frozenBy != kNone)
      continue;
    State &state = states[find(axis)];
    state.frozenBy = state.origin;
    state.frozenKind = Conflict::Budget;
  }
  return conflict;
}

std::optional<AxisConflict> AxisSolver::join(ArrayRef<Axis> lhs,
                                             ArrayRef<Axis> rhs,
                                             EqualityOracle areEqual) {
  return attempt([&] {
    return match(SmallVector<Axis>(lhs), SmallVector<Axis>(rhs), areEqual);
  });
}

std::optional<AxisConflict> AxisSolver::cutAt(ArrayRef<Axis> axes,
                                              Extent inner) {
  for (SmallVector<Axis> stack(axes); !inner.isUnit();) {
    if (stack.empty())
      return Conflict{};
    descend(stack);
    Axis leaf = stack.pop_back_val();
    std::optional<Extent> rest = inner.divideBy(extents[leaf]);
    if (!rest)
      return extents[leaf].isMultipleOf(inner) ? split(leaf, inner, axes.back())
                                               : Conflict{};
    inner = *rest;
  }
  return std::nullopt;
}

bool AxisSolver::cut(Axis axis, Extent inner) {
  return !attempt([&] { return cutAt(axis, inner); });
}

bool AxisSolver::refine(ArrayRef<Axis> axes, ArrayRef<Axis> model) {
  Shape pieces;
  for (Axis axis : model)
    getPieces(axis, pieces);
  return !attempt([&]() -> std::optional<Conflict> {
    for (size_t count = 1; count < pieces.size(); ++count)
      if (auto conflict =
              cutAt(axes, getProduct(ArrayRef(pieces).take_back(count))))
        return conflict;
    return std::nullopt;
  });
}
