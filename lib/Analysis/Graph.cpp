//===- Graph.cpp - A function's tensors and their uses --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph.h"

#include "Analysis/OpKinds.h"
#include "Analysis/SpaceBuilder.h"
#include "Interfaces/ReshapePath.h"
#include "Interfaces/UnitDims.h"
#include "Models/Models.h"
#include "mlir-reshape/Interfaces/RegroupOpInterface.h"
#include "mlir/Analysis/TopologicalSortUtils.h"

using namespace mlir;
using namespace mlir::reshape;

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

void Graph::collectOps(Region &region) {
  auto collect = [&](Block &block) {
    for (Operation &op : block) {
      for (Region &nested : op.getRegions())
        collectOps(nested);
      if (llvm::any_of(op.getResults(), isTensor) ||
          llvm::any_of(op.getOperands(), isTensor))
        ops.push_back(&op);
    }
  };
  if (region.empty())
    return;
  if (region.hasOneBlock())
    return collect(region.front());
  SetVector<Block *> blocks = getBlocksSortedByDominance(region);
  for (bool isOrdered : {true, false})
    for (Block *block : blocks)
      if (facts.getOrder().isOrdered(block) == isOrdered)
        collect(*block);
}

void Graph::learnFacts() {
  // The equations of a block build on all those of the blocks around it.
  SmallVector<std::vector<Operation *>> opsByDepth;
  for (Operation *op : ops) {
    if (hasOnlyStaticShapes(op) || !facts.getOrder().isOrdered(op->getBlock()))
      continue;
    unsigned depth = 0;
    for (Operation *parent = op; parent; parent = parent->getParentOp())
      ++depth;
    opsByDepth.resize(std::max<size_t>(opsByDepth.size(), depth + 1));
    opsByDepth[depth].push_back(op);
    if (isExpand(op))
      hasTwoDynamicExpand |= hasTwoDynamicDims(
          getReassociation(op),
          cast<ShapedType>(op->getResult(0).getType()).getShape());
  }
  for (ArrayRef<Operation *> level : opsByDepth)
    for (Operation *op : level)
      facts.learn(op);
}

Graph::Place Graph::getPlace(Value tensor) {
  auto [entry, isNew] = places.try_emplace(tensor);
  if (!isNew)
    return entry->second;
  entry->second = {static_cast<unsigned>(roots.size()), kNone};
  Root &root = roots.emplace_back();
  root.value = tensor;
  if (Operation *op = tensor.getDefiningOp()) {
    root.isComputed =
        isReshapeOrCast(op) ? interior.hasComputeAbove(op) : isCompute(op);
    root.isRebuildable = facts.isRebuildable(tensor);
  }
  return entry->second;
}

void Graph::addView(Operation *op) {
  Place source = getPlace(op->getOperand(0));
  unsigned index = views.size();
  unsigned depth = source.view == kNone ? 0 : views[source.view].depth;
  views.push_back({op, source.view,
                   std::exchange(roots[source.root].firstView, index),
                   depth + isReshape(op)});
  places[op->getResult(0)] = {source.root, index};
}

void Graph::addUsesAndRoots(Operation *op, bool isView) {
  bool isChainOp = isView || isReshapeOrCast(op);
  bool computes = !isChainOp && isCompute(op);
  for (OpOperand &operand : op->getOpOperands().drop_front(isView)) {
    if (!isTensor(operand.get()))
      continue;
    Place place = getPlace(operand.get());
    bool leadsToCompute = isChainOp && operand.getOperandNumber() == 0 &&
                          interior.hasComputeBelow(op);
    unsigned next = std::exchange(roots[place.root].firstUse, uses.size());
    uses.push_back({&operand, End(), place.root, place.view, next,
                    computes || leadsToCompute,
                    !computes && getQueriedDim(op) && !scope.isBarrier(op)});
  }
  if (!isView)
    for (Value result : op->getResults())
      if (isTensor(result))
        getPlace(result);
}

Graph::Graph(Operation *function, const Scope &scope, bool allowGeneric)
    : scope(scope), allowGeneric(allowGeneric),
      facts([&scope](Operation *op) { return scope.isBarrier(op); }) {
  for (Region &region : function->getRegions())
    collectOps(region);
  learnFacts();
  places.reserve(ops.size());
  roots.reserve(ops.size());
  uses.reserve(2 * ops.size());
  for (Operation *op : ops) {
    bool isView = facts.isView(op);
    if (isView)
      addView(op);
    addUsesAndRoots(op, isView);
  }
}

static MemoKey getKey(const LoopSpace &space) {
  MemoKey key;
  key.add(static_cast<uint64_t>(space.unitDims) * 2 + space.becomesGeneric);
  key.add(space.loops.size());
  for (const SizedLoop &loop : space.loops) {
    key.add(static_cast<uint64_t>(loop.kind) * 2 + loop.isIndexed);
    key.add(loop.reason.data());
    key.addExtents(loop.offsets);
  }
  for (const SizedPort &port : space.ports) {
    key.add(port.operand.value_or(Graph::kNone));
    key.add(port.result.value_or(Graph::kNone) * uint64_t(2) +
            port.mayOmitUnitDims);
    key.addExtents(port.shape);
    key.add(port.hiddenDims.size());
    for (unsigned dim : port.hiddenDims)
      key.add(dim);
    for (int loop : port.dims)
      key.add(loop);
  }
  return key;
}

/// Why the solver does not touch an op that has a rule. Empty if it may.
static StringRef whyUnsuited(Operation *op, const LoopSpace &space,
                             bool allowGeneric) {
  if (space.becomesGeneric && !allowGeneric)
    return "it has no named form for another shape; set allow_generic to "
           "make it a linalg.generic";
  for (const SizedPort &port : space.ports) {
    if (!isTensor(getPortValue(op, port)))
      return "it works on memrefs";
    if (port.shape.size() > kMaxMaskRank)
      return "its rank is above 64";
  }
  return {};
}

const LoopSpace *Graph::getSpace(Operation *op) {
  LoopSpace space;
  if (buildLoopSpace(op, facts, space) ||
      !whyUnsuited(op, space, allowGeneric).empty())
    return nullptr;
  // A contraction that loses its last reduction becomes a generic.
  if (getRequiredUnitLoop(space, false) &&
      !getRequiredUnitLoop(space, allowGeneric))
    space.unitDims = UnitDimPolicy::Free;
  return spaces.get(getKey(space), [&] { return std::move(space); });
}

Graph::Node Graph::makeNode(Operation *op) {
  if (!hasOnlyStaticShapes(op) || !dependsOnlyOnSignature(op) ||
      !facts.getOrder().isOrdered(op->getBlock()))
    return {op, getSpace(op), nullptr, numPorts};
  MemoKey key;
  key.add(op->getName().getAsOpaquePointer());
  key.add(op->hashProperties());
  for (Type type : op->getOperandTypes())
    key.add(type.getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    key.add(type.getAsOpaquePointer());
  const Node *twin =
      twins.get(key, [&] { return Node{op, getSpace(op), nullptr, 0}; });
  if (!op->getName().compareOpProperties(op->getPropertiesStorage(),
                                         twin->op->getPropertiesStorage()))
    return {op, getSpace(op), nullptr, numPorts};
  return {op, twin->space, twin->op, numPorts};
}

void Graph::findNodes() {
  nodes.reserve(ops.size());
  for (auto use = uses.begin(); use != uses.end();) {
    Operation *op = use->operand->getOwner();
    MutableArrayRef<Use> opUses(
        &*use, std::find_if(use, uses.end(), [&](const Use &other) {
                 return other.operand->getOwner() != op;
               }) - use);
    use += static_cast<ptrdiff_t>(opUses.size());
    // A fill is simply made again, unless it continues a computed tensor.
    if (!opUses.front().isCompute || !isa<RegroupOpInterface>(op) ||
        (isUniformSource(op) && !isEdge(opUses.front())) ||
        !scope.contains(op) || scope.isBarrier(op))
      continue;
    Node made = makeNode(op);
    const LoopSpace *space = made.space;
    if (!space)
      continue;
    unsigned node = nodes.size();
    nodes.push_back(made);
    numPorts += space->ports.size();
    for (auto [index, port] : llvm::enumerate(space->ports)) {
      End end{node, static_cast<unsigned>(index)};
      if (port.operand) {
        OpOperand *operand = &op->getOpOperand(*port.operand);
        llvm::partition_point(opUses, [&](const Use &opUse) {
          return opUse.operand < operand;
        })->consumer = end;
      }
      if (port.result)
        roots[getPlace(op->getResult(*port.result)).root].producer = end;
    }
  }
  places.shrink_and_clear();
}

std::string Graph::whyFixed(Operation *op) {
  if (isReshapeOrCast(op))
    return facts.whyOpaque(op).str();
  if (scope.isBarrier(op))
    return "it is a barrier";
  if (!scope.contains(op))
    return "it is outside the scope";
  LoopSpace space;
  if (std::optional<std::string> reason = buildLoopSpace(op, facts, space))
    return *reason;
  StringRef reason = whyUnsuited(op, space, allowGeneric);
  return reason.empty() ? "its rule does not cover this tensor" : reason.str();
}
