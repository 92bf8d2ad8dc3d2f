//===- Seeds.cpp - Pick the shapes to spread ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Seeds.h"

#include "Algebra/ReshapePath.h"

using namespace mlir;
using namespace mlir::reshape;

/// One dynamic size may have several names in a graph. Where it is alone in a
/// shape, its place is all that matters.
static llvm::hash_code identifyShape(ArrayRef<Extent> shape) {
  if (llvm::count_if(shape, [](Extent e) { return !e.isStatic(); }) != 1)
    return llvm::hash_value(shape);
  llvm::hash_code hash = 0;
  for (Extent extent : shape)
    hash = llvm::hash_combine(hash, extent.isStatic(), extent.getCoefficient());
  return hash;
}

static void forEachEdge(const Graph &graph, unsigned root,
                        function_ref<void(const Graph::Use &)> visit) {
  for (unsigned i = graph.roots[root].firstUse; i != Graph::kNone;
       i = graph.uses[i].next)
    if (graph.isEdge(graph.uses[i]))
      visit(graph.uses[i]);
}

void SeedPicker::addOffers(unsigned root, Shapes shapes) {
  Graph::End producer = graph.roots[root].producer;
  bool hasFreeEnd = workspace.mayChange(producer);
  forEachEdge(graph, root, [&](const Graph::Use &use) {
    hasFreeEnd |= workspace.mayChange(use.consumer);
  });
  if (!hasFreeEnd)
    return;

  llvm::SmallDenseSet<llvm::hash_code> known;
  auto offer = [&](const Shape &shape) {
    llvm::hash_code id = identifyShape(shape);
    if (known.insert(id).second)
      offers.push_back(
          {root,
           shape,
           {components.ofRoot(root), getProduct(shape).getCoefficient()},
           id});
  };
  forEachEdge(graph, root, [&](const Graph::Use &use) {
    Shape from = getProducerShape(graph, use, best.plans),
          to = getConsumerShape(graph, use, best.plans);
    offer(from);
    offer(to);
    if (shapes == Shapes::Pairs || from == to)
      return;
    ReshapePath path =
        findReshapePath(from, to, graph.facts.getOracle(getPoint(use)));
    if (path.size() < 2)
      return;
    if (std::optional<Shape> fine = findCommonRefinement(from, to))
      offer(*fine);
    offer(path.getMiddle(from));
  });
}

void SeedPicker::keepPairs() {
  // What the first turn brings up must not disturb the second.
  if (tried.empty())
    for (const Offer &offer : offers)
      firstShapes[offer.rivals].insert(offer.id);
  llvm::erase_if(offers, [&](const Offer &offer) {
    const auto &ids = firstShapes[offer.rivals];
    return ids.size() > 2 || !ids.contains(offer.id);
  });
}

void SeedPicker::findOffers(Shapes shapes) {
  offers.clear();
  for (auto [root, cost] : llvm::enumerate(best.costs))
    if (cost.price)
      addOffers(root, shapes);
  if (shapes == Shapes::Pairs)
    keepPairs();
}

std::optional<std::vector<Seed>> SeedPicker::pickNext() {
  std::vector<Seed> seeds;
  DenseMap<Rivals, llvm::hash_code> turns;
  for (const Offer &offer : offers) {
    if (tried.contains({offer.rivals, offer.id}) ||
        turns.try_emplace(offer.rivals, offer.id).first->second != offer.id)
      continue;
    Graph::End producer = graph.roots[offer.root].producer;
    forEachEdge(graph, offer.root, [&](const Graph::Use &use) {
      if (Graph::End end = std::exchange(producer, {});
          workspace.mayChange(end) &&
          getProducerShape(graph, use, best.plans) != offer.shape)
        seeds.push_back({end, offer.shape, getPoint(use)});
      if (workspace.mayChange(use.consumer) &&
          getConsumerShape(graph, use, best.plans) != offer.shape)
        seeds.push_back({use.consumer, offer.shape, getPoint(use)});
    });
  }
  tried.insert(turns.begin(), turns.end());
  return turns.empty() ? std::nullopt : std::optional(std::move(seeds));
}
