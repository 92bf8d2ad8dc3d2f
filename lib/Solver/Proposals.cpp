//===- Proposals.cpp - The two ways to propose plans ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/UnitDims.h"
#include "Solver/Draft.h"

using namespace mlir;
using namespace mlir::reshape;

static void completePlans(const Draft &draft, CutSolver &cuts,
                          ArrayRef<Seed> seeds, const JoinOrder &order,
                          Proposal &proposal) {
  proposal.plans = cuts.finish(order.keepsPresent);
  solveUnitDims(draft, seeds, order, proposal);
  for (auto [node, plan] : llvm::enumerate(draft.base))
    if (!draft.freeNodes[node])
      proposal.plans[node] = plan;
}

Proposal reshape::joinEdges(Workspace &workspace, const Labelling &base,
                            BitVector isOpen, const JoinOrder &order) {
  // A node that has lost its freedom goes back to how it is in the IR.
  Labelling others = base;
  Draft draft{workspace, others, std::move(isOpen)};
  CutSolver cuts(draft);
  for (unsigned node : draft.freeNodes.set_bits()) {
    if (workspace.mayChange({node, 0})) {
      cuts.addNode(node);
      continue;
    }
    draft.freeNodes.reset(node);
    others[node] = nullptr;
  }
  Proposal proposal;
  cuts.joinAll(order.early, proposal.obstacles);
  cuts.joinAll(order.late, proposal.obstacles);
  completePlans(draft, cuts, /*seeds=*/{}, order, proposal);
  return proposal;
}

namespace {
/// Frees one node after another, breadth first.
class Spread {
public:
  Spread(Workspace &workspace, const Components &components,
         const Labelling &base)
      : graph(workspace.graph), components(components),
        draft{workspace, base, BitVector(base.size())}, cuts(draft),
        isQueued(graph.uses.size()) {}

  Labelling run(std::vector<Seed> seeds);

private:
  void reach(Graph::End end, ArrayRef<Extent> seed);
  void cross(unsigned edge, ArrayRef<Extent> seed);

  Graph &graph;
  const Components &components;
  Draft draft;
  CutSolver cuts;
  /// Early are the edges between the free nodes, and late those around them.
  JoinOrder joined;
  std::vector<std::pair<unsigned, ArrayRef<Extent>>> queue;
  BitVector isQueued;
};
} // namespace

void Spread::reach(Graph::End end, ArrayRef<Extent> seed) {
  draft.freeNodes.set(end.node);
  for (unsigned edge : components.getEdges(end.node)) {
    if (!isQueued[edge])
      queue.emplace_back(edge, seed);
    isQueued.set(edge);
  }
}

void Spread::cross(unsigned edge, ArrayRef<Extent> seed) {
  const Graph::Use &use = graph.uses[edge];
  bool goesDown = draft.isFree(graph.roots[use.root].producer);
  Graph::End next = goesDown ? use.consumer : graph.roots[use.root].producer;
  if (draft.isFree(next) || !draft.workspace.mayChange(next)) {
    if (cuts.join(use))
      (draft.isFree(next) ? joined.early : joined.late).push_back(edge);
    return;
  }
  // A node that fits as it is ends the spread, unless unit dims are at stake.
  Shape shape =
      goesDown ? draft.getConsumerShape(use) : draft.getProducerShape(use);
  bool mayDifferInUnits =
      getUnitMask(shape) != getUnitMask(seed) &&
      withoutUnits(shape).size() == withoutUnits(seed).size();
  if (!mayDifferInUnits && cuts.join(use)) {
    joined.late.push_back(edge);
    isQueued.reset(edge);
    return;
  }
  cuts.addNode(next.node);
  draft.freeNodes.set(next.node);
  if (!cuts.join(use)) {
    draft.freeNodes.reset(next.node);
    return;
  }
  joined.early.push_back(edge);
  reach(next, seed);
}

Labelling Spread::run(std::vector<Seed> seeds) {
  llvm::erase_if(seeds, [&](const Seed &seed) {
    cuts.addNode(seed.end.node);
    return !cuts.join(seed);
  });
  for (const Seed &seed : seeds)
    if (!draft.isFree(seed.end))
      reach(seed.end, seed.shape);
  for (size_t i = 0; i < queue.size(); ++i) // NOLINT: The queue grows.
    cross(queue[i].first, queue[i].second);
  // If a node that fitted was reached from elsewhere, its edge has had another
  // turn.
  llvm::erase_if(joined.late, [&](unsigned edge) {
    return draft.isInner(graph.uses[edge]);
  });
  joined.keepsPresent = draft.workspace.goal == Goal::FewestReshapes;
  // What a seed runs into explains nothing, as no op has asked for it.
  Proposal proposal;
  completePlans(draft, cuts, seeds, joined, proposal);
  return std::move(proposal.plans);
}

Labelling reshape::spreadSeeds(Workspace &workspace,
                               const Components &components,
                               const Labelling &base, std::vector<Seed> seeds) {
  return Spread(workspace, components, base).run(std::move(seeds));
}
