//===- SecondPlan.cpp - Whether to solve the rewritten graph too ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/SecondPlan.h"

#include "Algebra/ReshapePath.h"
#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

/// Without a cast or a dynamic `tensor.reshape`, an op may show a size that it
/// hid. Two dynamic dims may be parted only where they are now.
static bool constrainsSizes(const Graph::View &view) {
  if (!view.isReshape || hasOnlyStaticShapes(view.op))
    return !view.isReshape;
  Value fine =
      isExpand(view.op) ? view.op->getResult(0) : view.op->getOperand(0);
  return view.hasShapeOperand ||
         hasTwoDynamicDims(getReassociation(view.op),
                           cast<ShapedType>(fine.getType()).getShape());
}

/// 1x4 to 4x1 takes two reshapes, and none without the unit dims. Ops prefer
/// the unit dims that they have, so from another start those may line up.
static bool paysForUnitDims(Graph &graph, const Graph::Use &use,
                            const Labelling &plans) {
  Shape from = getProducerShape(graph, use, plans),
        to = getConsumerShape(graph, use, plans);
  auto areEqual = graph.facts.getOracle(getPoint(use));
  return findReshapePath(from, to, areEqual).size() >
         findReshapePath(withoutUnits(from), withoutUnits(to), areEqual).size();
}

bool reshape::mayGainLater(const Workspace &workspace, const Selection &best) {
  Graph &graph = workspace.graph;
  // Whether a view does harm depends on the views that are there.
  if (llvm::any_of(graph.uses,
                   [](const Graph::Use &use) { return use.isInLoop; }) ||
      llvm::any_of(graph.views, constrainsSizes) ||
      llvm::any_of(llvm::seq<unsigned>(graph.nodes.size()),
                   [&](unsigned node) { return workspace.whyLimited(node); }))
    return true;
  return llvm::any_of(graph.uses, [&](const Graph::Use &use) {
    return best.costs[use.root].price && graph.isEdge(use) &&
           paysForUnitDims(graph, use, best.plans);
  });
}
