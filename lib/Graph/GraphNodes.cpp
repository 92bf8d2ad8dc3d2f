//===- GraphNodes.cpp - The ops of a graph that may change ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/OpPlan.h"
#include "Algebra/UnitDims.h"
#include "Graph/Graph.h"
#include "Models/OpKinds.h"
#include "Sizes/SpaceBuilder.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;

static MemoKey getKey(const LoopSpace &space) {
  MemoKey key;
  key.add(static_cast<uint64_t>(space.unitDims) * 2 + space.becomesGeneric);
  key.add(space.loops.size());
  for (const SizedLoop &loop : space.loops) {
    key.add(static_cast<uint64_t>(loop.kind));
    key.add(loop.reason.data());
    key.addList({loop.isIndexed, loop.keepsSymbols, loop.scale, loop.phase});
    key.addExtents(loop.offsets);
  }
  for (const SizedPort &port : space.ports) {
    key.add(port.operand.value_or(Graph::kNone));
    key.add(port.result.value_or(Graph::kNone) * uint64_t(2) +
            port.mayOmitUnitDims);
    key.addExtents(port.shape);
    key.addList(port.strides);
    key.add(port.hiddenDims.size() * 2 + port.isScaled);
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
    return kNoNamedFormReason;
  for (const SizedPort &port : space.ports) {
    if (!isa<TensorType>(getPortValue(op, port).getType()) && !isBoundary(op))
      return "it works on memrefs";
    if (port.shape.size() > kMaxMaskRank)
      return "its rank is above 64";
  }
  return {};
}

const LoopSpace *Graph::getSpace(Operation *op) {
  LoopSpace space;
  if (buildLoopSpace(op, facts, space))
    return nullptr;
  if (!allowGeneric)
    keepNamed(op, space);
  if (!whyUnsuited(op, space, allowGeneric).empty())
    return nullptr;
  // A contraction that loses its last reduction becomes a generic.
  if (getRequiredUnitLoop(space, false) &&
      !getRequiredUnitLoop(space, allowGeneric))
    space.unitDims = UnitDimPolicy::Free;
  return spaces.get(getKey(space), [&] { return std::move(space); });
}

void Graph::connect(const Entry &entry, unsigned node) {
  MutableArrayRef<Use> opUses = getUses(entry);
  for (auto [index, port] : llvm::enumerate(nodes[node].space->ports)) {
    End end{node, static_cast<unsigned>(index)};
    if (std::optional<unsigned> number = port.operand;
        number && isa<TensorType>(entry.op->getOperand(*number).getType()))
      llvm::partition_point(opUses, [&](const Use &use) {
        return use.operandNumber < *number;
      })->consumer = end;
    if (port.result)
      roots[getRoot(entry, *port.result)].producer = end;
  }
}

unsigned Graph::getRoot(const Entry &entry, unsigned result) const {
  unsigned root = entry.firstRoot;
  while (roots[root].value != entry.op->getResult(result))
    ++root;
  return root;
}

ArrayRef<Graph::Root> Graph::getRoots(const Entry &entry) const {
  if (entry.firstRoot == kNone)
    return {};
  return ArrayRef(roots)
      .drop_front(entry.firstRoot)
      .take_while([&](const Root &root) {
        return getOwner(root.value) == entry.op &&
               isa<BlockArgument>(root.value) == (entry.role == Entry::Enter);
      });
}

void Graph::findNodes() {
  SmallVector<std::optional<const LoopSpace *>> sharedSpaces(signatures.size());
  auto getSharedSpace = [&](Operation *op, Signature signature) {
    if (signature == kNoSignature)
      return getSpace(op);
    std::optional<const LoopSpace *> &space = sharedSpaces[signature];
    return space ? *space : space.emplace(getSpace(op));
  };
  nodes.reserve(entries.size());
  for (Entry &entry : entries) {
    if (entry.role != Entry::Candidate)
      continue;
    const LoopSpace *space = getSharedSpace(entry.op, entry.index);
    entry.role = space ? Entry::Node : Entry::Fixed;
    if (!space)
      continue;
    nodes.push_back(
        {entry.op, space, numPorts,
         entry.index != kNoSignature || hasOnlyStaticShapes(entry.op)});
    entry.index = nodes.size() - 1;
    numPorts += space->ports.size();
    connect(entry, entry.index);
  }
  addCarriedNodes();
}

StringRef Graph::whyHeld(const Carried &carried) {
  if (StringRef reason = whyHeld(carried.op); !reason.empty())
    return reason;
  auto type = cast<ShapedType>(carried.values.front().getType());
  if (StringRef reason = whyNotPlain(type); !reason.empty())
    return reason;
  if (type.getRank() > kMaxMaskRank)
    return "its rank is above 64";
  for (OpOperand *source : carried.sources) {
    if (scope.isBarrier(source->getOwner()))
      return "its terminator is a barrier";
    if (!order.isOrdered(source->getOwner()->getBlock()))
      return "it has a graph region or an unreachable block";
  }
  return {};
}

void Graph::addCarriedNodes() {
  DenseMap<OpOperand *, End> consumers;
  DenseMap<Value, End> producers;
  for (const Carried &carried : allCarried) {
    if (!whyHeld(carried).empty())
      continue;
    std::optional<LoopSpace> built = buildLoopSpace(carried, facts);
    if (!built)
      continue;
    End end{static_cast<unsigned>(nodes.size()), 0};
    for (OpOperand *source : carried.sources)
      consumers[source] = {end.node, end.port++};
    for (Value value : carried.values)
      producers[value] = {end.node, end.port++};
    nodes.push_back(
        {carried.op, spaces.get(getKey(*built), [&] { return *built; }),
         numPorts,
         cast<ShapedType>(carried.values.front().getType()).hasStaticShape()});
    numPorts += end.port;
  }
  if (consumers.empty())
    return;
  for (Use &use : uses)
    if (End end = consumers.lookup(use.operand))
      use.consumer = end;
  for (Root &root : roots)
    if (End end = producers.lookup(root.value))
      root.producer = end;
}

std::string Graph::whyFixed(Operation *op) {
  if (isReshapeOrCast(op))
    return facts.whyOpaque(op).str();
  if (StringRef reason = whyHeld(op); !reason.empty())
    return reason.str();
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    auto callee =
        dyn_cast_if_present<FunctionOpInterface>(call.resolveCallable());
    return callee && callee.isPrivate() && !callee.isExternal()
               ? "function types never change; inline @" +
                     callee.getName().str() + " first"
               : "function types never change";
  }
  if (isControlFlow(op)) {
    for (const Carried &carried : findCarried(op))
      if (StringRef reason = whyHeld(carried); !reason.empty())
        return reason.str();
    return "its interfaces do not say which of its tensors have one type";
  }
  LoopSpace space;
  if (std::optional<std::string> reason = buildLoopSpace(op, facts, space))
    return *reason;
  StringRef reason = whyUnsuited(op, space, allowGeneric);
  return reason.empty() ? "its rule does not cover this tensor" : reason.str();
}
