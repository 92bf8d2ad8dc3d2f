//===- Solver.cpp - Plan a whole graph ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Solver.h"

#include "Models/OpKinds.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

/// These keep the time linear.
static constexpr unsigned kMaxShapes = 8;
static constexpr unsigned kMaxRepeats = 6;

Operation *reshape::getPoint(const Graph::Use &use) {
  return getAnchor(use.operand->getOwner());
}

Shape Round::getOldProducerShape(const Graph::Use &use) {
  Value root = graph.roots[use.root].value;
  return graph.facts.getShape(root, getOriginOp(root));
}

Shape Round::getOldConsumerShape(const Graph::Use &use) {
  Value operand = use.operand->get();
  return graph.facts.getShape(operand, getOriginOp(operand));
}

const Skeleton *Round::getSkeleton(unsigned node) {
  if (!isFree({node, 0}))
    return nullptr;
  const LoopSpace &space = *graph.nodes[node].space;
  policy.keepsDynamicLoops = restraints[node] == Restraint::KeepDynamicLoops;
  // A lower rank is not worth hiding which tile a trip works on.
  policy.keepsResizedLoops =
      policy.keepsIndexedLoops && getEnclosingLoop(graph.nodes[node].op);
  MemoKey key;
  key.add(&space);
  key.add(policy.keepsDynamicLoops * 2 + policy.keepsResizedLoops);
  return skeletons.get(key, [&] { return Skeleton(space, policy); });
}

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

bool Solution::restrainHarmfulNodes() {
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
        round.restraints[end.node] = previous[end.node] == Restraint::None
                                         ? Restraint::KeepDynamicLoops
                                         : Restraint::Fixed;
      }
    });
  }
  return round.restraints != previous;
}

void Solution::propose() {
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

bool Solution::isSettled() const {
  return goal == Goal::FewestReshapes
             ? best.isComplete()
             : round.obstacles.empty() && round.plans == best.plans;
}

std::optional<Shape> Solution::getDemand(const Graph::Use &use) {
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

void Solution::proposeEachShape(ArrayRef<unsigned> edges) {
  struct Demand {
    Extent numElements;
    SmallVector<unsigned> uses;
    /// Those that no proposal has joined, until the shape has had its turn.
    SmallVector<unsigned> waiting;
  };
  std::vector<unsigned> neutral;
  llvm::MapVector<llvm::hash_code, Demand> demands;
  for (unsigned index : edges) {
    const Graph::Use &use = graph.uses[index];
    std::optional<Shape> shape = getDemand(use);
    if (!shape) {
      neutral.push_back(index);
    } else if (round.isFree(use.consumer) ||
               round.isFree(graph.roots[use.root].producer)) {
      Demand &demand = demands[llvm::hash_value(ArrayRef(*shape))];
      demand.numElements = getProduct(*shape);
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
    DenseSet<Extent> led;
    for (Demand &demand : llvm::make_second_range(demands)) {
      bool hasLed =
          !demand.waiting.empty() && led.insert(demand.numElements).second;
      llvm::erase_if(demand.waiting, [&](unsigned use) {
        return hasLed || !round.obstacles.contains(use);
      });
      isAnyWaiting |= !demand.waiting.empty();
    }
  }
}

/// Between shapes that take two reshapes, the merged one is a step from each.
void Solution::proposeMergedShapes(ArrayRef<unsigned> edges) {
  round.waves = {};
  for (unsigned index : edges)
    if (const Graph::Use &use = graph.uses[index];
        use.isRigid || (round.isFree(use.consumer) &&
                        round.isFree(graph.roots[use.root].producer)))
      round.waves[getDemand(use).has_value()].push_back(index);
  round.keepsPresent = false;
  propose();
}

void Solution::repeatProposals() {
  for (size_t i = 0; i < kMaxRepeats * proposals.size(); ++i) {
    if (numFruitless >= proposals.size() || isSettled())
      return;
    bool gains = best.improve(proposals[i % proposals.size()]);
    numFruitless = gains ? 1 : numFruitless + 1;
  }
}

void Solution::search() {
  round.restraints.resize(graph.nodes.size());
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
  if (llvm::any_of(best.costs, [](const RootCost &cost) {
        return cost.price >= 2 * kInteriorPrice;
      }))
    proposeMergedShapes(edges);
  repeatProposals();
}

Solution::Solution(Graph &graph, Goal goal)
    : graph(graph), goal(goal), round(graph, goal), best(graph, goal) {
  if (goal == Goal::FewestReshapes && best.isComplete())
    return;
  graph.findNodes();
  search();
  best.finish();
}

Obstacle Solution::getObstacle(unsigned index) const {
  if (auto known = obstacles.find(index); known != obstacles.end())
    return known->second;
  const Graph::Use &use = graph.uses[index];
  const Graph::Root &root = graph.roots[use.root];
  Obstacle obstacle{};
  obstacle.kind = Obstacle::NoGain;
  obstacle.op = use.operand->getOwner();
  obstacle.other = getOwner(root.value);
  for (Graph::End end : {root.producer, use.consumer}) {
    if (!end || round.restraints[end.node] == Restraint::None)
      continue;
    obstacle.kind = round.copyingNodes.contains(end.node)
                        ? Obstacle::Copy
                        : Obstacle::TwoDynamic;
    if (graph.nodes[end.node].op != obstacle.op)
      std::swap(obstacle.op, obstacle.other);
    break;
  }
  return obstacle;
}
