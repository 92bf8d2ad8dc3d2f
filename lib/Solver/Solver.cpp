//===- Solver.cpp - Plan a whole graph ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Solver.h"

#include "Models/OpKinds.h"
#include "Solver/Selection.h"
#include "Solver/Steps.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

/// These keep the time linear.
static constexpr unsigned kMaxShapes = 8;
static constexpr unsigned kMaxRepeats = 6;

namespace {
class Search {
public:
  Search(Graph &graph, Goal goal)
      : graph(graph), goal(goal), round(graph, goal), best(graph, goal) {}

  Solution run();

private:
  void tryProposals();
  /// Proposes the plans that `round.waves` lead to.
  void propose();
  /// Restrains the nodes whose proposed plans do harm. Returns whether any do.
  bool restrainHarmfulNodes();
  /// Whether more proposals are of no use.
  bool isSettled() const;
  /// The shape that joining `use` spreads. None if it cuts neither end.
  std::optional<Shape> getDemand(const Graph::Use &use);
  void proposeEachShape(ArrayRef<unsigned> edges);
  void proposeMergedShapes(ArrayRef<unsigned> edges);
  void repeatProposals();
  void blameRestrainedNodes();

  Graph &graph;
  Goal goal;
  Round round;
  Selection best;
  std::vector<Labelling> proposals;
  /// How many proposals have been tried since the last one that gained.
  size_t numFruitless = 0;
  /// The first that each use has met.
  DenseMap<unsigned, Obstacle> obstacles;
};
} // namespace

/// Lower is better. Where the count is equal, the last edges keep the reshapes.
static unsigned getWorth(const Graph &graph, const Graph::Use &use) {
  const Graph::Root &root = graph.roots[use.root];
  if (!use.isCompute)
    return 4;
  if (graph.uses[root.firstUse].next != Graph::kNone || !root.producer)
    return 3;
  auto hasLoop = [&](LoopKind kind) {
    return llvm::any_of(
        graph.nodes[root.producer.node].space->loops,
        [&](const SizedLoop &loop) { return loop.kind == kind; });
  };
  if (hasLoop(LoopKind::Reduction))
    return 0;
  return hasLoop(LoopKind::Resized) ? 2 : 1;
}

bool Search::restrainHarmfulNodes() {
  std::vector<Restraint> previous = round.restraints;
  for (const Graph::Root &root : graph.roots) {
    const OpPlan *producer = getPlan(round.plans, root.producer);
    forEachReader(graph, root, [&](const Graph::Use &use) {
      const OpPlan *consumer = getPlan(round.plans, use.consumer);
      if (!producer && !consumer)
        return;
      Need::Harm harm = getHarm(graph, use, producer, consumer);
      for (Graph::End end : {root.producer, use.consumer}) {
        if (harm == Need::Harmless || !getPlan(round.plans, end))
          continue;
        if (harm == Need::Copy)
          round.copyingNodes.insert(end.node);
        round.nodeSkeletons[end.node] = nullptr;
        round.restraints[end.node] = previous[end.node] == Restraint::None
                                         ? Restraint::KeepDynamicLoops
                                         : Restraint::Fixed;
      }
    });
  }
  return round.restraints != previous;
}

void Search::propose() {
  constexpr unsigned kMaxAttempts = 5;
  for (unsigned attempt = 0; attempt < kMaxAttempts; ++attempt) {
    round.obstacles.clear();
    solveCuts(round);
    solveUnitDims(round);
    if (!llvm::is_contained(proposals, round.plans)) {
      numFruitless = best.improve(round.plans) ? 1 : numFruitless + 1;
      proposals.push_back(round.plans);
    }
    if (round.plans == best.plans || !restrainHarmfulNodes())
      break;
  }
  obstacles.insert(round.obstacles.begin(), round.obstacles.end());
}

bool Search::isSettled() const {
  return goal == Goal::FewestReshapes
             ? best.isComplete()
             : round.obstacles.empty() && round.plans == best.plans;
}

std::optional<Shape> Search::getDemand(const Graph::Use &use) {
  if (use.isRigid)
    return std::nullopt;
  Graph::End above = graph.roots[use.root].producer, below = use.consumer;
  if (!round.isFree(below))
    return round.getOldConsumerShape(use);
  if (!round.isFree(above))
    return round.getOldProducerShape(use);
  bool isFrozen = false;
  auto getRequiredShape = [&](Graph::End end) {
    const Skeleton &skeleton = *round.getSkeleton(end.node);
    return llvm::map_to_vector<6>(skeleton.ports[end.port], [&](unsigned axis) {
      isFrozen |= skeleton.axes[axis].isFrozen;
      return skeleton.axes[axis].extent;
    });
  };
  Shape upper = getRequiredShape(above), lower = getRequiredShape(below);
  if (upper == lower && !isFrozen)
    return std::nullopt;
  return upper.size() > lower.size() ? upper : lower;
}

/// One dynamic size may have several names in a graph. Where it is alone in a
/// shape, its place is all that matters.
static llvm::hash_code hashDemand(ArrayRef<Extent> shape) {
  if (llvm::count_if(shape, [](Extent e) { return !e.isStatic(); }) != 1)
    return llvm::hash_value(shape);
  llvm::hash_code hash = 0;
  for (Extent extent : shape)
    hash = llvm::hash_combine(hash, extent.isStatic(), extent.getCoefficient());
  return hash;
}

/// Joins the roots that one node touches.
static llvm::IntEqClasses findComponents(const Graph &graph,
                                         ArrayRef<unsigned> edges) {
  llvm::IntEqClasses components(graph.roots.size() + graph.nodes.size());
  for (unsigned index : edges) {
    const Graph::Use &use = graph.uses[index];
    for (Graph::End end : {graph.roots[use.root].producer, use.consumer})
      if (end)
        components.join(use.root, graph.roots.size() + end.node);
  }
  components.compress();
  return components;
}

void Search::proposeEachShape(ArrayRef<unsigned> edges) {
  // Shapes compete in one component, for tensors with one static factor.
  using Contest = std::pair<unsigned, int64_t>;
  struct Demand {
    Contest contest;
    SmallVector<unsigned> uses;
    /// Those that no proposal has joined, until the shape has had its turn.
    SmallVector<unsigned> waiting;
  };
  std::vector<unsigned> neutral;
  llvm::IntEqClasses components = findComponents(graph, edges);
  llvm::MapVector<std::pair<unsigned, llvm::hash_code>, Demand> demands;
  for (unsigned index : edges) {
    const Graph::Use &use = graph.uses[index];
    std::optional<Shape> shape = getDemand(use);
    if (!shape) {
      neutral.push_back(index);
    } else if (round.isFree(use.consumer) ||
               round.isFree(graph.roots[use.root].producer)) {
      unsigned component = components[use.root];
      Demand &demand = demands[{component, hashDemand(*shape)}];
      demand.contest = {component, getProduct(*shape).getCoefficient()};
      demand.uses.push_back(index);
      demand.waiting.push_back(index);
    }
  }

  bool isAnyWaiting = true;
  for (unsigned turn = 0; turn < kMaxShapes && isAnyWaiting && !isSettled();
       ++turn) {
    round.waves = {neutral, {}};
    for (const Demand &demand : llvm::make_second_range(demands))
      llvm::append_range(round.waves[turn == 0 || demand.waiting.empty()],
                         demand.uses);
    propose();
    isAnyWaiting = false;
    DenseSet<Contest> led;
    for (Demand &demand : llvm::make_second_range(demands)) {
      bool hasLed =
          !demand.waiting.empty() && led.insert(demand.contest).second;
      llvm::erase_if(demand.waiting, [&](unsigned use) {
        return hasLed || !round.obstacles.contains(use);
      });
      isAnyWaiting |= !demand.waiting.empty();
    }
  }
}

/// Between shapes that take two reshapes, the merged one is a step from each.
void Search::proposeMergedShapes(ArrayRef<unsigned> edges) {
  round.waves = {};
  for (unsigned index : edges)
    if (const Graph::Use &use = graph.uses[index];
        use.isRigid || (round.isFree(use.consumer) &&
                        round.isFree(graph.roots[use.root].producer)))
      round.waves[getDemand(use).has_value()].push_back(index);
  round.keepsPresent = false;
  propose();
}

void Search::repeatProposals() {
  for (size_t i = 0; i < kMaxRepeats * proposals.size(); ++i) {
    if (numFruitless >= proposals.size() || isSettled())
      return;
    bool gains = best.improve(proposals[i % proposals.size()]);
    numFruitless = gains ? 1 : numFruitless + 1;
  }
}

void Search::tryProposals() {
  round.restraints.resize(graph.nodes.size());
  round.nodeSkeletons.resize(graph.nodes.size());
  round.keepsPresent = goal == Goal::FewestReshapes;
  std::vector<unsigned> edges;
  std::array<std::vector<unsigned>, 5> byWorth;
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    unsigned depth = graph.getDepth(use);
    // Two ops that both stay agree, unless a reshape stands between them.
    if (!graph.isEdge(use) ||
        !(graph.roots[use.root].producer || use.consumer || depth))
      continue;
    edges.push_back(index);
    (depth ? byWorth[getWorth(graph, use)] : round.waves[0]).push_back(index);
  }
  for (const std::vector<unsigned> &uses : byWorth)
    llvm::append_range(round.waves[1], uses);
  propose();
  if (isSettled())
    return;

  round.pinsLate = true;
  proposeEachShape(edges);
  if (!isSettled())
    proposeMergedShapes(edges);
  repeatProposals();
}

void Search::blameRestrainedNodes() {
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    const Graph::Root &root = graph.roots[use.root];
    for (Graph::End end : {root.producer, use.consumer}) {
      if (!end || round.restraints[end.node] == Restraint::None)
        continue;
      Obstacle obstacle{};
      obstacle.kind = round.copyingNodes.contains(end.node)
                          ? Obstacle::Copy
                          : Obstacle::TwoDynamic;
      obstacle.op = use.operand->getOwner();
      obstacle.other = getOwner(root.value);
      if (graph.nodes[end.node].op != obstacle.op)
        std::swap(obstacle.op, obstacle.other);
      obstacles.try_emplace(index, obstacle);
    }
  }
}

Solution Search::run() {
  if (goal == Goal::LowestRank || !best.isComplete()) {
    graph.findNodes();
    tryProposals();
    best.finish();
    blameRestrainedNodes();
  }
  Solution solution;
  solution.plan = listSteps(graph, best.plans, best.costs);
  for (const RootCost &cost : best.costs)
    solution.price += cost.price;
  // With the reshapes gone, a fixed size may be traced to more values.
  solution.isFinal = solution.plan.empty()
                         ? graph.idlePacks.empty()
                         : goal == Goal::FewestReshapes && isSettled() &&
                               !graph.facts.fixesSize() && !graph.mayRevealMore;
  solution.obstacles = std::move(obstacles);
  solution.storage = {std::move(round.barePlans), std::move(round.fittedPlans)};
  return solution;
}

Solution reshape::solve(Graph &graph, Goal goal) {
  return Search(graph, goal).run();
}
