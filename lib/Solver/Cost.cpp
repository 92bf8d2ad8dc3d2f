//===- Cost.cpp - The reshapes that a plan leaves -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Cost.h"

#include "Algebra/ReshapePath.h"
#include "Models/OpKinds.h"
#include "Solver/Round.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// The view that one use asks for.
struct CostModel::Need {
  /// The shape, hashed with the block in which the view is built.
  llvm::hash_code id;
  unsigned length;
  bool hasTwoDynamicDims;
  bool copies;
  /// Whether the driver takes the use's present operand.
  bool keepsOperand;
};

const Shape *CostModel::getStaticShape(Graph::End end) const {
  if (!end || graph.nodes[end.node].signature == kNoSignature)
    return nullptr;
  const OpPlan *plan = getPlan(end);
  return plan ? &plan->shapes[end.port]
              : &graph.nodes[end.node].space->ports[end.port].shape;
}

bool CostModel::isFree(const Graph::Use &use) const {
  const Graph::Root &root = graph.roots[use.root];
  if (root.isRebuildable)
    return true;
  const Shape *to = getStaticShape(use.consumer);
  if (to && !root.isComputed && root.firstView == Graph::kNone &&
      !graph.wouldCopy(use, /*collapses=*/true))
    return true;
  const Shape *from = getStaticShape(root.producer);
  return from && to && *from == *to;
}

CostModel::Need CostModel::getNeed(const Graph::Use &use) {
  if (isFree(use))
    return {};
  const Graph::Root &root = graph.roots[use.root];
  const OpPlan *producer = getPlan(root.producer);
  const OpPlan *consumer = getPlan(use.consumer);
  Value operand = use.operand->get();
  Operation *at = consumer ? getPoint(use) : getOriginOp(operand);
  ShapeFacts &facts = graph.facts;

  Shape from = producer
                   ? facts.resolve(producer->shapes[root.producer.port], at)
                   : facts.getShape(root.value, at);
  Shape to = consumer ? consumer->shapes[use.consumer.port]
                      : facts.getShape(operand, at);
  Need need{};
  if (from != to) {
    ReshapePath path = findReshapePath(from, to, facts.getOracle(at));
    need.length = path.size();
    need.copies =
        need.length && graph.wouldCopy(use, path.collapse.has_value());
    need.hasTwoDynamicDims =
        path.expand &&
        hasTwoDynamicDims(*path.expand, llvm::map_to_vector(to, [](Extent e) {
          return e.isStatic() ? 1 : ShapedType::kDynamic;
        }));
    need.id = llvm::hash_combine(llvm::hash_combine_range(to.begin(), to.end()),
                                 at->getBlock());
  }
  need.keepsOperand = !producer && graph.getDepth(use) <= need.length &&
                      (!consumer || to == facts.getShape(operand, at));
  return need;
}

RootCost CostModel::count(const Graph::Root &root, bool rebuildsViews) {
  RootCost cost;
  cost.rebuildsViews = rebuildsViews;
  // For each old view and each new one: whether it is interior.
  llvm::SmallDenseMap<unsigned, bool> oldViews;
  llvm::SmallDenseMap<llvm::hash_code, bool> newViews;
  auto add = [&](auto &views, auto key, int length, bool isInterior) {
    auto [entry, isNew] = views.try_emplace(key, false);
    bool becomesInterior = isInterior && !entry->second;
    entry->second |= isInterior;
    cost.total += isNew ? length : 0;
    cost.interior += becomesInterior ? length : 0;
    return isNew || becomesInterior;
  };

  bool hasOnlyDims = true;
  for (unsigned i = root.firstUse; i != Graph::kNone; i = graph.uses[i].next)
    hasOnlyDims &= graph.uses[i].isDim;
  for (unsigned i = root.firstUse; i != Graph::kNone; i = graph.uses[i].next) {
    const Graph::Use &use = graph.uses[i];
    if (use.isDim && !hasOnlyDims)
      continue;
    bool isInterior = root.isComputed && use.isCompute;
    if (rebuildsViews || getPlan(use.consumer)) {
      if (Need need = getNeed(use); !need.keepsOperand) {
        if (need.length)
          add(newViews, need.id, static_cast<int>(need.length), isInterior);
        cost.copies |= need.copies;
        cost.breaksLowering |= need.copies;
        cost.breaksLowering |=
            need.hasTwoDynamicDims && !graph.hasTwoDynamicExpand;
        continue;
      }
    }
    for (unsigned view = use.view;
         view != Graph::kNone &&
         add(oldViews, view, graph.views[view].isReshape, isInterior);)
      view = graph.views[view].parent;
  }
  return cost;
}

bool CostModel::mayRebuildViews(const Graph::Root &root) const {
  if (root.firstView == Graph::kNone)
    return false;
  // Nothing is shorter than a lone expand or collapse.
  const Graph::View &last = graph.views[root.firstView];
  if (last.next == Graph::kNone && !root.isRebuildable && !last.hasShapeOperand)
    return false;
  if (Operation *producer = root.value.getDefiningOp();
      producer && graph.scope.contains(producer))
    return true;
  for (unsigned i = root.firstUse; i != Graph::kNone; i = graph.uses[i].next)
    if (graph.scope.contains(graph.uses[i].operand->getOwner()))
      return true;
  return false;
}

RootCost CostModel::getCost(const Graph::Root &root) {
  if (getPlan(root.producer))
    return count(root, /*rebuildsViews=*/true);
  RootCost kept = count(root, /*rebuildsViews=*/false);
  if (!mayRebuildViews(root))
    return kept;
  RootCost rebuilt = count(root, /*rebuildsViews=*/true);
  auto rank = [](const RootCost &cost) {
    return std::make_tuple(cost.breaksLowering, cost.interior, cost.total);
  };
  return rank(rebuilt) < rank(kept) ? rebuilt : kept;
}
