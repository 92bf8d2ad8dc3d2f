//===- Solver.cpp - Plan a whole function ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Solver.h"

#include "Models/OpKinds.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace mlir::reshape;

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

/// Lower is better.
static unsigned getWorth(const Graph &graph, const Graph::Use &use) {
  if (graph.getDepth(use) == 0)
    return 0;
  const Graph::Root &root = graph.roots[use.root];
  if (graph.uses[root.firstUse].next != Graph::kNone || !root.producer)
    return 4;
  auto hasLoop = [&](LoopKind kind) {
    return llvm::any_of(
        graph.nodes[root.producer.node].space->loops,
        [&](const SizedLoop &loop) { return loop.kind == kind; });
  };
  if (hasLoop(LoopKind::Reduction))
    return 1;
  return hasLoop(LoopKind::Resized) ? 3 : 2;
}

void Solution::orderEdges() {
  std::vector<unsigned> byWorth[5];
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    const Graph::Root &root = graph.roots[use.root];
    // Two ops that both stay agree, unless a reshape stands between them.
    if (graph.isEdge(use) &&
        (root.producer || use.consumer || graph.getDepth(use)))
      byWorth[getWorth(graph, use)].push_back(index);
  }
  round.edges.clear();
  for (const std::vector<unsigned> &edges : byWorth)
    llvm::append_range(round.edges, edges);
}

/// Changed nodes that share roots, and what their plans gain together.
struct Solution::Component {
  int interiorDelta = 0;
  int rankDelta = 0;
  bool hasBetterRoot = false;
  bool breaksLowering = false;
};

bool Solution::isWorthwhile(const Component &component) const {
  if (component.breaksLowering)
    return false;
  return component.interiorDelta < 0 ||
         (round.goal == Goal::LowestRank && component.interiorDelta == 0 &&
          component.rankDelta < 0);
}

static int getRankDelta(const LoopSpace &space, const OpPlan &plan) {
  size_t delta = plan.loops.size() - space.loops.size();
  for (auto [port, shape] : llvm::zip_equal(space.ports, plan.shapes))
    delta += shape.size() - port.shape.size();
  return static_cast<int>(delta);
}

/// Calls `visit` for each node at `root` that has a plan.
static void forEachChangedNode(const Round &round, const Graph::Root &root,
                               function_ref<void(unsigned)> visit) {
  auto visitEnd = [&](Graph::End end) {
    if (end && round.plans[end.node])
      visit(end.node);
  };
  visitEnd(root.producer);
  for (unsigned use = root.firstUse; use != Graph::kNone;
       use = round.graph.uses[use].next)
    visitEnd(round.graph.uses[use].consumer);
}

bool Solution::restrain(unsigned root, ArrayRef<Restraint> previous) {
  bool breaksLowering = costs[root].breaksLowering;
  if (!breaksLowering && costs[root].interior <= baseline[root].interior)
    return false;
  forEachChangedNode(round, graph.roots[root], [&](unsigned node) {
    Restraint next = Restraint::FixedForCost;
    if (breaksLowering)
      next = previous[node] == Restraint::None ? Restraint::KeepDynamicLoops
                                               : Restraint::FixedForLowering;
    round.restraints[node] = std::max(round.restraints[node], next);
  });
  return true;
}

bool Solution::judge(bool mayRetry) {
  CostModel model(graph, round.plans);
  llvm::IntEqClasses classes(graph.nodes.size());
  std::vector<unsigned> nodeAtRoot(graph.roots.size(), Graph::kNone);
  costs = baseline;
  for (auto [index, root] : llvm::enumerate(graph.roots)) {
    unsigned &first = nodeAtRoot[index];
    // Only interior reshapes make the changes at a root depend on each other.
    bool couples = root.isComputed && !root.isRebuildable;
    forEachChangedNode(round, root, [&](unsigned node) {
      if (first == Graph::kNone)
        first = node;
      else if (couples)
        classes.join(first, node);
    });
    if (first == Graph::kNone)
      continue;
    costs[index] = model.getCost(root);
    if (costs[index].breaksLowering)
      forEachChangedNode(round, root, [&, index = index](unsigned node) {
        classes.join(first, node);
        if (costs[index].copies)
          round.copyingNodes.insert(node);
      });
  }

  classes.compress();
  std::vector<Component> components(classes.getNumClasses());
  for (auto [node, plan] : llvm::enumerate(round.plans))
    if (plan)
      components[classes[node]].rankDelta +=
          getRankDelta(*graph.nodes[node].space, *plan);
  for (auto [node, cost, old] : llvm::zip_equal(nodeAtRoot, costs, baseline)) {
    if (node == Graph::kNone)
      continue;
    Component &component = components[classes[node]];
    component.interiorDelta += cost.interior - old.interior;
    component.hasBetterRoot |= cost.interior < old.interior;
    component.breaksLowering |= cost.breaksLowering;
  }

  bool retry = false;
  std::vector<Restraint> previous = round.restraints;
  for (auto [root, node] : llvm::enumerate(nodeAtRoot)) {
    if (!mayRetry || node == Graph::kNone)
      continue;
    const Component &component = components[classes[node]];
    if (!isWorthwhile(component) &&
        (component.hasBetterRoot || round.goal == Goal::LowestRank))
      retry |= restrain(root, previous);
  }
  if (retry)
    return true;

  bool dropsPlans = false;
  for (auto [node, plan] : llvm::enumerate(round.plans)) {
    const Component &component = components[classes[node]];
    if (!plan || isWorthwhile(component))
      continue;
    if (component.breaksLowering)
      unlowerable.insert(node);
    plan = nullptr;
    dropsPlans = true;
  }
  for (auto [node, cost, root] :
       llvm::zip_equal(nodeAtRoot, costs, graph.roots))
    if (dropsPlans && node != Graph::kNone)
      cost = model.getCost(root);
  return false;
}

Solution::Solution(Graph &graph, Goal goal) : graph(graph), round(graph, goal) {
  CostModel unchanged(graph, {});
  bool hasInterior = false;
  baseline.resize(graph.roots.size());
  for (auto [root, cost] : llvm::zip_equal(graph.roots, baseline)) {
    if (root.firstView != Graph::kNone)
      cost = unchanged.getCost(root);
    hasInterior |= cost.interior > 0;
  }
  if (goal == Goal::FewestReshapes && !hasInterior) {
    costs = std::move(baseline);
    return;
  }

  graph.findNodes();
  round.restraints.resize(graph.nodes.size());
  constexpr unsigned kMaxRounds = 5;
  for (unsigned number = 1;; ++number) {
    round.obstacles.clear();
    orderEdges();
    solveCuts(round);
    solveUnitDims(round);
    if (!judge(/*mayRetry=*/number < kMaxRounds))
      return;
  }
}

Obstacle Solution::getObstacle(unsigned index) const {
  if (auto known = round.obstacles.find(index); known != round.obstacles.end())
    return known->second;
  const Graph::Use &use = graph.uses[index];
  const Graph::Root &root = graph.roots[use.root];
  auto isUnlowerable = [&](Graph::End end) {
    return end && unlowerable.contains(end.node);
  };
  Obstacle obstacle{};
  obstacle.kind =
      isUnlowerable(use.consumer) || isUnlowerable(root.producer)
          ? (round.copyingNodes.empty() ? Obstacle::TwoDynamic : Obstacle::Copy)
          : Obstacle::NoGain;
  obstacle.op = use.operand->getOwner();
  obstacle.other = root.value.getDefiningOp();
  return obstacle;
}
