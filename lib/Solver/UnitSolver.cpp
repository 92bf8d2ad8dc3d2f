//===- UnitSolver.cpp - Choose the unit dims of every node ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Ports that edges join form a class with one mask of unit dims. A class has no
// unit dims until something pins it: an op that cannot change, an op whose
// policy ties it to a pinned class, or the wish to leave an op as it is.
//
//   call : 1x6  ->  exp : 6  ->  sin : 6x1  ->  call : 6x1
//
// The first call pins its class to 1x6. All ports of `exp` and of `sin` share
// their unit dims, so that spreads, and the last edge fails.

#include "Algebra/UnitDims.h"
#include "Models/OpKinds.h"
#include "Solver/Draft.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class UnitSolver {
public:
  UnitSolver(const Draft &draft, const JoinOrder &order, Proposal &proposal)
      : draft(draft), graph(draft.workspace.graph), order(order),
        plans(proposal.plans), obstacles(proposal.obstacles) {}

  void run(ArrayRef<Seed> seeds);

private:
  struct PortState {
    unsigned leader;
    unsigned nextMember;
    unsigned size;
    unsigned node;
    UnitMask mask;
    /// The op that wants `mask`. Null while the class is not pinned.
    Operation *pinnedBy;
    /// Whether `mask` is only the least that some op needs.
    bool mayGrow;
  };
  using Masks = SmallVector<std::optional<UnitMask>, 4>;

  unsigned find(unsigned port) const {
    while (ports[port].leader != port)
      port = ports[port].leader;
    return port;
  }
  unsigned getPort(Graph::End end) const {
    return graph.nodes[end.node].firstPort + end.port;
  }
  ArrayRef<UnitMask> getOldMasks(unsigned node) const {
    return ArrayRef(oldMasks).slice(graph.nodes[node].firstPort,
                                    graph.nodes[node].space->ports.size());
  }
  PortState &edit(unsigned port) {
    trail.emplace_back(port, ports[port]);
    return ports[port];
  }
  bool fail(Operation *op, Operation *other) {
    obstacle.op = op;
    obstacle.other = other;
    return false;
  }

  Masks getPins(unsigned node) const;
  const OpPlan *fitAtLeast(unsigned node, const Masks &masks);
  const OpPlan *fit(unsigned node, const Masks &masks);
  const OpPlan *fitQuietly(unsigned node, Masks masks);
  bool pin(unsigned port, UnitMask mask, Operation *op, bool mayGrow = false);
  bool inventsUnitDims(unsigned port, UnitMask mask) const;
  bool pinOldMasks(unsigned node);
  bool unite(unsigned lhs, unsigned rhs);
  bool check(unsigned node);
  bool join(const Graph::Use &use);
  Shape getLikelyShape(Graph::End end) const;
  void joinInPart(const Graph::Use &use);
  bool attempt(function_ref<bool()> request);
  void addPorts();
  void joinFreeEnds();
  void joinEdges(ArrayRef<unsigned> edges);
  void keepOldMasks();
  const OpPlan *getFinalPlan(unsigned node);

  const Draft &draft;
  Graph &graph;
  const JoinOrder &order;
  Labelling &plans;
  DenseMap<unsigned, Obstacle> &obstacles;
  std::vector<PortState> ports;
  /// For each node: whether only its unit dims differ from its old shapes.
  BitVector keepsCore;
  /// For each node: whether it cannot do without unit dims.
  BitVector needsUnits;
  /// For each port.
  std::vector<UnitMask> oldMasks;
  BitVector isOnEdge;
  SmallVector<std::pair<unsigned, PortState>, 0> trail;
  SmallVector<unsigned> unchecked;
  BitVector isQueued;
  /// While an op is being left as it is, its rank.
  std::optional<size_t> keptRank;
  size_t wastedWork = 0;
  Obstacle obstacle{};
};
} // namespace

UnitSolver::Masks UnitSolver::getPins(unsigned node) const {
  Masks masks(graph.nodes[node].space->ports.size());
  for (auto [port, mask] : llvm::enumerate(masks))
    if (const PortState &state =
            ports[find(graph.nodes[node].firstPort + port)];
        state.pinnedBy)
      mask = state.mask;
  return masks;
}

const OpPlan *UnitSolver::fitAtLeast(unsigned node, const Masks &masks) {
  const OpPlan *bare = plans[node];
  MemoKey key;
  key.add(bare);
  for (std::optional<UnitMask> mask : masks) {
    key.add(mask.has_value());
    key.add(mask.value_or(0));
  }
  return draft.workspace.fittedPlans.get(
      key, [&] { return addUnitDims(*graph.nodes[node].space, *bare, masks); });
}

const OpPlan *UnitSolver::fit(unsigned node, const Masks &masks) {
  const OpPlan *plan = fitAtLeast(node, masks);
  return hasMasks(*plan, masks) ? plan : nullptr;
}

/// Gives the spare unit dims only to ports that no edge joins.
const OpPlan *UnitSolver::fitQuietly(unsigned node, Masks masks) {
  for (auto [port, mask] : llvm::enumerate(masks))
    if (!mask && isOnEdge[graph.nodes[node].firstPort + port])
      mask = 0;
  return fit(node, masks);
}

/// Leaving one op as it is must not give others more dims than it has.
bool UnitSolver::inventsUnitDims(unsigned port, UnitMask mask) const {
  unsigned node = ports[port].node;
  size_t count = llvm::popcount(mask);
  if (!keptRank || llvm::popcount(mask) <= llvm::popcount(oldMasks[port]))
    return false;
  const Shape &bare = plans[node]->shapes[port - graph.nodes[node].firstPort];
  return withoutUnits(bare).size() + count > *keptRank;
}

bool UnitSolver::pin(unsigned port, UnitMask mask, Operation *op,
                     bool mayGrow) {
  unsigned leader = find(port), member = leader;
  if (const PortState &old = ports[leader]; old.pinnedBy) {
    if (old.mask == mask) {
      if (old.mayGrow && !mayGrow)
        edit(leader).mayGrow = false;
      return true;
    }
    // The limit ends cycles in which each op asks for one more than the last.
    if (!old.mayGrow || keptRank || !hasAllUnitDims(mask, old.mask) ||
        llvm::popcount(mask) > static_cast<int>(kRankLimit))
      return fail(op, old.pinnedBy);
  }
  PortState &state = edit(leader);
  state.mask = mask;
  state.pinnedBy = op;
  state.mayGrow = mayGrow;
  // Every op already fits classes without unit dims.
  if (!mask)
    return true;
  do {
    if (inventsUnitDims(member, mask))
      return fail(op, op);
    if (unsigned node = ports[member].node; !isQueued.test(node)) {
      isQueued.set(node);
      unchecked.push_back(node);
    }
  } while ((member = ports[member].nextMember) != leader);
  return true;
}

bool UnitSolver::pinOldMasks(unsigned node) {
  const Graph::Node &info = graph.nodes[node];
  return llvm::all_of(llvm::enumerate(getOldMasks(node)), [&](auto mask) {
    return pin(info.firstPort + mask.index(), mask.value(), info.op);
  });
}

bool UnitSolver::unite(unsigned lhs, unsigned rhs) {
  lhs = find(lhs);
  rhs = find(rhs);
  if (lhs == rhs)
    return true;
  if (!ports[lhs].pinnedBy)
    std::swap(lhs, rhs);
  if (ports[lhs].pinnedBy && !pin(rhs, ports[lhs].mask, ports[lhs].pinnedBy))
    return false;
  if (ports[lhs].size < ports[rhs].size)
    std::swap(lhs, rhs);
  PortState &leader = edit(lhs), &member = edit(rhs);
  member.leader = lhs;
  leader.size += member.size;
  std::swap(leader.nextMember, member.nextMember);
  return true;
}

/// Pins what `node` needs in order to accept the masks that it is given.
bool UnitSolver::check(unsigned node) {
  const Graph::Node &info = graph.nodes[node];
  if (info.space->unitDims == UnitDimPolicy::Free && !needsUnits[node])
    return true;
  Masks masks = getPins(node);
  if (keepsCore[node] && llvm::equal(masks, getOldMasks(node)))
    return true;
  const OpPlan *plan = order.pinsLate ? fitQuietly(node, masks) : nullptr;
  if (!plan)
    plan = fit(node, masks);

  bool canStay = keepsCore[node], fitsOldMasks = plan;
  Operation *cause = info.op;
  for (auto [index, old, mask] : llvm::enumerate(getOldMasks(node), masks)) {
    UnitMask fitted = plan ? getUnitMask(plan->shapes[index]) : 0;
    canStay &= !mask || *mask == old;
    fitsOldMasks &= !fitted || fitted == old;
    if (mask && (*mask != old || cause == info.op))
      cause = ports[find(info.firstPort + index)].pinnedBy;
  }
  if (canStay && !fitsOldMasks && !order.pinsLate)
    return pinOldMasks(node);
  if (!plan && order.pinsLate)
    plan = fitAtLeast(node, masks);
  if (!plan)
    return fail(info.op, cause);
  return llvm::all_of(llvm::enumerate(plan->shapes), [&](auto shape) {
    UnitMask mask = getUnitMask(shape.value());
    return (shape.value().size() <= kMaxMaskRank &&
            ((!mask && !masks[shape.index()]) ||
             pin(info.firstPort + shape.index(), mask, cause,
                 /*mayGrow=*/order.pinsLate))) ||
           fail(info.op, cause);
  });
}

bool UnitSolver::attempt(function_ref<bool()> request) {
  // Once the undone work outgrows the graph, only cheap requests are tried.
  constexpr size_t kCheapWork = 64, kWastePerPort = 8, kFreeWaste = 1 << 16;
  bool isThrifty = wastedWork > kFreeWaste + kWastePerPort * ports.size();
  trail.clear();
  unchecked.clear();
  bool isConsistent = request();
  for (size_t i = 0; i < unchecked.size(); ++i) {
    isQueued.reset(unchecked[i]);
    if (!isConsistent)
      continue;
    Operation *op = graph.nodes[unchecked[i]].op;
    isConsistent =
        isThrifty && i > kCheapWork ? fail(op, op) : check(unchecked[i]);
  }
  if (isConsistent)
    return true;
  if (unchecked.size() > kCheapWork)
    wastedWork += unchecked.size();
  for (const auto &[port, state] : llvm::reverse(trail))
    ports[port] = state;
  return false;
}

bool UnitSolver::join(const Graph::Use &use) {
  const Graph::Root &root = graph.roots[use.root];
  if (draft.isInner(use))
    return unite(getPort(root.producer), getPort(use.consumer));

  Operation *producer = getOwner(root.value);
  Operation *consumer = use.operand->getOwner();
  auto pinToShape = [&](Graph::End end, const Shape &shape, Operation *op) {
    return pin(getPort(end), getUnitMask(shape), op);
  };
  if (draft.isFree(root.producer))
    return pinToShape(root.producer, draft.getConsumerShape(use), consumer);
  if (draft.isFree(use.consumer))
    return pinToShape(use.consumer, draft.getProducerShape(use), producer);
  return getUnitMask(draft.getProducerShape(use)) ==
             getUnitMask(draft.getConsumerShape(use)) ||
         fail(producer, consumer);
}

const OpPlan *UnitSolver::getFinalPlan(unsigned node) {
  const LoopSpace &space = *graph.nodes[node].space;
  Masks masks = getPins(node);
  for (std::optional<UnitMask> &mask : masks)
    mask = mask.value_or(0);
  if (keepsCore[node] && llvm::equal(masks, getOldMasks(node)))
    return nullptr;
  const OpPlan *plan = fit(node, masks);
  if (!plan)
    plan = plans[node];
  return plan->changes(space) ? plan : nullptr;
}

void UnitSolver::addPorts() {
  keepsCore.resize(graph.nodes.size());
  needsUnits.resize(graph.nodes.size());
  isQueued.resize(graph.nodes.size());
  ports.reserve(graph.numPorts);
  oldMasks.reserve(graph.numPorts);
  // A bare plan belongs to one space, so nodes that share it are alike.
  DenseMap<const OpPlan *, unsigned> firstWithPlan;
  for (unsigned node = 0; node < graph.nodes.size(); ++node) {
    ArrayRef<SizedPort> oldPorts = graph.nodes[node].space->ports;
    for (size_t i = 0; i < oldPorts.size(); ++i) {
      unsigned id = ports.size();
      ports.push_back({id, id, 1, node, 0, nullptr, false});
    }
    oldMasks.resize(ports.size());
    const OpPlan *plan = plans[node];
    if (!plan)
      continue;
    UnitMask *masks = &oldMasks[graph.nodes[node].firstPort];
    if (unsigned first = firstWithPlan.try_emplace(plan, node).first->second;
        first != node) {
      llvm::copy(getOldMasks(first), masks);
      keepsCore[node] = keepsCore.test(first);
      needsUnits[node] = needsUnits.test(first);
      continue;
    }
    keepsCore.set(node);
    for (auto [port, shape] : llvm::zip_equal(oldPorts, plan->shapes)) {
      *masks++ = getUnitMask(port.shape);
      if (withoutUnits(port.shape) != withoutUnits(shape))
        keepsCore.reset(node);
      if (getUnitMask(shape))
        needsUnits.set(node);
    }
  }
}

/// The mask that lets `fine` collapse to `coarse`, if its other dims allow it.
static std::optional<UnitMask> liftMask(ArrayRef<Extent> coarse,
                                        ArrayRef<Extent> fine) {
  Shape lifted, core = withoutUnits(fine);
  ArrayRef<Extent> rest = core;
  for (Extent extent : coarse) {
    if (extent.isUnit())
      lifted.push_back(extent);
    for (Extent product; product != extent; rest = rest.drop_front()) {
      if (rest.empty())
        return std::nullopt;
      lifted.push_back(rest.front());
      product *= rest.front();
    }
  }
  return getUnitMask(lifted);
}

/// The shape at `end` if nothing else is asked of it.
Shape UnitSolver::getLikelyShape(Graph::End end) const {
  const PortState &state = ports[find(getPort(end))];
  UnitMask mask = state.mask;
  if (!state.pinnedBy && order.keepsPresent && keepsCore[end.node])
    mask = oldMasks[getPort(end)];
  Shape shape = withoutUnits(plans[end.node]->shapes[end.port]);
  for (unsigned dim = 0; dim <= shape.size() && dim < kMaxMaskRank; ++dim)
    if (mask >> dim & 1)
      shape.insert(shape.begin() + dim, 1);
  return shape;
}

/// Gives the finer end the unit dims of the coarser, which saves a reshape.
void UnitSolver::joinInPart(const Graph::Use &use) {
  Graph::End fine = graph.roots[use.root].producer, coarse = use.consumer;
  Shape fineShape =
      draft.isFree(fine) ? getLikelyShape(fine) : draft.getProducerShape(use);
  Shape coarseShape = draft.isFree(coarse) ? getLikelyShape(coarse)
                                           : draft.getConsumerShape(use);
  if (withoutUnits(fineShape).size() < withoutUnits(coarseShape).size()) {
    std::swap(fine, coarse);
    std::swap(fineShape, coarseShape);
  }
  std::optional<UnitMask> mask = liftMask(coarseShape, fineShape);
  if (!mask || hasAllUnitDims(getUnitMask(fineShape), *mask))
    return;
  Operation *op = use.operand->getOwner();
  if (!(draft.isFree(fine) &&
        attempt([&] { return pin(getPort(fine), *mask, op); })) &&
      draft.isFree(coarse))
    attempt([&] { return pin(getPort(coarse), 0, op); });
}

/// Shows each op all its edges before any class is pinned.
void UnitSolver::joinFreeEnds() {
  isOnEdge.resize(ports.size());
  for (unsigned index : llvm::concat<const unsigned>(order.early, order.late)) {
    if (obstacles.contains(index))
      continue;
    const Graph::Use &use = graph.uses[index];
    Graph::End producer = graph.roots[use.root].producer;
    for (Graph::End end : {producer, use.consumer})
      if (end)
        isOnEdge.set(getPort(end));
    if (draft.isInner(use))
      join(use);
  }
}

void UnitSolver::joinEdges(ArrayRef<unsigned> edges) {
  for (unsigned use : edges)
    if (!obstacles.contains(use) &&
        !attempt([&] { return join(graph.uses[use]); }))
      obstacles.insert({use, obstacle});
  for (unsigned use : edges)
    if (obstacles.contains(use))
      joinInPart(graph.uses[use]);
}

/// Named ops come first, and among them those without unit dims, which demand
/// nothing of others.
void UnitSolver::keepOldMasks() {
  std::vector<unsigned> byPriority[3];
  for (unsigned node : keepsCore.set_bits()) {
    bool isFree = graph.nodes[node].space->unitDims == UnitDimPolicy::Free;
    bool hasUnits =
        llvm::any_of(getOldMasks(node), [](UnitMask mask) { return mask; });
    byPriority[isFree ? 2 : hasUnits].push_back(node);
  }
  for (ArrayRef<unsigned> nodes : byPriority) {
    for (unsigned node : nodes) {
      size_t &rank = keptRank.emplace(0);
      for (const SizedPort &port : graph.nodes[node].space->ports)
        rank = std::max(rank, port.shape.size());
      attempt([&] { return pinOldMasks(node); });
    }
  }
}

void UnitSolver::run(ArrayRef<Seed> seeds) {
  obstacle.kind = Obstacle::UnitDims;
  addPorts();
  for (const Seed &seed : seeds)
    attempt([&] {
      return pin(getPort(seed.end), getUnitMask(seed.shape), seed.point);
    });
  if (order.pinsLate)
    joinFreeEnds();
  joinEdges(order.early);
  for (unsigned node : needsUnits.set_bits())
    attempt([&] { return check(node); });
  joinEdges(order.late);
  if (order.keepsPresent)
    keepOldMasks();
  for (auto [node, plan] : llvm::enumerate(plans))
    if (plan)
      plan = getFinalPlan(node);
}

void reshape::solveUnitDims(const Draft &draft, ArrayRef<Seed> seeds,
                            const JoinOrder &order, Proposal &proposal) {
  UnitSolver(draft, order, proposal).run(seeds);
}
