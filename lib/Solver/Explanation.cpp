//===- Explanation.cpp - Say why a reshape stays --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Explanation.h"

#include "Models/OpKinds.h"
#include "Solver/Solver.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::reshape;
using llvm::formatv;

std::string reshape::getShortLocation(Operation *op) {
  auto location = op->getLoc()->findInstanceOf<FileLineColLoc>();
  if (!location)
    return {};
  return formatv("{0}:{1}",
                 llvm::sys::path::filename(location.getFilename().getValue()),
                 location.getLine());
}

namespace {
/// Tags a location that carries the name which its op once had.
struct FormerName {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FormerName)
};
} // namespace

void reshape::rememberNames(Operation *root) {
  root->walk([](Operation *op) {
    if (isCompute(op))
      op->setLoc(OpaqueLoc::get(
          reinterpret_cast<uintptr_t>(op->getName().getAsOpaquePointer()),
          TypeID::get<FormerName>(), op->getLoc()));
  });
}

std::string reshape::referByName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (auto former = dyn_cast<OpaqueLoc>(op->getLoc());
      former && former.getUnderlyingTypeID() == TypeID::get<FormerName>())
    name = OperationName::getFromOpaquePointer(
               llvm::bit_cast<const void *>(former.getUnderlyingLocation()))
               .getStringRef();
  return "the " + (name == tensor::ExtractSliceOp::getOperationName()
                       ? "slice"
                       : name.str());
}

/// "the linalg.matmul at model.mlir:88".
static std::string refer(Operation *op) {
  std::string location = getShortLocation(op);
  return referByName(op) + (location.empty() ? "" : " at " + location);
}

static std::string describeGrain(const Obstacle &obstacle) {
  if (llvm::any_of(obstacle.space->loops,
                   [](const SizedLoop &loop) { return loop.scale > 1; }))
    return formatv(
        "a dim of {0} does not fit the stride, tile or bounds of {1}",
        obstacle.cut.str(), refer(obstacle.op));
  // `extent` is the number of elements in one step of the resized loop.
  std::optional<Extent> steps = obstacle.cut.divideBy(obstacle.extent);
  Extent cut = steps.value_or(obstacle.cut);
  Extent scale = steps ? 1 : obstacle.extent;
  auto describe = [&](StringRef verb, Extent value) -> std::string {
    if (!value.isStatic())
      return formatv("{0} {1} a dynamic value, which {2} does not provably "
                     "divide",
                     refer(obstacle.op), verb, cut.str());
    return formatv("{0} {1} {2}, which {3} does not divide", refer(obstacle.op),
                   verb, value.str(), cut.str());
  };
  for (Extent offset : obstacle.space->loops[obstacle.loop].offsets)
    if (!(offset * scale).isMultipleOf(cut))
      return describe(isa<tensor::PadOp>(obstacle.op) ? "pads by" : "starts at",
                      offset * scale);
  for (const SizedPort &port : obstacle.space->ports)
    if (Extent size = obstacle.space->getSteps(port, obstacle.loop) * scale;
        !size.isMultipleOf(cut))
      return describe(isControlFlow(obstacle.op) ? "passes on a dim of"
                                                 : "has a piece of size",
                      size);
  if (obstacle.space->loops[obstacle.loop].keepsSymbols)
    return formatv("{0} passes on a dim whose size may change, and whose "
                   "dynamic factor may be zero",
                   refer(obstacle.op));
  return formatv("{0} cannot be cut at {1}", refer(obstacle.op), cut.str());
}

/// Whether the two sizes would fit with what is known at `reshape`.
static bool fitsAt(Operation *reshape, const Obstacle &obstacle, Graph &graph) {
  Shape sizes = graph.facts.resolve({obstacle.extent, obstacle.cut}, reshape);
  return sizes[0].isMultipleOf(sizes[1]) || sizes[1].isMultipleOf(sizes[0]);
}

static std::string describeCause(Operation *reshape, const Obstacle &obstacle,
                                 Graph &graph) {
  std::string op = refer(obstacle.op), other = refer(obstacle.other);
  std::string cut = obstacle.cut.str(), extent = obstacle.extent.str();
  switch (obstacle.kind) {
  case Obstacle::Crossing:
    return formatv("{0} needs a dim of {1} where {2} needs one of {3}, and "
                   "neither divides the other",
                   op, extent, other, cut);
  case Obstacle::FixedOp:
    return formatv("{0} cannot change because {1}", op,
                   graph.whyFixed(obstacle.op));
  case Obstacle::FrozenDim:
    return formatv("{0} cannot split a dim of {1} because {2}", op, extent,
                   obstacle.reason);
  case Obstacle::Grain:
    return describeGrain(obstacle);
  case Obstacle::RankLimit:
    return formatv("{0} would pass the rank limit of {1} loops", op,
                   kRankLimit);
  case Obstacle::Unproven:
    if (obstacle.op->getBlock() != obstacle.other->getBlock() &&
        fitsAt(reshape, obstacle, graph))
      return formatv("{0} and {1} are in different regions, and a dynamic "
                     "split is only known to hold where it stands",
                     op, other);
    if (fitsAt(reshape, obstacle, graph))
      return formatv("{0} has a dynamic dim whose size is only known in "
                     "another region, below a guard or from later values",
                     op);
    return formatv("{0} has a dim of {1} where {2} needs one of {3}; neither "
                   "provably divides the other with sizes known at both ops",
                   op, extent, other, cut);
  case Obstacle::Budget:
    return formatv("too many attempts to split a dim of {0} have failed", op);
  case Obstacle::UnitDims:
    if (obstacle.op == obstacle.other)
      return formatv("{0} would need one tensor with two different sets of "
                     "unit dims",
                     op);
    return formatv("{0} and {1} need different unit dims", op, other);
  case Obstacle::NoGain:
    return formatv("changing {0} would add as many reshapes as it removes", op);
  case Obstacle::Copy:
    return formatv(
        "changing {0} takes a reshape of a tile or a destination, which would "
        "copy it on each trip of a loop",
        op);
  case Obstacle::TwoDynamic:
    return formatv("changing {0} takes an expand_shape with two dynamic dims "
                   "in one group, which stock MLIR cannot lower",
                   op);
  }
  llvm_unreachable("unknown obstacle");
}

/// The cause with no place, size or callee, and with the name of an op only
/// where that is a part of the cause.
static std::string describeKind(const Obstacle &obstacle, Graph &graph) {
  std::string op = referByName(obstacle.op);
  switch (obstacle.kind) {
  case Obstacle::Crossing:
    return "two ops need dims of which neither divides the other";
  case Obstacle::FixedOp:
    return formatv("{0} cannot change because {1}", op,
                   StringRef(graph.whyFixed(obstacle.op)).split(';').first);
  case Obstacle::FrozenDim:
    return formatv("{0} cannot split a dim because {1}", op,
                   obstacle.reason.split(';').first);
  case Obstacle::Grain:
    return op + " has an offset or a size that a cut does not divide";
  case Obstacle::RankLimit:
    return "an op would pass the rank limit";
  case Obstacle::Unproven:
    return "two dynamic sizes are not provably related";
  case Obstacle::Budget:
    return "too many attempts to split a dim have failed";
  case Obstacle::UnitDims:
    return "two ops need different unit dims";
  case Obstacle::NoGain:
    return "a change would add as many reshapes as it removes";
  case Obstacle::Copy:
    return "a change would copy a tensor on each trip of a loop";
  case Obstacle::TwoDynamic:
    return "a change takes an expand_shape that stock MLIR cannot lower";
  }
  llvm_unreachable("unknown obstacle");
}

static Explanation explainObstacle(Operation *reshape, Obstacle obstacle,
                                   Graph &graph,
                                   const DenseSet<Operation *> &nodes) {
  // A terminator speaks for its loop or branch.
  for (Operation **op : {&obstacle.op, &obstacle.other})
    if ((*op)->hasTrait<OpTrait::IsTerminator>() &&
        isControlFlow((*op)->getParentOp()))
      *op = (*op)->getParentOp();
  // An op that cannot change at all is no matter of unit dims.
  if (obstacle.kind == Obstacle::UnitDims && nodes.contains(obstacle.op) &&
      !nodes.contains(obstacle.other))
    std::swap(obstacle.op, obstacle.other);
  bool needsDim = obstacle.kind <= Obstacle::Budget;
  if (obstacle.kind == Obstacle::UnitDims && !nodes.contains(obstacle.op))
    obstacle.kind = Obstacle::FixedOp;
  Explanation explanation{reshape,
                          describeCause(reshape, obstacle, graph),
                          describeKind(obstacle, graph),
                          {}};
  explanation.notes.push_back(
      {obstacle.op, obstacle.kind == Obstacle::Crossing
                        ? "this op needs a dim of " + obstacle.extent.str()
                        : "this op is in the way"});
  if (obstacle.other != obstacle.op)
    explanation.notes.push_back(
        {obstacle.other, needsDim
                             ? "this op needs a dim of " + obstacle.cut.str()
                             : "this op needs the other shape"});
  return explanation;
}

void reshape::explainStaying(Graph &graph, const Solution &solution,
                             function_ref<bool(OpOperand &)> keepsReshape,
                             DenseMap<Operation *, Explanation> &staying) {
  DenseSet<Operation *> nodes;
  for (const Graph::Node &node : graph.nodes)
    nodes.insert(node.op);
  for (auto [index, use] : llvm::enumerate(graph.uses)) {
    if (!use.isCompute || use.view == Graph::kNone ||
        !graph.roots[use.root].isComputed || !keepsReshape(*use.operand))
      continue;
    Obstacle noGain{};
    noGain.kind = Obstacle::NoGain;
    noGain.op = use.operand->getOwner();
    noGain.other = getOwner(graph.roots[use.root].value);
    Obstacle obstacle = solution.obstacles.lookup_or(index, noGain);
    for (unsigned view = use.view;
         view != Graph::kNone && !staying.contains(graph.views[view].op);
         view = graph.views[view].parent)
      staying[graph.views[view].op] =
          explainObstacle(graph.views[view].op, obstacle, graph, nodes);
  }
  for (const Graph::Entry &entry : graph.entries)
    if (Operation *op = entry.op;
        isReshape(op) && entry.role != Graph::Entry::View)
      staying[op] = {op,
                     graph.facts.whyOpaque(op).str(),
                     graph.facts.whyOpaque(op).str(),
                     {}};
}

SmallVector<std::pair<size_t, size_t>>
reshape::countKinds(ArrayRef<StringRef> kinds) {
  llvm::MapVector<StringRef, std::pair<size_t, size_t>> byKind;
  for (auto [position, kind] : llvm::enumerate(kinds))
    ++byKind.insert({kind, {position, 0}}).first->second.second;
  auto counts = llvm::to_vector(llvm::make_second_range(byKind));
  llvm::sort(counts, [](auto lhs, auto rhs) {
    return std::tie(rhs.second, lhs.first) < std::tie(lhs.second, rhs.first);
  });
  return counts;
}
