//===- Selection.cpp - Take the best of two labellings --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Selection.h"

#include "Solver/ChoiceSolver.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// The cost of a graph in which each node has the choice of two plans. A root
/// pays once for each view that some reader needs.
class Mix {
public:
  Mix(Graph &graph, NeedCache &needs, const Labelling &present,
      const Labelling &proposal)
      : graph(graph), needs(needs), labellings{&present, &proposal} {
    for (auto [old, proposed] : llvm::zip_equal(present, proposal))
      choices.push_back(old == proposed ? ChoiceSolver::kNever
                                        : solver.addChoice());
  }

  void addRoot(const Graph::Root &root);

  ChoiceSolver solver;
  /// For each node, whether it takes the proposal.
  std::vector<ChoiceSolver::Choice> choices;

private:
  /// Who needs one view of a root, given the plan of its producer.
  struct Reading {
    Price price = 0;
    /// Those that need it with their present plan, and with the proposed one.
    std::array<SmallVector<ChoiceSolver::Choice, 2>, 2> readers;
    bool isCertain = false;
  };

  ChoiceSolver::Choice getChoice(Graph::End end) const {
    return end ? choices[end.node] : ChoiceSolver::kNever;
  }
  /// Calls `visit` with the need of `use` for each choice of its two ends, and
  /// the price of its harm.
  template <typename Visit>
  void forEachNeed(const Graph::Use &use, Visit visit);
  void addLoneUse(const Graph::Use &use);
  void addUse(const Graph::Use &use);
  void addView(const std::array<Reading, 2> &readings);

  Graph &graph;
  NeedCache &needs;
  std::array<const Labelling *, 2> labellings;
  llvm::SmallMapVector<llvm::hash_code, std::array<Reading, 2>, 4> readings;
  /// What the choice of the producer and each other choice cost together.
  llvm::SmallMapVector<uint64_t, ChoiceSolver::Table, 4> tables;
};
} // namespace

template <typename Visit>
void Mix::forEachNeed(const Graph::Use &use, Visit visit) {
  Graph::End from = graph.roots[use.root].producer;
  bool isReaderFixed = getChoice(use.consumer) == ChoiceSolver::kNever;
  bool isProducerFixed = getChoice(from) == ChoiceSolver::kNever;
  for (unsigned below = 0; below < (isReaderFixed ? 1 : 2); ++below) {
    const OpPlan *consumer = getPlan(*labellings[below], use.consumer);
    for (unsigned above = 0; above < (isProducerFixed ? 1 : 2); ++above) {
      const OpPlan *producer = getPlan(*labellings[above], from);
      const Need &need = needs.get(use, producer, consumer);
      bool harms = need.harm != Need::Harmless && (producer || consumer);
      visit(above, below, need, harms ? kForbiddenPrice : 0);
    }
  }
}

/// Most tensors have one reader, which shares its views with nobody.
void Mix::addLoneUse(const Graph::Use &use) {
  Price price = getPrice(graph, use);
  ChoiceSolver::Table table{};
  forEachNeed(
      use, [&](unsigned above, unsigned below, const Need &need, Price harm) {
        table[above][below] = harm + price * need.views.size();
      });
  solver.add(getChoice(graph.roots[use.root].producer), getChoice(use.consumer),
             table);
}

void Mix::addUse(const Graph::Use &use) {
  ChoiceSolver::Choice reader = getChoice(use.consumer);
  Price price = getPrice(graph, use);
  forEachNeed(
      use, [&](unsigned above, unsigned below, const Need &need, Price harm) {
        if (harm)
          tables[reader][above][below] += harm;
        if (price == 0)
          return;
        for (llvm::hash_code view : need.views) {
          Reading &reading = readings[view][above];
          reading.price = std::max(reading.price, price);
          // A node may read the same shape with both its plans.
          reading.isCertain |= reader == ChoiceSolver::kNever ||
                               (!reading.readers[1 - below].empty() &&
                                reading.readers[1 - below].back() == reader);
          reading.readers[below].push_back(reader);
        }
      });
}

void Mix::addView(const std::array<Reading, 2> &readings) {
  for (unsigned below = 0; below < 2; ++below) {
    ArrayRef<ChoiceSolver::Choice> last;
    ChoiceSolver::Choice choice = ChoiceSolver::kNever;
    for (auto [above, reading] : llvm::enumerate(readings)) {
      ArrayRef<ChoiceSolver::Choice> readers = reading.readers[below];
      if (reading.isCertain)
        tables[ChoiceSolver::kNever][above][below] += reading.price;
      if (reading.isCertain || readers.empty())
        continue;
      // The answer is only exact if the same readers have one choice.
      if (readers != std::exchange(last, readers))
        choice = below ? solver.addAny(readers) : solver.addAll(readers);
      tables[choice][above][below] += reading.price;
    }
  }
}

void Mix::addRoot(const Graph::Root &root) {
  bool hasChoice = getChoice(root.producer) != ChoiceSolver::kNever;
  for (unsigned i = root.firstUse; i != Graph::kNone && !hasChoice;
       i = graph.uses[i].next)
    hasChoice = getChoice(graph.uses[i].consumer) != ChoiceSolver::kNever;
  if (!hasChoice || root.isRebuildable || root.firstUse == Graph::kNone)
    return;
  if (graph.uses[root.firstUse].next == Graph::kNone)
    return addLoneUse(graph.uses[root.firstUse]);

  readings.clear();
  tables.clear();
  forEachReader(graph, root, [&](const Graph::Use &use) { addUse(use); });
  for (const auto &view : llvm::make_second_range(readings))
    addView(view);
  for (const auto &[choice, table] : tables)
    solver.add(getChoice(root.producer), choice, table);
}

Selection::Selection(Graph &graph, Goal goal)
    : costs(graph.roots.size()), graph(graph), goal(goal), needs(graph),
      rootVersions(graph.roots.size(), version) {
  for (auto [root, cost] : llvm::zip_equal(graph.roots, costs))
    if (root.firstView != Graph::kNone)
      cost = getCost(needs, root, plans);
}

Price Selection::getRankPrice(unsigned node, const OpPlan *plan) const {
  if (goal != Goal::LowestRank || !plan)
    return 0;
  const LoopSpace &space = *graph.nodes[node].space;
  size_t rise = plan->loops.size() - space.loops.size();
  for (auto [port, shape] : llvm::zip_equal(space.ports, plan->shapes))
    rise += shape.size() - port.shape.size();
  return static_cast<int64_t>(rise) * kRankPrice;
}

Labelling Selection::findCheapestMix(const Labelling &proposal) {
  Mix mix(graph, needs, plans, proposal);
  for (auto [node, choice] : llvm::enumerate(mix.choices))
    mix.solver.add(choice, getRankPrice(node, proposal[node]) -
                               getRankPrice(node, plans[node]));
  for (const Graph::Root &root : graph.roots)
    mix.addRoot(root);
  BitVector isTaken = mix.solver.solve();
  Labelling cheapest = plans;
  for (auto [node, choice] : llvm::enumerate(mix.choices))
    if (choice != ChoiceSolver::kNever && isTaken[choice])
      cheapest[node] = proposal[node];
  return cheapest;
}

bool Selection::adopt(const Labelling &candidate, bool mustBeComplete) {
  auto differs = [&](Graph::End end) {
    return end && candidate[end.node] != plans[end.node];
  };
  struct Change {
    unsigned root;
    unsigned node;
    RootCost cost;
  };
  std::vector<Change> changes;
  llvm::IntEqClasses classes(graph.nodes.size());
  BitVector isHarmful(graph.nodes.size());
  for (auto [index, root] : llvm::enumerate(graph.roots)) {
    if (root.isRebuildable)
      continue;
    unsigned first = differs(root.producer) ? root.producer.node : Graph::kNone;
    for (unsigned i = root.firstUse; i != Graph::kNone;
         i = graph.uses[i].next) {
      const Graph::Use &use = graph.uses[i];
      if (!differs(use.consumer))
        continue;
      unsigned node = use.consumer.node;
      // Only reshapes with a price make the readers depend on each other.
      if (!root.isComputed)
        isHarmful[node] =
            isHarmful[node] ||
            (candidate[node] && getHarm(graph, use, nullptr, candidate[node]));
      else if (first == Graph::kNone)
        first = node;
      else
        classes.join(first, node);
    }
    if (first != Graph::kNone)
      changes.push_back({static_cast<unsigned>(index), first,
                         getCost(needs, root, candidate)});
  }

  classes.compress();
  std::vector<Price> rises(classes.getNumClasses());
  BitVector isRejected(rises.size());
  for (auto [node, plan] : llvm::enumerate(candidate)) {
    rises[classes[node]] +=
        getRankPrice(node, plan) - getRankPrice(node, plans[node]);
    if (isHarmful[node])
      isRejected.set(classes[node]);
  }
  for (const Change &change : changes) {
    rises[classes[change.node]] += change.cost.price - costs[change.root].price;
    if (change.cost.isForbidden || (mustBeComplete && change.cost.price))
      isRejected.set(classes[change.node]);
  }

  auto gains = [&](unsigned node) {
    return rises[classes[node]] < 0 && !isRejected[classes[node]];
  };
  bool adoptsAny = false;
  for (auto [node, plan] : llvm::enumerate(plans)) {
    if (!gains(node))
      continue;
    plan = candidate[node];
    adoptsAny = true;
  }
  version += adoptsAny;
  for (const Change &change : changes) {
    if (!gains(change.node))
      continue;
    costs[change.root] = change.cost;
    rootVersions[change.root] = version;
  }
  return adoptsAny;
}

bool Selection::improveCompletely(const Labelling &proposal) {
  return adopt(proposal, /*mustBeComplete=*/true);
}

Labelling Selection::keepPromising(const Labelling &proposal,
                                   unsigned since) const {
  llvm::IntEqClasses sets(plans.size());
  SmallVector<std::pair<unsigned, unsigned>> rootsAndNodes;
  for (const Graph::Root &root : graph.roots) {
    unsigned first = Graph::kNone;
    auto add = [&](Graph::End end) {
      if (!end || proposal[end.node] == plans[end.node])
        return;
      if (first == Graph::kNone)
        rootsAndNodes.emplace_back(&root - graph.roots.begin(),
                                   first = end.node);
      sets.join(first, end.node);
    };
    add(root.producer);
    if (root.isRebuildable || (!root.isComputed && first == Graph::kNone))
      continue;
    for (unsigned i = root.firstUse; i != Graph::kNone; i = graph.uses[i].next)
      add(graph.uses[i].consumer);
  }
  sets.compress();
  // A lower rank gains by itself, also for a node that touches no such root.
  BitVector mayGain(sets.getNumClasses(), goal == Goal::LowestRank);
  BitVector isNew(sets.getNumClasses(), since == 0);
  for (auto [root, node] : rootsAndNodes) {
    if (costs[root].price)
      mayGain.set(sets[node]);
    if (rootVersions[root] > since)
      isNew.set(sets[node]);
  }
  Labelling promising = plans;
  for (auto [node, plan] : llvm::enumerate(proposal))
    if (mayGain[sets[node]] && isNew[sets[node]])
      promising[node] = plan;
  return promising;
}

bool Selection::improve(const Labelling &whole, unsigned since) {
  assert(whole.size() == plans.size() && "a proposal has a plan for each node");
  Labelling proposal = keepPromising(whole, since);
  if (proposal == plans)
    return false;
  // Most of a graph has no conflict, and needs no solver.
  bool gains = improveCompletely(proposal);
  if (proposal == plans || (goal == Goal::FewestReshapes && isComplete()))
    return gains;
  Labelling mix = findCheapestMix(proposal);
  return (mix != plans && adopt(mix, /*mustBeComplete=*/false)) || gains;
}

void Selection::finish() {
  for (auto [root, cost] : llvm::zip_equal(graph.roots, costs))
    if ((!root.isComputed || root.isRebuildable) &&
        root.firstView != Graph::kNone && !plans.empty())
      cost = getCost(needs, root, plans);
}
