//===- Graph.cpp - A function's tensors and their uses --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Graph.h"

#include "Algebra/ReshapePath.h"
#include "Analysis/Splats.h"
#include "Graph/Interior.h"
#include "Graph/Neighborhood.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "mlir-reshape/Interfaces/RegroupOpInterface.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

class Graph::Builder {
public:
  explicit Builder(Graph &graph) : graph(graph), facts(graph.facts) {}

  void run(const Scope::Part &part);

private:
  struct Place {
    unsigned root;
    unsigned view;
  };

  void addRegions(Operation *op, unsigned depth);
  void addNested(Operation *op, unsigned depth);
  void addBlock(Block &block, unsigned depth);
  void addOp(Operation *op, unsigned depth);
  void learn(Operation *op, unsigned depth);
  void addView(Operation *op);
  void addUse(OpOperand &operand, bool computes, unsigned depth);
  void addUses(Operation *op, bool isView, bool computes, unsigned depth);
  void addNeighborhood(const Neighborhood &neighborhood);
  Place addRoot(Value tensor);
  Place takePlace(Value tensor);
  bool mayBeNode(const Entry &entry) const;

  Graph &graph;
  ShapeFacts &facts;
  /// The tensors that may have more uses.
  llvm::SmallDenseMap<Value, Place> places;
  InteriorFinder interior;
  /// The roots that must get no new view.
  SetVector<unsigned> viewlessRoots;
  /// The ops with dynamic shapes in nested blocks.
  SmallVector<std::vector<Operation *>> unlearnedByDepth;
};

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

void Graph::Builder::addNeighborhood(const Neighborhood &neighborhood) {
  for (Operation *op : neighborhood.ops) {
    unsigned depth = 0;
    for (Block *block = op->getBlock(); (block = getEnclosingBlock(block));)
      ++depth;
    auto outer = neighborhood.outerUses.find(op);
    if (outer == neighborhood.outerUses.end()) {
      addNested(op, depth);
      addOp(op, depth);
      continue;
    }
    // Each of many small scopes may feed one long concat.
    constexpr unsigned kMaxOperandsToLearn = 32;
    if (op->getNumOperands() <= kMaxOperandsToLearn)
      learn(op, depth);
    graph.entries.push_back(
        {op, static_cast<unsigned>(graph.uses.size()), kNone});
    for (OpOperand *operand : outer->second)
      addUse(*operand, isCompute(op), depth);
  }
}

void Graph::Builder::run(const Scope::Part &part) {
  if (auto neighborhood = part.isWhole() ? std::nullopt
                                         : findNeighborhood(part.tops.getOps(),
                                                            graph.scope, facts))
    addNeighborhood(*neighborhood);
  else
    addRegions(part.function, /*depth=*/0);
  for (ArrayRef<Operation *> level : unlearnedByDepth)
    for (Operation *op : level)
      facts.learn(op);
  for (unsigned root : viewlessRoots)
    for (unsigned use = graph.roots[root].firstUse; use != kNone;
         use = graph.uses[use].next)
      graph.uses[use].forbidsReshape = true;
}

void Graph::Builder::addRegions(Operation *op, unsigned depth) {
  for (Region &region : op->getRegions()) {
    if (region.hasOneBlock()) {
      addBlock(region.front(), depth);
    } else if (!region.empty()) {
      SetVector<Block *> blocks = getBlocksSortedByDominance(region);
      for (bool isOrdered : {true, false})
        for (Block *block : blocks)
          if (facts.getOrder().isOrdered(block) == isOrdered)
            addBlock(*block, depth);
    }
  }
}

void Graph::Builder::addNested(Operation *op, unsigned depth) {
  if (SmallVector<Carried, 0> found = findCarried(op); !found.empty()) {
    graph.entries.push_back({op, static_cast<unsigned>(graph.uses.size()),
                             static_cast<unsigned>(graph.roots.size()), kNone,
                             Entry::Enter});
    for (Region &region : op->getRegions())
      for (Value argument : region.getArguments())
        if (isTensor(argument))
          addRoot(argument);
    llvm::append_range(graph.allCarried, found);
  }
  addRegions(op, depth + 1);
}

void Graph::Builder::addBlock(Block &block, unsigned depth) {
  for (Operation &op : block) {
    if (isRetired(&op))
      continue;
    if (op.getNumRegions())
      addNested(&op, depth);
    if (llvm::any_of(op.getResults(), isTensor) ||
        llvm::any_of(op.getOperands(), isTensor))
      addOp(&op, depth);
  }
}

void Graph::Builder::learn(Operation *op, unsigned depth) {
  if (hasOnlyStaticShapes(op) || !facts.getOrder().isOrdered(op->getBlock()))
    return;
  if (isExpand(op))
    graph.hasTwoDynamicExpand |= hasTwoDynamicDims(
        getReassociation(op),
        cast<ShapedType>(op->getResult(0).getType()).getShape());
  if (depth == 0)
    return facts.learn(op);
  // The equations of a block build on all those of the blocks around it.
  facts.trace(op);
  unlearnedByDepth.resize(std::max<size_t>(unlearnedByDepth.size(), depth));
  unlearnedByDepth[depth - 1].push_back(op);
}

Graph::Builder::Place Graph::Builder::addRoot(Value tensor) {
  auto [entry, isNew] = places.try_emplace(
      tensor, Place{static_cast<unsigned>(graph.roots.size()), kNone});
  if (!isNew)
    return entry->second;
  Root &root = graph.roots.emplace_back();
  root.value = tensor;
  root.isComputed = interior.isComputed(tensor);
  root.isRebuildable = facts.isRebuildable(tensor);
  return entry->second;
}

/// Most tensors have one use, and forgetting them keeps the table in the cache.
Graph::Builder::Place Graph::Builder::takePlace(Value tensor) {
  auto entry = places.find(tensor);
  if (entry == places.end())
    return addRoot(tensor);
  Place place = entry->second;
  if (tensor.hasOneUse())
    places.erase(entry);
  return place;
}

void Graph::Builder::addView(Operation *op) {
  Place source = takePlace(op->getOperand(0));
  unsigned index = graph.views.size();
  unsigned depth = source.view == kNone ? 0 : graph.views[source.view].depth;
  bool reshapes = isReshape(op);
  graph.views.push_back(
      {op, source.view,
       std::exchange(graph.roots[source.root].firstView, index),
       depth + reshapes, reshapes, isa<tensor::ReshapeOp>(op)});
  places[op->getResult(0)] = {source.root, index};
}

void Graph::Builder::addUse(OpOperand &operand, bool computes, unsigned depth) {
  Operation *op = operand.getOwner();
  unsigned number = operand.getOperandNumber();
  bool isDim = !computes && getQueriedDim(op) && !graph.scope.isBarrier(op);
  Place place = takePlace(operand.get());
  bool leadsToCompute = computes || (number == 0 && isReshapeOrCast(op) &&
                                     interior.hasComputeBelow(op));
  Root &root = graph.roots[place.root];
  bool isInLoop = depth && getEnclosingLoop(op);
  if (isInLoop && !root.isRebuildable &&
      graph.inPlace.isWrittenAndYielded(operand, root.value))
    viewlessRoots.insert(place.root);
  unsigned next = std::exchange(root.firstUse, graph.uses.size());
  graph.uses.push_back({&operand, End(), place.root, place.view, next, number,
                        leadsToCompute, isDim, isWritten(operand), isInLoop,
                        isInLoop && graph.inPlace.forbidsReshape(operand),
                        readsNothing(op) && graph.scope.contains(op) &&
                            !graph.scope.isBarrier(op)});
}

void Graph::Builder::addUses(Operation *op, bool isView, bool computes,
                             unsigned depth) {
  for (OpOperand &operand : op->getOpOperands().drop_front(isView))
    if (isTensor(operand.get()))
      addUse(operand, computes, depth);
}

/// Whether the rows of the slice `op` are provably those of a dense source.
bool Graph::takesWholeRows(Operation *op) {
  auto slice = cast<tensor::ExtractSliceOp>(op);
  Shape whole = facts.getTracer().getShape(slice.getSource());
  Shape part = facts.getTracer().getShape(slice);
  return slice.hasUnitStride() && !inPlace.mayHaveGaps(slice.getSource()) &&
         !part.empty() &&
         ArrayRef(whole).take_back(part.size() - 1) ==
             ArrayRef(part).drop_front() &&
         slice.getDroppedDims().find_last() <
             static_cast<int>(whole.size() - part.size());
}

bool Graph::makesSliceDense(Operation *op) {
  if (!isCollapse(op) || hasOnlyStaticShapes(op) ||
      !order.isOrdered(op->getBlock()))
    return false;
  Operation *slice = inPlace.getSliceMadeDense(op);
  return slice && !takesWholeRows(slice);
}

static constexpr StringLiteral kNotDenseReason =
    "bufferization would take a slice with gaps for dense rows";

StringRef Graph::whyHeld(Operation *op) {
  if (scope.isBarrier(op))
    return "it is a barrier";
  if (!scope.contains(op))
    return "it is outside the scope";
  if (inPlace.isPinnedSlice(op))
    return "it belongs to a tile that a loop updates in place";
  // Another shape would only put a second reshape above the one that stays.
  if (op->getNumResults() == 1 && !hasOnlyStaticShapes(op) &&
      llvm::any_of(op->getUsers(),
                   [&](Operation *user) { return makesSliceDense(user); }))
    return kNotDenseReason;
  StringRef reason = scope.whyKeepsName(op);
  return !reason.empty() && mayChangeName(op, allowGeneric) ? reason : "";
}

bool Graph::wouldCopy(const Use &use, bool collapses) {
  if (use.forbidsReshape || !use.isInLoop)
    return use.forbidsReshape;
  Value root = roots[use.root].value;
  Operation *user = use.operand->getOwner();
  Operation *loop = getEnclosingLoop(user);
  // A static view is built where its root is.
  if (cast<ShapedType>(root.getType()).hasStaticShape() &&
      !getEnclosingLoop(getOriginOp(root)))
    return false;
  // A destination from outside the loop needs a new buffer. The op knows that
  // it overwrites it, but a view copies the old elements.
  auto writer = dyn_cast<DestinationStyleOpInterface>(user);
  if ((writer ? writer.isDpsInit(use.operand)
              : isa<LoopLikeOpInterface>(user)) &&
      !loop->isAncestor(root.getParentRegion()->getParentOp())) {
    unsigned view = use.view;
    while (view != kNone && views[view].isReshape &&
           !views[view].hasShapeOperand)
      view = views[view].parent;
    if (use.view == kNone || view != kNone)
      return true;
  }
  if (!collapses || !inPlace.mayHaveGaps(root))
    return false;
  for (unsigned view = use.view; view != kNone; view = views[view].parent)
    if (mergesStrides(views[view].op))
      return false;
  return true;
}

bool Graph::Builder::mayBeNode(const Entry &entry) const {
  Operation *op = entry.op;
  if (!isa<RegroupOpInterface>(op))
    return false;
  // A fill is simply made again, unless it continues a computed tensor.
  if (isUniformSource(op) && !graph.isEdge(graph.uses[entry.firstUse]))
    return false;
  return graph.whyHeld(op).empty() &&
         facts.getOrder().isOrdered(op->getBlock());
}

void Graph::Builder::addOp(Operation *op, unsigned depth) {
  if (depth && keepsLoopContiguous(op) &&
      graph.inPlace.mayHaveGaps(op->getOperand(0))) {
    facts.makeOpaque(op, "it keeps what its loop carries contiguous");
    graph.mayRevealMore = true;
  }
  if (graph.makesSliceDense(op)) {
    facts.makeOpaque(op, kNotDenseReason);
    graph.mayRevealMore = true;
  }
  learn(op, depth);
  Entry entry{op, static_cast<unsigned>(graph.uses.size()), kNone};
  if (facts.isView(op)) {
    entry.role = Entry::View;
    entry.index = graph.views.size();
    addView(op);
    addUses(op, /*isView=*/true, /*computes=*/false, depth);
    return graph.entries.push_back(entry);
  }

  bool computes = isCompute(op);
  addUses(op, /*isView=*/false, computes, depth);
  entry.firstRoot = graph.roots.size();
  for (Value result : op->getResults())
    if (isTensor(result))
      addRoot(result);
  if ((computes || isBoundary(op)) && mayBeNode(entry)) {
    entry.role = Entry::Candidate;
    entry.index = graph.signatures.get(op);
    graph.mayRevealMore |= isa<linalg::PackOp, linalg::UnPackOp>(op);
    if (movesNothing(op) &&
        graph.motion.mayShareBuffer(op->getOperand(0), op->getResult(0)))
      graph.idlePacks.push_back(op);
  }
  graph.entries.push_back(entry);
}

Graph::Graph(const Scope::Part &part, const Scope &scope, bool allowGeneric)
    : scope(scope), allowGeneric(allowGeneric),
      facts(order, [&scope](Operation *op) { return scope.isBarrier(op); }) {
  Builder(*this).run(part);
}
