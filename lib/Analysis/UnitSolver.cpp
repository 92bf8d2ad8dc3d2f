//===- UnitSolver.cpp - Choose the unit dims of every node ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Ports that edges join form a class with one mask of unit dims. A class has no
// unit dims until something pins it: an op that cannot change, an op whose
// policy ties it to a pinned class, or the wish to leave an op as it is.

#include "Analysis/Round.h"
#include "Interfaces/UnitDims.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class UnitSolver {
public:
  explicit UnitSolver(Round &round) : round(round), graph(round.graph) {}
  void run();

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
  bool pin(unsigned port, UnitMask mask, Operation *op);
  bool pinOldMasks(unsigned node);
  bool unite(unsigned lhs, unsigned rhs);
  bool check(unsigned node);
  bool join(const Graph::Use &use);
  bool attempt(function_ref<bool()> request);
  const OpPlan *getFinalPlan(unsigned node);

  Round &round;
  Graph &graph;
  std::vector<PortState> ports;
  /// For each node: whether only its unit dims differ from its old shapes.
  BitVector keepsCore;
  SmallVector<std::pair<unsigned, PortState>, 0> trail;
  SmallVector<unsigned> unchecked;
  size_t wastedWork = 0;
  Obstacle obstacle{};
};
} // namespace

static bool haveSameCore(ArrayRef<Extent> lhs, ArrayRef<Extent> rhs) {
  auto isCore = [](Extent extent) { return !extent.isUnit(); };
  return llvm::equal(llvm::make_filter_range(lhs, isCore),
                     llvm::make_filter_range(rhs, isCore));
}

static bool hasUnitDims(ArrayRef<Extent> shape) {
  return llvm::is_contained(shape, Extent(1));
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

bool UnitSolver::pin(unsigned port, UnitMask mask, Operation *op) {
  unsigned leader = find(port), member = leader;
  if (ports[leader].pinnedBy)
    return ports[leader].mask == mask || fail(op, ports[leader].pinnedBy);
  PortState &state = edit(leader);
  state.mask = mask;
  state.pinnedBy = op;
  // Every op already fits classes without unit dims.
  while (mask) {
    unchecked.push_back(ports[member].node);
    if ((member = ports[member].nextMember) == leader)
      break;
  }
  return true;
}

bool UnitSolver::pinOldMasks(unsigned node) {
  const Graph::Node &info = graph.nodes[node];
  return llvm::all_of(llvm::enumerate(info.space->ports), [&](auto port) {
    return pin(info.firstPort + port.index(), getUnitMask(port.value().shape),
               info.op);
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
  if (info.space->unitDims == UnitDimPolicy::Free &&
      llvm::none_of(round.plans[node]->shapes, hasUnitDims))
    return true;
  Masks masks = getPins(node);
  const OpPlan *plan = fit(node, masks);

  bool canStay = keepsCore[node], fitsOldMasks = plan;
  Operation *cause = info.op;
  for (auto [index, port, mask] : llvm::enumerate(info.space->ports, masks)) {
    UnitMask old = getUnitMask(port.shape);
    UnitMask fitted = plan ? getUnitMask(plan->shapes[index]) : 0;
    canStay &= !mask || *mask == old;
    fitsOldMasks &= !fitted || fitted == old;
    if (mask && (*mask != old || cause == info.op))
      cause = ports[find(info.firstPort + index)].pinnedBy;
  }
  if (canStay && !fitsOldMasks)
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
  for (size_t i = 0; isConsistent && i < unchecked.size(); ++i) {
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
  Operation *producer = root.value.getDefiningOp();
  Operation *consumer = use.operand->getOwner();
  auto pinToShape = [&](Graph::End end, const Shape &shape, Operation *op) {
    return pin(getPort(end), getUnitMask(shape), op);
  };
  if (round.isFree(root.producer) && round.isFree(use.consumer))
    return unite(getPort(root.producer), getPort(use.consumer));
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
  bool stays = keepsCore[node];
  for (auto [port, mask] : llvm::zip_equal(space.ports, masks)) {
    mask = mask.value_or(0);
    stays &= mask == getUnitMask(port.shape);
  }
  if (stays)
    return nullptr;
  const OpPlan *plan = fit(node, masks);
  if (!plan)
    plan = round.plans[node];
  return plan->changes(space) ? plan : nullptr;
}

void UnitSolver::run() {
  obstacle.kind = Obstacle::UnitDims;
  keepsCore.resize(graph.nodes.size());
  ports.reserve(graph.numPorts);
  SmallVector<unsigned, 0> freeNodes;
  for (auto [node, info, plan] : llvm::enumerate(graph.nodes, round.plans)) {
    bool isSame = plan;
    for (auto [index, port] : llvm::enumerate(info.space->ports)) {
      unsigned id = ports.size();
      ports.push_back({id, id, 1, static_cast<unsigned>(node), 0, nullptr});
      isSame = isSame && haveSameCore(port.shape, plan->shapes[index]);
    }
    keepsCore[node] = isSame;
    if (plan)
      freeNodes.push_back(node);
  }

  // Edges without a reshape come first, and must not get one.
  auto firstReshape = llvm::find_if(round.edges, [&](unsigned use) {
    return graph.getDepth(graph.uses[use]) != 0;
  });
  auto joinAll = [&](auto edges) {
    for (unsigned use : edges)
      if (!attempt([&] { return join(graph.uses[use]); }))
        round.obstacles.insert({use, obstacle});
  };
  joinAll(llvm::make_range(round.edges.begin(), firstReshape));
  for (unsigned node : freeNodes)
    if (llvm::any_of(round.plans[node]->shapes, hasUnitDims))
      attempt([&] { return check(node); });
  joinAll(llvm::make_range(firstReshape, round.edges.end()));

  // Keep what can stay: first named ops, of which those without unit dims
  // demand nothing of others.
  if (round.goal == Goal::FewestReshapes) {
    SmallVector<unsigned, 0> byPriority[3];
    for (unsigned node : keepsCore.set_bits()) {
      const LoopSpace &space = *graph.nodes[node].space;
      bool hasUnits = llvm::any_of(space.ports, [](const SizedPort &port) {
        return hasUnitDims(port.shape);
      });
      byPriority[space.unitDims == UnitDimPolicy::Free ? 2 : hasUnits]
          .push_back(node);
    }
    for (ArrayRef<unsigned> nodes : byPriority)
      for (unsigned node : nodes)
        attempt([&] { return pinOldMasks(node); });
  }
  for (unsigned node : freeNodes)
    round.plans[node] = getFinalPlan(node);
}

void reshape::solveUnitDims(Round &round) { UnitSolver(round).run(); }
