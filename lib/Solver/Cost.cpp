//===- Cost.cpp - Count the reshapes that plans leave ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Cost.h"

#include "Algebra/ReshapePath.h"
#include "Models/OpKinds.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

Operation *reshape::getPoint(const Graph::Use &use) {
  return getAnchor(use.operand->getOwner());
}

Shape reshape::getProducerShape(Graph &graph, const Graph::Use &use,
                                const Labelling &plans) {
  const Graph::Root &root = graph.roots[use.root];
  if (const OpPlan *plan = getPlan(plans, root.producer))
    return plan->shapes[root.producer.port];
  return graph.facts.getShape(root.value, getOriginOp(root.value));
}

Shape reshape::getConsumerShape(Graph &graph, const Graph::Use &use,
                                const Labelling &plans) {
  if (const OpPlan *plan = getPlan(plans, use.consumer))
    return plan->shapes[use.consumer.port];
  Value operand = use.operand->get();
  return graph.facts.getShape(operand, getOriginOp(operand));
}

static const Shape &getShape(const Graph &graph, Graph::End end,
                             const OpPlan *plan) {
  return plan ? plan->shapes[end.port]
              : graph.nodes[end.node].space->ports[end.port].shape;
}

static bool isStaticNode(const Graph &graph, Graph::End end) {
  return end && graph.nodes[end.node].isStatic;
}

/// Whether `use` plainly needs no reshape that counts.
static bool isPlainlyFree(Graph &graph, const Graph::Use &use,
                          const OpPlan *producer, const OpPlan *consumer) {
  const Graph::Root &root = graph.roots[use.root];
  if (root.isRebuildable || use.readsNothing)
    return true;
  if (isStaticNode(graph, use.consumer) && !root.isComputed &&
      root.firstView == Graph::kNone &&
      !graph.wouldCopy(use, /*collapses=*/true))
    return true;
  return root.producer && use.consumer &&
         getShape(graph, root.producer, producer) ==
             getShape(graph, use.consumer, consumer);
}

/// What the first reshape above `use` gives.
static Value getFirstView(const Graph &graph, const Graph::Use &use) {
  unsigned view = use.view;
  while (graph.views[view].depth > 1)
    view = graph.views[view].parent;
  return graph.views[view].op->getResult(0);
}

static bool needsTwoDynamicDims(const Graph &graph, const ReshapePath &path,
                                ArrayRef<Extent> to) {
  return path.expand && !graph.hasTwoDynamicExpand && !isStaticShape(to) &&
         hasTwoDynamicDims(
             listDims(*path.expand), llvm::map_to_vector(to, [](Extent extent) {
               return extent.isStatic() ? 1 : ShapedType::kDynamic;
             }));
}

/// A memref that `use` is written to is no root, but is reshaped all the same.
static bool harmsDestination(Graph &graph, const Graph::Use &use,
                             const OpPlan *consumer) {
  if (!use.isWritten || !consumer || graph.nodes[use.consumer.node].isStatic)
    return false;
  const Shape &to = consumer->shapes.back();
  return needsTwoDynamicDims(
      graph,
      findReshapePath(graph.nodes[use.consumer.node].space->ports.back().shape,
                      to, graph.facts.getOracle(use.operand->getOwner())),
      to);
}

static Need getNeed(Graph &graph, const Graph::Use &use, const OpPlan *producer,
                    const OpPlan *consumer) {
  Need need;
  if (harmsDestination(graph, use, consumer))
    need.harm = Need::TwoDynamicDims;
  if (isPlainlyFree(graph, use, producer, consumer))
    return need;
  const Graph::Root &root = graph.roots[use.root];
  Value operand = use.operand->get();
  Operation *at = consumer ? getPoint(use) : getOriginOp(operand);
  ShapeFacts &facts = graph.facts;

  std::optional<ArrayRef<Extent>> newShape;
  if (producer)
    newShape = producer->shapes[root.producer.port];
  Shape read = consumer ? consumer->shapes[use.consumer.port]
                        : facts.getShape(operand, at);
  auto place = [&](ArrayRef<Extent> shape) {
    return facts.placeView(root.value, newShape, shape, at);
  };
  auto [anchor, from, to] = place(read);
  ReshapePath path = findReshapePath(from, to, facts.getOracle(anchor));
  need.keepsOperand = !producer && graph.getDepth(use) <= path.size() &&
                      (!consumer || read == facts.getShape(operand, at));
  unsigned length = need.keepsOperand ? graph.getDepth(use) : path.size();
  if (length == 0)
    return need;

  Block *block = anchor->getBlock();
  auto getId = [&](ArrayRef<Extent> shape) {
    return llvm::hash_combine(shape, block);
  };
  if (length == 2) {
    need.views.push_back(getId(path.getMiddle(from)));
    need.middle =
        need.keepsOperand
            ? getId(place(facts.getShape(getFirstView(graph, use), at)).to)
            : need.views.front();
  }
  need.views.push_back(getId(to));
  if (need.keepsOperand)
    return need;
  if ((use.forbidsReshape || (use.isInLoop && getEnclosingLoop(anchor))) &&
      graph.wouldCopy(use, path.collapse.has_value()))
    need.harm = Need::Copy;
  else if (needsTwoDynamicDims(graph, path, to))
    need.harm = Need::TwoDynamicDims;
  return need;
}

/// Outside loops, all that matters of a use between static shapes is those, and
/// how it gets its present operand. So the layers of a model share their needs.
NeedCache::Key NeedCache::getKey(const Graph::Use &use, const OpPlan *producer,
                                 const OpPlan *consumer) const {
  const Graph::Root &root = graph.roots[use.root];
  if (!producer || use.isWritten || use.isInLoop || use.forbidsReshape ||
      !isStaticNode(graph, root.producer) ||
      (use.consumer && !isStaticNode(graph, use.consumer)))
    return {&use, producer, consumer};
  Value operand = use.operand->get();
  Block *block = Value(root.value).getParentBlock();
  if (!cast<ShapedType>(operand.getType()).hasStaticShape() ||
      use.operand->getOwner()->getBlock() != block)
    return {&use, producer, consumer};
  return {block, &producer->shapes[root.producer.port],
          consumer ? &consumer->shapes[use.consumer.port]
                   : operand.getType().getAsOpaquePointer()};
}

const Need &NeedCache::get(const Graph::Use &use, const OpPlan *producer,
                           const OpPlan *consumer) {
  if (!use.isWritten && isPlainlyFree(graph, use, producer, consumer))
    return needs.front();
  auto [entry, isNew] =
      numbers.try_emplace(getKey(use, producer, consumer), needs.size());
  if (isNew)
    needs.push_back(getNeed(graph, use, producer, consumer));
  return needs[entry->second];
}

Need::Harm reshape::getHarm(Graph &graph, const Graph::Use &use,
                            const OpPlan *producer, const OpPlan *consumer) {
  if (!use.isInLoop && !use.forbidsReshape && isStaticNode(graph, use.consumer))
    return Need::Harmless;
  return getNeed(graph, use, producer, consumer).harm;
}

Price reshape::getPrice(const Graph &graph, const Graph::Use &use) {
  if (!graph.roots[use.root].isComputed)
    return 0;
  return use.isCompute ? kInteriorPrice : use.isWritten * kWrittenPrice;
}

void reshape::forEachReader(const Graph &graph, const Graph::Root &root,
                            function_ref<void(const Graph::Use &)> visit) {
  bool hasOnlyDims = true;
  for (unsigned i = root.firstUse; i != Graph::kNone && hasOnlyDims;
       i = graph.uses[i].next)
    hasOnlyDims = graph.uses[i].isDim;
  for (unsigned i = root.firstUse; i != Graph::kNone; i = graph.uses[i].next)
    if (hasOnlyDims || !graph.uses[i].isDim)
      visit(graph.uses[i]);
}

static RootCost countViews(NeedCache &needs, const Graph::Root &root,
                           const Labelling &plans, bool rebuildsViews) {
  const Graph &graph = needs.graph;
  RootCost cost;
  cost.rebuildsViews = rebuildsViews;
  // The price of each old view and each new one, which its dearest use sets.
  llvm::SmallDenseMap<unsigned, Price> oldViews;
  llvm::SmallDenseMap<llvm::hash_code, Price> newViews;
  auto add = [&](auto &views, auto key, int length, Price price) {
    auto [entry, isNew] = views.try_emplace(key, 0);
    Price rise = std::max<Price>(price - entry->second, 0);
    entry->second += rise;
    cost.total += isNew ? length : 0;
    cost.price += rise * length;
    return isNew || rise;
  };
  // A view is built once. If its uses differ on the way there, it shares none.
  llvm::SmallMapVector<llvm::hash_code, llvm::hash_code, 2> middles;
  auto noteMiddle = [&](llvm::hash_code view, llvm::hash_code middle) {
    if (middles.try_emplace(view, middle).first->second != middle)
      middles[view] = llvm::hash_combine(view);
  };

  forEachReader(graph, root, [&](const Graph::Use &use) {
    Price price = getPrice(graph, use);
    const OpPlan *consumer = getPlan(plans, use.consumer);
    if (rebuildsViews || consumer) {
      const Need &need =
          needs.get(use, getPlan(plans, root.producer), consumer);
      cost.isForbidden |= need.harm != Need::Harmless;
      // Rebuilding also merges equal views.
      if (!need.keepsOperand || (rebuildsViews && price)) {
        if (!need.views.empty())
          add(newViews, need.views.back(), 1, price);
        if (need.middle)
          noteMiddle(need.views.back(), *need.middle);
        return;
      }
    }
    for (unsigned view = use.view;
         view != Graph::kNone &&
         add(oldViews, view, graph.views[view].isReshape, price);)
      view = graph.views[view].parent;
  });
  for (auto [view, middle] : middles)
    add(newViews, middle, 1, newViews.lookup(view));
  return cost;
}

static bool mayRebuildViews(const Graph &graph, const Graph::Root &root,
                            const RootCost &kept) {
  if (root.firstView == Graph::kNone)
    return false;
  bool isInScope = false, isReadInVain = false;
  if (Operation *producer = root.value.getDefiningOp())
    isInScope = graph.scope.contains(producer);
  // Nothing is shorter than a lone expand or collapse.
  const Graph::View &last = graph.views[root.firstView];
  bool isShortest = last.next == Graph::kNone && !root.isRebuildable &&
                    !last.hasShapeOperand && kept.price <= kInteriorPrice;
  for (unsigned i = root.firstUse; i != Graph::kNone; i = graph.uses[i].next) {
    isReadInVain |= graph.uses[i].readsNothing;
    isInScope =
        isInScope || (!isShortest &&
                      graph.scope.contains(graph.uses[i].operand->getOwner()));
  }
  return isReadInVain || (isInScope && !isShortest);
}

RootCost reshape::getCost(NeedCache &needs, const Graph::Root &root,
                          const Labelling &plans) {
  if (getPlan(plans, root.producer))
    return countViews(needs, root, plans, /*rebuildsViews=*/true);
  RootCost kept = countViews(needs, root, plans, /*rebuildsViews=*/false);
  if (!mayRebuildViews(needs.graph, root, kept))
    return kept;
  RootCost rebuilt = countViews(needs, root, plans, /*rebuildsViews=*/true);
  auto rank = [](const RootCost &cost) {
    return std::make_tuple(cost.isForbidden, cost.price, cost.total);
  };
  return rank(rebuilt) < rank(kept) ? rebuilt : kept;
}
