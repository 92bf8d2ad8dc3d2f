//===- Steps.cpp - Turn a labelling into a plan ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Steps.h"

#include "Models/OpKinds.h"
#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::reshape;

static BitVector findDroppedViews(const Graph &graph,
                                  ArrayRef<RootCost> costs) {
  BitVector isDropped(graph.views.size());
  for (auto [root, cost] : llvm::zip_equal(graph.roots, costs))
    for (unsigned view = root.firstView;
         cost.rebuildsViews && view != Graph::kNone;
         view = graph.views[view].next)
      isDropped.set(view);
  return isDropped;
}

/// A dim op must neither read a tensor that changes nor keep a view alive.
/// Takes a bit for each view, and returns one for each use.
static BitVector findDroppedDims(Graph &graph, const Labelling &plans,
                                 BitVector mayDie) {
  BitVector isDropped(graph.uses.size()), isUsed(graph.roots.size());
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    if (use.isDim && graph.facts.isReplaceableDim(use.operand->getOwner())) {
      isDropped.set(index);
      continue;
    }
    isUsed.set(use.root);
    for (unsigned view = use.view;
         view != Graph::kNone && !mayDie[view] && getPlan(plans, use.consumer);
         view = graph.views[view].parent)
      mayDie.set(view);
  }
  for (unsigned index : isDropped.set_bits()) {
    const Graph::Use &use = graph.uses[index];
    // An op that only dims use would die without them.
    isDropped[index] =
        use.view == Graph::kNone
            ? isUsed[use.root] && getPlan(plans, graph.roots[use.root].producer)
            : mayDie[use.view];
  }
  return isDropped;
}

Plan reshape::listSteps(Graph &graph, const Labelling &plans,
                        ArrayRef<RootCost> costs) {
  Plan plan;
  if (llvm::none_of(plans, [](const OpPlan *node) { return node; }) &&
      llvm::none_of(costs, [](RootCost cost) { return cost.rebuildsViews; }))
    return plan;
  auto getChange = [&](unsigned node) -> Change {
    return {graph.nodes[node].space, plans[node]};
  };
  // The ends of carried tensors are at ops that are no nodes.
  auto addEnds = [&](const Graph::Entry &entry) {
    for (const Graph::Use &use : graph.getUses(entry)) {
      if (getPlan(plans, use.consumer))
        plan.push_back(step::Feed{use.operand, getChange(use.consumer.node),
                                  use.consumer.port});
      else if (use.readsNothing && costs[use.root].rebuildsViews)
        plan.push_back(step::Detach{
            use.operand, cast<RankedTensorType>(use.operand->get().getType())});
    }
    for (const Graph::Root &root : graph.getRoots(entry))
      if (getPlan(plans, root.producer))
        plan.push_back(step::Retype{root.value, getChange(root.producer.node),
                                    root.producer.port});
  };

  BitVector isDroppedView = findDroppedViews(graph, costs);
  BitVector isDroppedDim = findDroppedDims(graph, plans, isDroppedView);
  for (const Graph::Entry &entry : graph.entries) {
    if (entry.role == Graph::Entry::Node) {
      if (plans[entry.index])
        plan.push_back(step::Regroup{entry.op, getChange(entry.index)});
    } else if (entry.role == Graph::Entry::View) {
      if (isDroppedView[entry.index])
        plan.push_back(step::DropView{entry.op});
      else if (graph.views[entry.index].parent != Graph::kNone)
        plan.push_back(step::KeepView{entry.op});
    } else if (!graph.getUses(entry).empty() && isDroppedDim[entry.firstUse]) {
      plan.push_back(step::DropDim{entry.op});
    } else {
      addEnds(entry);
    }
  }
  return plan;
}
