//===- Workspace.cpp - What all proposals for a graph share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Workspace.h"

#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::reshape;

bool Workspace::limitHarmfulNodes(const Labelling &plans) {
  BitVector isHarmful(nodes.size());
  for (const Graph::Root &root : graph.roots) {
    const OpPlan *producer = getPlan(plans, root.producer);
    forEachReader(graph, root, [&](const Graph::Use &use) {
      const OpPlan *consumer = getPlan(plans, use.consumer);
      if (!producer && !consumer)
        return;
      Need::Harm harm = getHarm(graph, use, producer, consumer);
      for (Graph::End end : {root.producer, use.consumer}) {
        if (harm == Need::Harmless || !getPlan(plans, end) || !mayChange(end))
          continue;
        isHarmful.set(end.node);
        nodes[end.node].wouldCopy |= harm == Need::Copy;
      }
    });
  }
  for (unsigned node : isHarmful.set_bits()) {
    NodeState &state = nodes[node];
    state.skeleton = nullptr;
    state.freedom = state.freedom == Freedom::Full
                        ? Freedom::MergesNoDynamicLoops
                        : Freedom::None;
  }
  return isHarmful.any();
}

std::optional<Obstacle::Kind> Workspace::whyLimited(unsigned node) const {
  if (nodes[node].freedom == Freedom::Full)
    return std::nullopt;
  return nodes[node].wouldCopy ? Obstacle::Copy : Obstacle::TwoDynamic;
}

const Skeleton *Workspace::getSkeleton(unsigned node) {
  NodeState &state = nodes[node];
  assert(state.freedom != Freedom::None &&
         "only a node that may change has one");
  if (state.skeleton)
    return state.skeleton;
  const LoopSpace &space = *graph.nodes[node].space;
  MergePolicy policy;
  policy.keepsIndexedLoops = goal == Goal::LowestRank;
  policy.keepsDynamicLoops = state.freedom == Freedom::MergesNoDynamicLoops;
  // A lower rank is not worth hiding which tile a trip works on.
  policy.keepsResizedLoops =
      goal == Goal::LowestRank && getEnclosingLoop(graph.nodes[node].op);
  MemoKey key;
  key.add(&space);
  key.add(policy.keepsDynamicLoops * 2 + policy.keepsResizedLoops);
  return state.skeleton =
             skeletons.get(key, [&] { return Skeleton(space, policy); });
}
