//===- UnitSolver.cpp - Choose the unit dims of every node ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Ports that edges join form a class with one mask of unit dims. A class has no
// unit dims until something pins it: an op that cannot change, an op whose
// policy ties it to a pinned class, or the wish to leave an op as it is.

#include "Algebra/UnitDims.h"
#include "Solver/Round.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class UnitSolver {
public:
  /// Pinning as early as possible protects the edges that have no reshape.
  /// Pinning late lets each op see all that is asked of it before it chooses.
  enum class Pinning : uint8_t { Early, Late };

  UnitSolver(Round &round, Pinning pinning)
      : round(round), graph(round.graph), pinning(pinning) {}

  /// Returns the number of edges that keep or get a reshape.
  size_t solve();
  /// Writes the plans and obstacles to the round.
  void commit();

private:
  struct PortState {
    unsigned leader;
    unsigned nextMember;
    unsigned size;
    unsigned node;
    UnitMask mask;
    /// The op that wants `mask`. Null while the class is not pinned.
    Operation *pinnedBy;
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
  const OpPlan *fit(unsigned node, const Masks &masks);
  const OpPlan *fitQuietly(unsigned node, Masks masks);
  bool pin(unsigned port, UnitMask mask, Operation *op);
  bool pinOldMasks(unsigned node);
  bool unite(unsigned lhs, unsigned rhs);
  bool check(unsigned node);
  bool join(const Graph::Use &use);
  bool attempt(function_ref<bool()> request);
  void addPorts();
  void joinEdges(ArrayRef<unsigned> edges);
  void keepOldMasks();
  const OpPlan *getFinalPlan(unsigned node);

  Round &round;
  Graph &graph;
  Pinning pinning;
  SmallVector<std::pair<unsigned, Obstacle>, 0> failures;
  std::vector<PortState> ports;
  /// For each node: whether only its unit dims differ from its old shapes.
  BitVector keepsCore;
  /// For each node: whether it cannot do without unit dims.
  BitVector needsUnits;
  /// For each port.
  std::vector<UnitMask> oldMasks;
  SmallVector<std::pair<unsigned, PortState>, 0> trail;
  SmallVector<unsigned> unchecked;
  BitVector isQueued;
  size_t wastedWork = 0;
  Obstacle obstacle{};
};
} // namespace

static bool haveSameCore(ArrayRef<Extent> lhs, ArrayRef<Extent> rhs) {
  auto isCore = [](Extent extent) { return !extent.isUnit(); };
  return llvm::equal(llvm::make_filter_range(lhs, isCore),
                     llvm::make_filter_range(rhs, isCore));
}

UnitSolver::Masks UnitSolver::getPins(unsigned node) const {
  Masks masks(graph.nodes[node].space->ports.size());
  for (auto [port, mask] : llvm::enumerate(masks))
    if (const PortState &state =
            ports[find(graph.nodes[node].firstPort + port)];
        state.pinnedBy)
      mask = state.mask;
  return masks;
}

const OpPlan *UnitSolver::fit(unsigned node, const Masks &masks) {
  const OpPlan *bare = round.plans[node];
  MemoKey key;
  key.add(bare);
  for (std::optional<UnitMask> mask : masks) {
    key.add(mask.has_value());
    key.add(mask.value_or(0));
  }
  return round.fittedPlans.get(
      key, [&] { return fitUnitDims(*graph.nodes[node].space, *bare, masks); });
}

/// Gives the spare unit dims only to ports that no edge joins.
const OpPlan *UnitSolver::fitQuietly(unsigned node, Masks masks) {
  for (auto [port, mask] : llvm::enumerate(masks))
    if (!mask && ports[find(graph.nodes[node].firstPort + port)].size > 1)
      mask = 0;
  return fit(node, masks);
}

bool UnitSolver::pin(unsigned port, UnitMask mask, Operation *op) {
  unsigned leader = find(port), member = leader;
  if (ports[leader].pinnedBy)
    return ports[leader].mask == mask || fail(op, ports[leader].pinnedBy);
  PortState &state = edit(leader);
  state.mask = mask;
  state.pinnedBy = op;
  // Every op already fits classes without unit dims.
  if (!mask)
    return true;
  do {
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
  const OpPlan *plan =
      pinning == Pinning::Late ? fitQuietly(node, masks) : nullptr;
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
  if (canStay && !fitsOldMasks && (pinning == Pinning::Early || !plan))
    return pinOldMasks(node);
  if (!plan)
    return fail(info.op, cause);
  return llvm::all_of(llvm::enumerate(plan->shapes), [&](auto shape) {
    UnitMask mask = getUnitMask(shape.value());
    return !mask || pin(info.firstPort + shape.index(), mask, cause);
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
  if (round.isFree(root.producer) && round.isFree(use.consumer))
    return unite(getPort(root.producer), getPort(use.consumer));

  Operation *producer = root.value.getDefiningOp();
  Operation *consumer = use.operand->getOwner();
  auto pinToShape = [&](Graph::End end, const Shape &shape, Operation *op) {
    return pin(getPort(end), getUnitMask(shape), op);
  };
  if (round.isFree(root.producer))
    return pinToShape(root.producer, round.getOldConsumerShape(use), consumer);
  if (round.isFree(use.consumer))
    return pinToShape(use.consumer, round.getOldProducerShape(use), producer);
  return getUnitMask(round.getOldProducerShape(use)) ==
             getUnitMask(round.getOldConsumerShape(use)) ||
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
    plan = round.plans[node];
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
      ports.push_back({id, id, 1, node, 0, nullptr});
    }
    oldMasks.resize(ports.size());
    const OpPlan *plan = round.plans[node];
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
      if (!haveSameCore(port.shape, shape))
        keepsCore.reset(node);
      if (getUnitMask(shape))
        needsUnits.set(node);
    }
  }
}

void UnitSolver::joinEdges(ArrayRef<unsigned> edges) {
  for (unsigned use : edges)
    if (!attempt([&] { return join(graph.uses[use]); }))
      failures.emplace_back(use, obstacle);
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
  for (ArrayRef<unsigned> nodes : byPriority)
    for (unsigned node : nodes)
      attempt([&] { return pinOldMasks(node); });
}

size_t UnitSolver::solve() {
  obstacle.kind = Obstacle::UnitDims;
  addPorts();
  if (pinning == Pinning::Late)
    joinEdges(llvm::filter_to_vector(round.edges, [&](unsigned index) {
      const Graph::Use &use = graph.uses[index];
      return round.isFree(use.consumer) &&
             round.isFree(graph.roots[use.root].producer);
    }));
  // Edges without a reshape come first, and must not get one.
  ArrayRef<unsigned> plainEdges =
      ArrayRef(round.edges).take_while([&](unsigned use) {
        return graph.getDepth(graph.uses[use]) == 0;
      });
  joinEdges(plainEdges);
  size_t numUnfit = 0;
  for (unsigned node : needsUnits.set_bits())
    numUnfit += !attempt([&] { return check(node); });
  joinEdges(ArrayRef(round.edges).drop_front(plainEdges.size()));
  return failures.size() + numUnfit;
}

void UnitSolver::commit() {
  round.obstacles.insert(failures.begin(), failures.end());
  if (round.goal == Goal::FewestReshapes)
    keepOldMasks();
  for (auto [node, plan] : llvm::enumerate(round.plans))
    if (plan)
      plan = getFinalPlan(node);
}

void reshape::solveUnitDims(Round &round) {
  UnitSolver early(round, UnitSolver::Pinning::Early);
  if (size_t numFailures = early.solve()) {
    UnitSolver late(round, UnitSolver::Pinning::Late);
    if (late.solve() < numFailures)
      return late.commit();
  }
  early.commit();
}
