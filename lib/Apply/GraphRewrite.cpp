//===- GraphRewrite.cpp - Change a whole function -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/GraphRewrite.h"

#include "Models/OpKinds.h"
#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class GraphRewrite {
public:
  GraphRewrite(Driver &driver, Graph &graph, const GraphPlan &graphPlan)
      : driver(driver), graph(graph), graphPlan(graphPlan),
        isReplacedDim(graph.uses.size()), isOutdated(graph.views.size()),
        firstPlainUseOfRoot(graph.roots.size(), Graph::kNone),
        firstPlainUseOfView(graph.views.size(), Graph::kNone),
        nextPlainUse(graph.uses.size()) {}

  void run();

private:
  const OpPlan *getPlan(Graph::End end) const {
    return end ? graphPlan.nodes[end.node] : nullptr;
  }

  void findOutdatedViews();
  void findReplacedDims();
  void linkPlainUses();
  Driver::Uses getPlainUses(unsigned first) const;
  void rewriteNode(const Graph::Entry &entry, const OpPlan &plan);
  Driver::Step getStep(Graph::End end) const {
    return {graph.nodes[end.node].space, getPlan(end)};
  }
  /// Takes the ends of carried tensors that an op which is no node has.
  void rewriteEnds(const Graph::Entry &entry);

  Driver &driver;
  Graph &graph;
  const GraphPlan &graphPlan;
  /// For each use, and for each view.
  BitVector isReplacedDim;
  BitVector isOutdated;
  std::vector<unsigned> firstPlainUseOfRoot;
  std::vector<unsigned> firstPlainUseOfView;
  std::vector<unsigned> nextPlainUse;
  /// The uses that read nothing of an outdated tensor, and its old type.
  DenseMap<OpOperand *, RankedTensorType> idleUses;
};
} // namespace

void GraphRewrite::findOutdatedViews() {
  for (auto [root, cost] : llvm::zip_equal(graph.roots, graphPlan.roots))
    for (unsigned view = root.firstView;
         cost.rebuildsViews && view != Graph::kNone;
         view = graph.views[view].next)
      isOutdated.set(view);
}

/// A dim op must neither read a tensor that changes nor keep a view alive.
void GraphRewrite::findReplacedDims() {
  BitVector mayDie = isOutdated, isUsed(graph.roots.size());
  SmallVector<unsigned> dims;
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    if (use.isDim && isReplaceableDim(graph.facts, use.operand->getOwner())) {
      dims.push_back(index);
      continue;
    }
    isUsed.set(use.root);
    for (unsigned view = use.view;
         view != Graph::kNone && !mayDie[view] && getPlan(use.consumer);
         view = graph.views[view].parent)
      mayDie.set(view);
  }
  for (unsigned index : dims) {
    const Graph::Use &use = graph.uses[index];
    // An op that only dims use would die without them.
    isReplacedDim[index] =
        use.view == Graph::kNone
            ? isUsed[use.root] && getPlan(graph.roots[use.root].producer)
            : mayDie[use.view];
    if (isReplacedDim[index])
      graph.facts.trace(use.operand->getOwner());
  }
}

void GraphRewrite::linkPlainUses() {
  for (auto [index, use] : llvm::enumerate(graph.uses))
    if (use.readsNothing && graphPlan.roots[use.root].rebuildsViews)
      idleUses[use.operand] =
          cast<RankedTensorType>(use.operand->get().getType());
    else if (!getPlan(use.consumer) && !isReplacedDim[index])
      nextPlainUse[index] = std::exchange(use.view == Graph::kNone
                                              ? firstPlainUseOfRoot[use.root]
                                              : firstPlainUseOfView[use.view],
                                          index);
}

Driver::Uses GraphRewrite::getPlainUses(unsigned first) const {
  Driver::Uses uses;
  for (unsigned use = first; use != Graph::kNone; use = nextPlainUse[use])
    uses.push_back(graph.uses[use].operand);
  return uses;
}

void GraphRewrite::rewriteNode(const Graph::Entry &entry, const OpPlan &plan) {
  const Graph::Node &node = graph.nodes[entry.index];
  driver.rewriteOp(
      node.op, {node.space, &plan, node.signature}, [&](OpResult result) {
        unsigned index = graph.getRoot(entry, result.getResultNumber());
        const Graph::Root &root = graph.roots[index];
        if (root.firstUse == Graph::kNone && !root.isRebuildable)
          driver.edits.keep(node.op);
        return getPlainUses(firstPlainUseOfRoot[index]);
      });
}

void GraphRewrite::rewriteEnds(const Graph::Entry &entry) {
  for (const Graph::Use &use : graph.getUses(entry)) {
    if (getPlan(use.consumer))
      driver.rewriteSource(*use.operand, getStep(use.consumer),
                           use.consumer.port);
    else if (use.readsNothing && idleUses.contains(use.operand))
      driver.detach(*use.operand, idleUses[use.operand]);
  }
  for (unsigned index = entry.firstRoot; index < graph.roots.size(); ++index) {
    const Graph::Root &root = graph.roots[index];
    if (getOwner(root.value) != entry.op ||
        isa<BlockArgument>(root.value) != (entry.role == Graph::Entry::Enter))
      return;
    if (getPlan(root.producer))
      driver.rewriteCarried(root.value, getStep(root.producer),
                            root.producer.port,
                            getPlainUses(firstPlainUseOfRoot[index]));
  }
}

void GraphRewrite::run() {
  findOutdatedViews();
  findReplacedDims();
  linkPlainUses();

  for (const Graph::Entry &entry : graph.entries) {
    if (entry.role == Graph::Entry::Node) {
      if (const OpPlan *plan = graphPlan.nodes[entry.index])
        rewriteNode(entry, *plan);
    } else if (entry.role == Graph::Entry::View) {
      // Told of a chain from the top down, the driver sees through any length.
      if (graph.views[entry.index].parent != Graph::kNone)
        driver.views.findOrigin(entry.op->getResult(0));
      if (isOutdated[entry.index])
        driver.rewriteView(entry.op,
                           getPlainUses(firstPlainUseOfView[entry.index]));
    } else if (!graph.getUses(entry).empty() && isReplacedDim[entry.firstUse]) {
      driver.rewriteDim(entry.op);
    } else {
      rewriteEnds(entry);
    }
  }
  driver.replaceDims();
}

void reshape::drivePlan(Driver &driver, Graph &graph,
                        const GraphPlan &graphPlan) {
  GraphRewrite(driver, graph, graphPlan).run();
}
