//===- CutSolver.cpp - Choose the loops of every node ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/UnitDims.h"
#include "Models/OpKinds.h"
#include "Solver/AxisSolver.h"
#include "Solver/Round.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class CutSolver {
public:
  explicit CutSolver(Round &round) : round(round), graph(round.graph) {}

  void run() {
    // Real models need fewer, and room that stays unused costs nothing.
    solver.reserve(2 * static_cast<size_t>(graph.numPorts));
    skeletons.resize(graph.nodes.size());
    firstAxes.resize(graph.nodes.size());
    if (round.base)
      spreadSeeds();
    else
      joinWaves();
    if (round.keepsPresent)
      for (unsigned node = 0; node < graph.nodes.size(); ++node)
        keepIncidentalCuts(node);
    round.plans.clear();
    for (unsigned node = 0; node < graph.nodes.size(); ++node)
      round.plans.push_back(getBarePlan(node));
  }

private:
  using AxisList = SmallVector<AxisSolver::Axis>;
  /// The axes of one end of an edge whose op does not change.
  struct FixedEnd {
    AxisSolver::Axis firstAxis;
    Operation *op;
    unsigned node;
  };

  void addNode(unsigned node);
  AxisList getAxes(Graph::End end);
  AxisList addFixedAxes(ArrayRef<Extent> shape, Operation *op, Graph::End end);
  std::optional<AxisSolver::Conflict>
  join(ArrayRef<AxisSolver::Axis> lhs, ArrayRef<AxisSolver::Axis> rhs,
       function_ref<Operation *()> getFactsPoint);
  std::pair<AxisList, AxisList> getEnds(const Graph::Use &use);
  void joinWaves();
  void spreadSeeds();
  void keepIncidentalCuts(unsigned node);
  const OpPlan *getBarePlan(unsigned node);
  Obstacle blame(AxisSolver::Axis axis) const;
  Obstacle interpret(const AxisSolver::Conflict &conflict) const;

  Round &round;
  Graph &graph;
  AxisSolver solver;
  /// For each node.
  std::vector<const Skeleton *> skeletons;
  std::vector<AxisSolver::Axis> firstAxes;
  AxisSolver::Axis firstLooseAxis = 0;
  std::vector<FixedEnd> fixedEnds;
};
} // namespace

void CutSolver::addNode(unsigned node) {
  if (skeletons[node])
    return;
  AxisSolver::Axis first = firstAxes[node] = solver.getNextAxis();
  const Skeleton *skeleton = skeletons[node] = round.getSkeleton(node);
  if (!skeleton)
    return;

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
  AxisList axes;
  for (unsigned axis : skeletons[end.node]->ports[end.port])
    axes.push_back(firstAxes[end.node] + axis);
  return axes;
}

CutSolver::AxisList CutSolver::addFixedAxes(ArrayRef<Extent> shape,
                                            Operation *op, Graph::End end) {
  fixedEnds.push_back({solver.getNextAxis(), op, end.node});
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
  return {round.isFree(root.producer)
              ? getAxes(root.producer)
              : addFixedAxes(round.getProducerShape(use), getOwner(root.value),
                             root.producer),
          round.isFree(use.consumer)
              ? getAxes(use.consumer)
              : addFixedAxes(round.getConsumerShape(use),
                             use.operand->getOwner(), use.consumer)};
}

void CutSolver::joinWaves() {
  for (unsigned node = 0; node < graph.nodes.size(); ++node)
    addNode(node);
  firstLooseAxis = solver.getNextAxis();
  for (ArrayRef<unsigned> wave : round.waves) {
    std::vector<std::pair<AxisList, AxisList>> misfits;
    for (unsigned index : wave) {
      const Graph::Use &use = graph.uses[index];
      auto ends = getEnds(use);
      auto conflict =
          join(ends.first, ends.second, [&] { return getPoint(use); });
      if (!conflict)
        continue;
      round.obstacles.insert({index, interpret(*conflict)});
      misfits.push_back(std::move(ends));
    }
    for (const auto &[above, below] : misfits)
      if (!solver.refine(below, above))
        solver.refine(above, below);
  }
}

/// Keeps the seeds that fit, and puts the edges that join into the waves: first
/// those between the nodes that are reached, then those around them.
void CutSolver::spreadSeeds() {
  std::vector<std::pair<unsigned, ArrayRef<Extent>>> queue;
  BitVector isQueued(graph.uses.size());
  round.isReached = BitVector(graph.nodes.size());
  round.waves = {};
  auto reach = [&](Graph::End end, ArrayRef<Extent> seed) {
    round.isReached.set(end.node);
    for (unsigned edge : round.nodeEdges[end.node]) {
      if (!isQueued[edge])
        queue.emplace_back(edge, seed);
      isQueued.set(edge);
    }
  };
  llvm::erase_if(round.seeds, [&](const Seed &seed) {
    addNode(seed.end.node);
    return join(getAxes(seed.end), addFixedAxes(seed.shape, seed.point, {}),
                [&] { return seed.point; });
  });
  for (const Seed &seed : round.seeds)
    if (!round.isFree(seed.end))
      reach(seed.end, seed.shape);

  for (size_t i = 0; i < queue.size(); ++i) {
    auto [edge, seed] = queue[i];
    const Graph::Use &use = graph.uses[edge];
    auto joins = [&] {
      auto [above, below] = getEnds(use);
      return !join(above, below, [&] { return getPoint(use); });
    };
    bool goesDown = round.isFree(graph.roots[use.root].producer);
    Graph::End next = goesDown ? use.consumer : graph.roots[use.root].producer;
    if (round.isFree(next) || !round.mayChange(next)) {
      if (joins())
        round.waves[!round.isFree(next)].push_back(edge);
      continue;
    }
    // A node that fits as it is ends the spread, unless unit dims are at stake.
    Shape shape =
        goesDown ? round.getConsumerShape(use) : round.getProducerShape(use);
    bool mayDifferInUnits =
        getUnitMask(shape) != getUnitMask(seed) &&
        withoutUnits(shape).size() == withoutUnits(seed).size();
    if (!mayDifferInUnits && joins()) {
      round.waves[1].push_back(edge);
      isQueued.reset(edge);
      continue;
    }
    addNode(next.node);
    round.isReached.set(next.node);
    if (!joins()) {
      round.isReached.reset(next.node);
      continue;
    }
    round.waves[0].push_back(edge);
    reach(next, seed);
  }
  // If such a node was reached from elsewhere, its edge has had another turn.
  llvm::erase_if(round.waves[1], [&](unsigned edge) {
    return round.isInner(graph.uses[edge]);
  });
  for (auto [node, skeleton] : llvm::enumerate(skeletons))
    if (!round.isReached[node])
      skeleton = nullptr;
}

void CutSolver::keepIncidentalCuts(unsigned node) {
  if (!skeletons[node])
    return;
  const LoopSpace &space = *graph.nodes[node].space;
  for (const Skeleton::Run &run : skeletons[node]->runs)
    for (size_t count = 1; count < run.loops.size(); ++count)
      solver.cut(firstAxes[node] + run.mainAxis,
                 space.getExtent(ArrayRef(run.loops).take_back(count)) *
                     space.loops[run.loops.back()].scale);
}

const OpPlan *CutSolver::getBarePlan(unsigned node) {
  const Skeleton *skeleton = skeletons[node];
  if (!skeleton)
    return nullptr;
  auto getPieces = [&](const Skeleton::Run &run) {
    Shape pieces;
    if (run.mainAxis == Skeleton::kNone)
      return pieces;
    solver.getPieces(firstAxes[node] + run.mainAxis, pieces);
    if (int64_t scale = skeleton->axes[run.mainAxis].scale; scale > 1)
      pieces.back() = pieces.back().divideBy(scale).value_or(1);
    return pieces;
  };
  MemoKey key;
  key.add(skeleton);
  for (const Skeleton::Run &run : skeleton->runs)
    key.addExtents(getPieces(run));

  return round.barePlans.get(key, [&] {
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
  Obstacle obstacle{};
  if (axis >= firstLooseAxis) {
    const FixedEnd &end = *std::prev(llvm::partition_point(
        fixedEnds, [&](const FixedEnd &end) { return end.firstAxis <= axis; }));
    obstacle.op = end.op;
    obstacle.kind = Obstacle::FixedOp;
    if (end.node != Graph::kNone)
      obstacle.kind = round.copyingNodes.contains(end.node)
                          ? Obstacle::Copy
                          : Obstacle::TwoDynamic;
    return obstacle;
  }
  unsigned node = llvm::upper_bound(firstAxes, axis) - firstAxes.begin() - 1;
  unsigned run = skeletons[node]->axes[axis - firstAxes[node]].run;
  obstacle.op = graph.nodes[node].op;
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

void reshape::solveCuts(Round &round) { CutSolver(round).run(); }
