//===- Solver.cpp - Plan a whole graph ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Solver.h"

#include "Models/OpKinds.h"
#include "Solver/Seeds.h"
#include "Solver/Steps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::reshape;

/// These keep the time linear.
static constexpr unsigned kMaxShapes = 8;
static constexpr unsigned kMaxRepeats = 6;
static constexpr unsigned kMaxRestraints = 4;

namespace {
class Search {
public:
  Search(Graph &graph, Goal goal)
      : graph(graph), goal(goal), round(graph, goal), best(graph, goal) {}

  Solution run();

private:
  void tryProposals();
  /// Works out `round.plans` from its waves or seeds.
  void makeProposal();
  /// Returns whether `proposal` gains.
  bool mixIn(const Labelling &proposal);
  /// The same for a proposal that is new, which it keeps for later.
  bool offer(const Labelling &proposal);
  /// Offers `round.plans`, and if they do harm, more restrained ones.
  void offerRestrained();
  /// Restrains the nodes whose proposed plans do harm. Returns whether any do.
  bool restrainHarmfulNodes();
  /// Whether more proposals are of no use.
  bool isSettled() const;
  void proposeEachShape(SeedPicker &picker, SeedPicker::Shapes shapes);
  void proposeCommonShapes();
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

void Search::makeProposal() {
  round.obstacles.clear();
  solveCuts(round);
  solveUnitDims(round);
}

bool Search::mixIn(const Labelling &proposal) {
  bool gains = best.improve(proposal);
  numFruitless = gains ? 1 : numFruitless + 1;
  return gains;
}

bool Search::offer(const Labelling &proposal) {
  if (llvm::is_contained(proposals, proposal))
    return false;
  proposals.push_back(proposal);
  return mixIn(proposal);
}

void Search::offerRestrained() {
  offer(round.plans);
  for (unsigned attempt = 0;
       attempt < kMaxRestraints && round.plans != best.plans &&
       restrainHarmfulNodes();
       ++attempt) {
    makeProposal();
    offer(round.plans);
  }
  obstacles.insert(round.obstacles.begin(), round.obstacles.end());
}

bool Search::isSettled() const {
  return goal == Goal::FewestReshapes
             ? best.isComplete()
             : round.obstacles.empty() && round.plans == best.plans;
}

void Search::proposeEachShape(SeedPicker &picker, SeedPicker::Shapes shapes) {
  // What a seed runs into explains nothing, as no op has asked for it.
  llvm::SaveAndRestore obstaclesOfWaves(round.obstacles);
  llvm::SaveAndRestore plansOfWaves(round.plans);
  llvm::SaveAndRestore waves(round.waves);
  llvm::SaveAndRestore<const Labelling *> base(round.base, &best.plans);
  picker.findOffers(shapes);
  for (unsigned turn = 0; turn < kMaxShapes; ++turn) {
    std::optional<std::vector<Seed>> seeds = picker.pickNext();
    if (!seeds)
      break;
    round.seeds = std::move(*seeds);
    makeProposal();
    for (auto [node, plan] : llvm::enumerate(round.plans))
      if (!round.isReached[node])
        plan = best.plans[node];
    if (offer(round.plans))
      picker.findOffers(shapes);
  }
  round.seeds.clear();
}

/// Joins the nodes to each other first, so that they get each other's cuts. The
/// second turn gives them only those, and merges all else.
void Search::proposeCommonShapes() {
  std::vector<unsigned> edges = std::move(round.waves[0]);
  llvm::append_range(edges, round.waves[1]);
  llvm::sort(edges);
  round.waves = {};
  for (unsigned index : edges) {
    const Graph::Use &use = graph.uses[index];
    round.waves[!round.isInner(use) && !use.isRigid].push_back(index);
  }
  round.pinsLate = true;
  for (unsigned turn = 0; turn < 2 && !isSettled(); ++turn) {
    makeProposal();
    offerRestrained();
    round.waves[1].clear();
    round.keepsPresent = false;
  }
}

void Search::repeatProposals() {
  for (size_t i = 0; i < kMaxRepeats * proposals.size(); ++i) {
    if (numFruitless >= proposals.size() || isSettled())
      return;
    mixIn(proposals[i % proposals.size()]);
  }
}

void Search::tryProposals() {
  round.restraints.resize(graph.nodes.size());
  round.nodeSkeletons.resize(graph.nodes.size());
  round.keepsPresent = goal == Goal::FewestReshapes;
  std::array<std::vector<unsigned>, 5> byWorth;
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    unsigned depth = graph.getDepth(use);
    // Two ops that both stay agree, unless a reshape stands between them.
    if (!graph.isEdge(use) ||
        !(graph.roots[use.root].producer || use.consumer || depth))
      continue;
    (depth ? byWorth[getWorth(graph, use)] : round.waves[0]).push_back(index);
  }
  for (const std::vector<unsigned> &uses : byWorth)
    llvm::append_range(round.waves[1], uses);
  makeProposal();
  best.improveCompletely(round.plans);
  if (isSettled())
    return;

  // Two cuts find the minimum only as long as there is no third shape.
  SeedPicker picker(round, best);
  proposeEachShape(picker, SeedPicker::Shapes::Pairs);
  offerRestrained();
  if (isSettled())
    return;
  proposeEachShape(picker, SeedPicker::Shapes::All);
  proposeCommonShapes();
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
