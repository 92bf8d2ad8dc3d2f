//===- Round.cpp - Propose a plan for each node ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Round.h"

#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

Operation *reshape::getPoint(const Graph::Use &use) {
  return getAnchor(use.operand->getOwner());
}

Shape Round::getProducerShape(const Graph::Use &use) {
  Graph::End end = graph.roots[use.root].producer;
  if (const OpPlan *plan = base ? getPlan(*base, end) : nullptr)
    return plan->shapes[end.port];
  Value root = graph.roots[use.root].value;
  return graph.facts.getShape(root, getOriginOp(root));
}

Shape Round::getConsumerShape(const Graph::Use &use) {
  if (const OpPlan *plan = base ? getPlan(*base, use.consumer) : nullptr)
    return plan->shapes[use.consumer.port];
  Value operand = use.operand->get();
  return graph.facts.getShape(operand, getOriginOp(operand));
}

const Skeleton *Round::getSkeleton(unsigned node) {
  if (!mayChange({node, 0}))
    return nullptr;
  const Skeleton *&skeleton = nodeSkeletons[node];
  if (skeleton)
    return skeleton;
  const LoopSpace &space = *graph.nodes[node].space;
  policy.keepsDynamicLoops = restraints[node] == Restraint::KeepDynamicLoops;
  // A lower rank is not worth hiding which tile a trip works on.
  policy.keepsResizedLoops =
      policy.keepsIndexedLoops && getEnclosingLoop(graph.nodes[node].op);
  MemoKey key;
  key.add(&space);
  key.add(policy.keepsDynamicLoops * 2 + policy.keepsResizedLoops);
  return skeleton = skeletons.get(key, [&] { return Skeleton(space, policy); });
}
