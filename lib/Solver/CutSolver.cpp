//===- CutSolver.cpp - Choose the loops of every node ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/OpKinds.h"
#include "Solver/Draft.h"

using namespace mlir;
using namespace mlir::reshape;

CutSolver::CutSolver(const Draft &draft)
    : draft(draft), graph(draft.workspace.graph), skeletons(graph.nodes.size()),
      firstAxes(graph.nodes.size()) {
  // Real models need fewer, and room that stays unused costs nothing.
  solver.reserve(2 * static_cast<size_t>(graph.numPorts));
}

void CutSolver::addNode(unsigned node) {
  if (skeletons[node])
    return;
  AxisSolver::Axis first = firstAxes[node] = solver.getNextAxis();
  const Skeleton *skeleton = skeletons[node] =
      draft.workspace.getSkeleton(node);
  owners.push_back({first, graph.nodes[node].op, node, /*isFree=*/true});
  const LoopSpace &space = *graph.nodes[node].space;
  unsigned numLoops = 0;
  for (const Skeleton::Run &run : skeleton->runs)
    numLoops += run.loops.size();
  unsigned owner =
      solver.addOwner(std::max(kRankLimit, numLoops) - skeleton->runs.size());
  for (auto [index, axis] : llvm::enumerate(skeleton->axes)) {
    if (axis.isFrozen)
      solver.addFrozenAxis(axis.extent);
    else
      solver.addAxis(axis.extent, skeleton->runs[axis.run].mainAxis == index
                                      ? owner
                                      : AxisSolver::kNone);
  }
  for (const Skeleton::Run &run : skeleton->runs) {
    if (space.loops[run.loops.front()].kind != LoopKind::Resized &&
        space.loops[run.loops.back()].scale == 1)
      continue;
    solver.link(llvm::map_to_vector(run.axes,
                                    [&](unsigned axis) -> AxisSolver::Linked {
                                      return {first + axis,
                                              skeleton->axes[axis].scale};
                                    }),
                space.getGrain(run.loops.front()) *
                    space.getExtent(ArrayRef(run.loops).drop_front()));
  }
}

CutSolver::AxisList CutSolver::getAxes(Graph::End end) {
  assert(skeletons[end.node] && "a free node has been added");
  AxisList axes;
  for (unsigned axis : skeletons[end.node]->ports[end.port])
    axes.push_back(firstAxes[end.node] + axis);
  return axes;
}

CutSolver::AxisList CutSolver::addFixedAxes(ArrayRef<Extent> shape,
                                            Operation *op, Graph::End end) {
  owners.push_back({solver.getNextAxis(), op, end.node, /*isFree=*/false});
  AxisList axes;
  for (Extent extent : shape)
    if (!extent.isUnit())
      axes.push_back(solver.addFrozenAxis(extent));
  return axes;
}

std::optional<AxisSolver::Conflict>
CutSolver::join(ArrayRef<AxisSolver::Axis> lhs, ArrayRef<AxisSolver::Axis> rhs,
                function_ref<Operation *()> getFactsPoint) {
  return solver.join(lhs, rhs, [&](Extent left, Extent right) {
    // Finding the block reads the IR, and it has no facts about constants.
    return (!left.isStatic() || !right.isStatic()) &&
           graph.facts.getOracle(getFactsPoint())(left, right);
  });
}

std::pair<CutSolver::AxisList, CutSolver::AxisList>
CutSolver::getEnds(const Graph::Use &use) {
  const Graph::Root &root = graph.roots[use.root];
  return {draft.isFree(root.producer)
              ? getAxes(root.producer)
              : addFixedAxes(draft.getProducerShape(use), getOwner(root.value),
                             root.producer),
          draft.isFree(use.consumer)
              ? getAxes(use.consumer)
              : addFixedAxes(draft.getConsumerShape(use),
                             use.operand->getOwner(), use.consumer)};
}

bool CutSolver::join(const Seed &seed) {
  return !join(getAxes(seed.end), addFixedAxes(seed.shape, seed.point, {}),
               [&] { return seed.point; });
}

bool CutSolver::join(const Graph::Use &use) {
  auto [above, below] = getEnds(use);
  return !join(above, below, [&] { return getPoint(use); });
}

void CutSolver::joinAll(ArrayRef<unsigned> edges,
                        DenseMap<unsigned, Obstacle> &obstacles) {
  std::vector<std::pair<AxisList, AxisList>> misfits;
  for (unsigned edge : edges) {
    const Graph::Use &use = graph.uses[edge];
    auto ends = getEnds(use);
    auto conflict =
        join(ends.first, ends.second, [&] { return getPoint(use); });
    if (!conflict)
      continue;
    obstacles.insert({edge, interpret(*conflict)});
    misfits.push_back(std::move(ends));
  }
  for (const auto &[above, below] : misfits)
    if (!solver.refine(below, above))
      solver.refine(above, below);
}

Labelling CutSolver::finish(bool keepsPresent) {
  if (keepsPresent)
    for (unsigned node : draft.freeNodes.set_bits())
      keepIncidentalCuts(node);
  Labelling plans(graph.nodes.size());
  for (unsigned node : draft.freeNodes.set_bits())
    plans[node] = getBarePlan(node);
  return plans;
}

void CutSolver::keepIncidentalCuts(unsigned node) {
  const LoopSpace &space = *graph.nodes[node].space;
  for (const Skeleton::Run &run : skeletons[node]->runs)
    for (size_t count = 1; count < run.loops.size(); ++count)
      solver.cut(firstAxes[node] + run.mainAxis,
                 space.getExtent(ArrayRef(run.loops).take_back(count)) *
                     space.loops[run.loops.back()].scale);
}

const OpPlan *CutSolver::getBarePlan(unsigned node) {
  const Skeleton *skeleton = skeletons[node];
  auto getPieces = [&](const Skeleton::Run &run) {
    Shape pieces;
    if (run.mainAxis == Skeleton::kNone)
      return pieces;
    solver.getPieces(firstAxes[node] + run.mainAxis, pieces);
    if (int64_t scale = skeleton->axes[run.mainAxis].scale; scale > 1)
      pieces.back() = pieces.back().divideExactly(scale);
    return pieces;
  };
  MemoKey key;
  key.add(skeleton);
  for (const Skeleton::Run &run : skeleton->runs)
    key.addExtents(getPieces(run));

  return draft.workspace.barePlans.get(key, [&] {
    const LoopSpace &space = *graph.nodes[node].space;
    SmallVector<LoopGroup> groups;
    for (const Skeleton::Run &run : skeleton->runs)
      if (run.mainAxis != Skeleton::kNone)
        groups.push_back({run.loops, getPieces(run)});
    OpPlan plan = regroup(space, groups);
    dropAllUnitDims(space, plan, graph.allowGeneric);
    return plan;
  });
}

/// The op behind `axis`, with what to say if the axis cannot be cut.
Obstacle CutSolver::blame(AxisSolver::Axis axis) const {
  const Owner &owner = *std::prev(llvm::partition_point(
      owners, [&](const Owner &each) { return each.firstAxis <= axis; }));
  unsigned node = owner.node;
  Obstacle obstacle{};
  obstacle.op = owner.op;
  if (!owner.isFree) {
    obstacle.kind =
        node == Graph::kNone
            ? Obstacle::FixedOp
            : draft.workspace.whyLimited(node).value_or(Obstacle::FixedOp);
    return obstacle;
  }
  assert(axis - owner.firstAxis < skeletons[node]->axes.size() &&
         "a conflict names no half of an axis");
  unsigned run = skeletons[node]->axes[axis - owner.firstAxis].run;
  obstacle.space = graph.nodes[node].space;
  obstacle.kind = Obstacle::FrozenDim;
  obstacle.reason = "it is a tile, a window or another computed subscript";
  if (run != Skeleton::kNone) {
    obstacle.loop = skeletons[node]->runs[run].loops.front();
    obstacle.reason = obstacle.space->loops[obstacle.loop].reason;
    // Count in steps of the first loop, as its offsets and sizes do.
    obstacle.extent = obstacle.space->getExtent(
        ArrayRef(skeletons[node]->runs[run].loops).drop_front());
  }
  return obstacle;
}

Obstacle CutSolver::interpret(const AxisSolver::Conflict &conflict) const {
  using Conflict = AxisSolver::Conflict;
  Obstacle obstacle = blame(conflict.blamed);
  obstacle.other = blame(conflict.other).op;
  obstacle.cut = conflict.cut;
  if (conflict.kind != Conflict::Grain)
    obstacle.extent = conflict.extent;
  switch (conflict.kind) {
  case Conflict::Frozen:
    break;
  case Conflict::Crossing:
    obstacle.kind = Obstacle::Crossing;
    break;
  case Conflict::Grain:
    obstacle.kind = Obstacle::Grain;
    break;
  case Conflict::RankLimit:
    obstacle.kind = Obstacle::RankLimit;
    break;
  case Conflict::Unproven:
    obstacle.kind = Obstacle::Unproven;
    break;
  case Conflict::Budget:
    obstacle.kind = Obstacle::Budget;
    break;
  }
  return obstacle;
}
