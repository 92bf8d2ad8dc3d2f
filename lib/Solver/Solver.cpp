//===- Solver.cpp - Plan a whole graph ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Solver.h"

#include "Graph/Print.h"
#include "Models/OpKinds.h"
#include "Solver/Seeds.h"
#include "Solver/Steps.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "reshape-solver"

using namespace mlir;
using namespace mlir::reshape;

/// These keep the time linear.
static constexpr unsigned kMaxShapes = 8;
static constexpr unsigned kMaxRepeats = 6;
static constexpr unsigned kMaxRetries = 4;

namespace {
class Search {
public:
  Search(Graph &graph, Goal goal, Selection &best)
      : workspace(graph, goal), graph(graph), goal(goal), best(best) {}

  void run();

  Workspace workspace;
  /// The first that each use has met.
  DenseMap<unsigned, Obstacle> obstacles;

private:
  struct Offered {
    Labelling plans;
    /// What `best` was after their last turn.
    unsigned version = 0;
  };

  /// Plans the components that may still gain, or all before they are known.
  Proposal join(JoinOrder order, const Components *components);
  /// Each returns whether the plans gain.
  bool mixIn(Offered &proposal, StringRef kind);
  bool offer(Labelling plans, StringRef kind);
  /// Offers `proposal`, and while it does harm, what `order` gives once the
  /// harmful nodes have less freedom. Returns the last.
  Proposal offerUntilHarmless(Proposal proposal, const JoinOrder &order,
                              const Components &components);
  /// Whether more proposals are of no use after `last`.
  bool isSettled(const Proposal &last) const;
  void offerEachShape(SeedPicker &picker, SeedPicker::Shapes shapes,
                      const Components &components);
  void repeatOffers();

  Graph &graph;
  Goal goal;
  Selection &best;
  std::vector<Offered> offered;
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

/// The edges without a reshape come early, so what agrees stays so.
static JoinOrder orderByWorth(const Graph &graph, Goal goal) {
  JoinOrder order;
  order.keepsPresent = goal == Goal::FewestReshapes;
  std::array<std::vector<unsigned>, 5> byWorth;
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    unsigned depth = graph.getDepth(use);
    // Two ops that both stay agree, unless a reshape stands between them.
    if (graph.isEdge(use) &&
        (graph.roots[use.root].producer || use.consumer || depth))
      (depth ? byWorth[getWorth(graph, use)] : order.early).push_back(index);
  }
  for (const std::vector<unsigned> &edges : byWorth)
    llvm::append_range(order.late, edges);
  return order;
}

/// The edges between nodes come early, so that those get each other's cuts.
static JoinOrder orderNodesFirst(const Workspace &workspace,
                                 const JoinOrder &all) {
  const Graph &graph = workspace.graph;
  std::vector<unsigned> edges = all.early;
  llvm::append_range(edges, all.late);
  llvm::sort(edges);
  JoinOrder order{{}, {}, all.keepsPresent, /*pinsLate=*/true};
  for (unsigned edge : edges) {
    const Graph::Use &use = graph.uses[edge];
    bool isInner = workspace.mayChange(graph.roots[use.root].producer) &&
                   workspace.mayChange(use.consumer);
    (isInner || use.forbidsReshape ? order.early : order.late).push_back(edge);
  }
  return order;
}

/// Those that still have a reshape with a price.
static BitVector findOpenComponents(const Components &components,
                                    const Selection &best) {
  BitVector isOpen(components.size());
  for (auto [root, cost] : llvm::enumerate(best.costs))
    if (cost.price)
      isOpen.set(components.ofRoot(root));
  return isOpen;
}

[[maybe_unused]] static void trace(StringRef step, const Selection &best) {
  llvm::dbgs() << step << " leaves "
               << static_cast<int64_t>(best.getPrice() / kInteriorPrice)
               << " interior reshapes\n";
}

Proposal Search::join(JoinOrder order, const Components *components) {
  BitVector isOpen(graph.nodes.size(), true);
  if (components && goal == Goal::FewestReshapes) {
    BitVector hasPrice = findOpenComponents(*components, best);
    for (unsigned node = 0; node < isOpen.size(); ++node)
      isOpen[node] = hasPrice[components->ofNode(node)];
    for (std::vector<unsigned> *edges : {&order.early, &order.late})
      llvm::erase_if(*edges, [&](unsigned edge) {
        return !hasPrice[components->ofRoot(graph.uses[edge].root)];
      });
  }
  return joinEdges(workspace, best.plans, std::move(isOpen), order);
}

bool Search::mixIn(Offered &proposal, [[maybe_unused]] StringRef kind) {
  bool gains = best.improve(proposal.plans, proposal.version);
  proposal.version = best.getVersion();
  LLVM_DEBUG(trace(kind, best));
  return gains;
}

bool Search::offer(Labelling plans, StringRef kind) {
  return llvm::none_of(
             offered, [&](const Offered &old) { return old.plans == plans; }) &&
         mixIn(offered.emplace_back(Offered{std::move(plans)}), kind);
}

Proposal Search::offerUntilHarmless(Proposal proposal, const JoinOrder &order,
                                    const Components &components) {
  offer(proposal.plans, "joining edges");
  for (unsigned retry = 0;
       retry < kMaxRetries && proposal.plans != best.plans &&
       workspace.limitHarmfulNodes(proposal.plans);
       ++retry) {
    proposal = join(order, &components);
    offer(proposal.plans, "joining with less freedom");
  }
  obstacles.insert(proposal.obstacles.begin(), proposal.obstacles.end());
  return proposal;
}

bool Search::isSettled(const Proposal &last) const {
  return goal == Goal::FewestReshapes
             ? best.isComplete()
             : last.obstacles.empty() && last.plans == best.plans;
}

void Search::offerEachShape(SeedPicker &picker, SeedPicker::Shapes shapes,
                            const Components &components) {
  picker.findOffers(shapes);
  for (unsigned turn = 0; turn < kMaxShapes; ++turn) {
    std::optional<std::vector<Seed>> seeds = picker.pickNext();
    if (!seeds)
      return;
    if (offer(spreadSeeds(workspace, components, best.plans, std::move(*seeds)),
              "spreading seeds"))
      picker.findOffers(shapes);
  }
}

void Search::repeatOffers() {
  for (unsigned turn = 0; turn < kMaxRepeats; ++turn)
    for (Offered &proposal : offered)
      if (proposal.version != best.getVersion())
        mixIn(proposal, "repeating");
}

void Search::run() {
  // Step 1.
  best.plans.resize(graph.nodes.size());
  JoinOrder order = orderByWorth(graph, goal);
  Proposal last = join(order, /*components=*/nullptr);
  best.improveCompletely(last.plans);
  LLVM_DEBUG(trace("joining edges", best));
  if (isSettled(last))
    return;

  // Step 2. Two mixes find the minimum only as long as there is no third shape,
  // so where two shapes compete, those come before the rest of step 1.
  Components components(graph);
  SeedPicker picker(workspace, components, best);
  offerEachShape(picker, SeedPicker::Shapes::Pairs, components);
  last = offerUntilHarmless(std::move(last), order, components);
  if (isSettled(last))
    return;
  offerEachShape(picker, SeedPicker::Shapes::All, components);

  // Step 3. The second turn gives the nodes only each other's cuts.
  order = orderNodesFirst(workspace, order);
  for (unsigned turn = 0; turn < 2 && !isSettled(last); ++turn) {
    last = offerUntilHarmless(join(order, &components), order, components);
    order.late.clear();
    order.keepsPresent = false;
  }

  // Step 4.
  if (!isSettled(last))
    repeatOffers();
}

/// Gives the edges at the nodes that have lost freedom the cause of that.
static void blameLimitedNodes(const Workspace &workspace,
                              DenseMap<unsigned, Obstacle> &obstacles) {
  const Graph &graph = workspace.graph;
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    const Graph::Root &root = graph.roots[use.root];
    for (Graph::End end : {root.producer, use.consumer}) {
      std::optional<Obstacle::Kind> kind =
          end ? workspace.whyLimited(end.node) : std::nullopt;
      if (!kind)
        continue;
      Obstacle obstacle{};
      obstacle.kind = *kind;
      obstacle.op = use.operand->getOwner();
      obstacle.other = getOwner(root.value);
      if (graph.nodes[end.node].op != obstacle.op)
        std::swap(obstacle.op, obstacle.other);
      obstacles.try_emplace(index, obstacle);
    }
  }
}

/// Whether a component that keeps a reshape may look different once `best` is
/// applied. The search depends on where it starts, so it might then find more.
static bool mayStirConflicts(const Graph &graph, const Selection &best) {
  Components components(graph);
  BitVector isOpen = findOpenComponents(components, best);
  for (auto [node, plan] : llvm::enumerate(best.plans))
    if (plan && isOpen[components.ofNode(node)])
      return true;
  for (auto [root, cost] : llvm::enumerate(best.costs))
    if (cost.rebuildsViews && isOpen[components.ofRoot(root)])
      return true;
  // Facts about sizes, and what a loop copies, reach beyond a component.
  return llvm::any_of(graph.uses, [](const Graph::Use &use) {
    return use.isInLoop ||
           !cast<ShapedType>(use.operand->get().getType()).hasStaticShape();
  });
}

Solution reshape::solve(Graph &graph, Goal goal) {
  Solution solution;
  Selection best(graph, goal);
  bool mayGainAgain = goal == Goal::LowestRank;
  [[maybe_unused]] Price before = best.getPrice();
  if (goal == Goal::LowestRank || !best.isComplete()) {
    graph.findNodes();
    LLVM_DEBUG(printGraph(llvm::dbgs(), graph));
    Search search(graph, goal, best);
    search.run();
    best.finish();
    solution.obstacles = std::move(search.obstacles);
    if (!best.isComplete()) {
      blameLimitedNodes(search.workspace, solution.obstacles);
      mayGainAgain = mayGainAgain || mayStirConflicts(graph, best);
    }
    solution.storage = {std::move(search.workspace.barePlans),
                        std::move(search.workspace.fittedPlans)};
  }

  // Step 5.
  solution.plan = listSteps(graph, best.plans, best.costs);
  solution.price = best.getPrice();
  assert(solution.price <= before && "no plan adds an interior reshape");
  // With the reshapes gone, a fixed size may be traced to more values.
  solution.isFinal =
      solution.plan.empty()
          ? graph.idlePacks.empty()
          : !mayGainAgain && !graph.facts.fixesSize() && !graph.mayRevealMore;
  LLVM_DEBUG(
      llvm::dbgs() << (solution.isFinal ? "final\n" : "to be solved again\n"));
  return solution;
}

#undef DEBUG_TYPE
