//===- BlockFlow.cpp - Read a block for loop fusion -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A view costs nothing and can be repeated in a tile, so a member reads through
// it. A fill is made again in each tile, so nobody reads it at all.

#include "Tiling/BlockFlow.h"

#include "Apply/Edits.h"
#include "Apply/ForwardDims.h"
#include "Models/OpKinds.h"
#include "mlir-reshape/Interfaces/RegroupOpInterface.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::reshape;

bool BlockFlow::mayRepeat(Operation *op) const {
  return !scope.isBarrier(op) &&
         (canRemakeInTiles(op) || op->getBlock() == &block);
}

llvm::Expected<Member> BlockFlow::describe(Operation *op) const {
  StringRef reason;
  if (scope.isBarrier(op))
    reason = "it is a barrier";
  else if (!scope.contains(op))
    reason = "it is outside the scope";
  else if (isa<LoopLikeOpInterface>(op))
    reason = "it is a loop";
  else if (op->use_empty())
    reason = "nothing uses it";
  else if (motion.isFence(op))
    reason = "it writes to memory";
  else if (isInsertion(op) && motion.inPlace.isOnTile(op))
    reason = "it writes back a tile of the loop around it";
  if (!reason.empty())
    return llvm::createStringError(reason);
  return describeMember(op, tracer);
}

std::string BlockFlow::whyNoMember(Operation *op) const {
  return toString(describe(op).takeError());
}

static int64_t getElementBytes(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return 2 * getElementBytes(complex.getElementType());
  return element.isIntOrFloat()
             ? llvm::divideCeil(std::max(element.getIntOrFloatBitWidth(), 1U),
                                8)
             : sizeof(int64_t);
}

static SmallVector<int64_t, 6> getKnownSizes(ArrayRef<Extent> shape) {
  return llvm::map_to_vector<6>(shape, [](Extent extent) {
    return extent.isStatic() ? extent.getCoefficient() : ShapedType::kDynamic;
  });
}

unsigned BlockFlow::getTensor(Value value) {
  auto [entry, isNew] = tensors.try_emplace(value, values.size());
  if (!isNew)
    return entry->second;
  values.push_back(value);
  Dataflow::Tensor &tensor = flow.tensors.emplace_back();
  tensor.shape = getKnownSizes(tracer.getShape(value));
  tensor.elementBytes = getElementBytes(getElementTypeOrSelf(value));
  if (auto node = nodes.find(value.getDefiningOp()); node != nodes.end())
    tensor.producer = node->second;
  return entry->second;
}

/// Says that `node` takes all of `value`.
void BlockFlow::addNeed(unsigned node, Value value) {
  auto producer = nodes.find(value.getDefiningOp());
  if (producer == nodes.end())
    return;
  flow.nodes[node].needs.push_back(producer->second);
  if (auto root = tensors.find(roots.lookup_or(value, value));
      root != tensors.end())
    flow.tensors[root->second].hasOtherUses = true;
}

void BlockFlow::addMember(unsigned node, Member member) {
  Operation *op = member.op;
  Dataflow::Node &own = flow.nodes[node];
  own.extents = getKnownSizes(member.extents);
  bool hasWindows = false;
  for (int loop : member.getResultPort(0).dims) {
    if (!member.canCut(loop) || own.extents[loop] == 1)
      continue;
    if (llvm::any_of(member.ports, [&](const Port &port) {
          return member.hasWindow(port, loop);
        }))
      hasWindows = true;
    else
      own.shareable.push_back(loop);
  }
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  // Alone, an op can also cut its windows, and then reads little twice.
  own.accumulates =
      structured && structured.getNumReductionLoops() != 0 && !hasWindows;

  BitVector isPort(op->getNumOperands());
  for (const Port &port : member.ports) {
    if (port.result)
      own.writes.push_back({getTensor(op->getResult(*port.result)), port.dims});
    if (!port.operand)
      continue;
    isPort.set(*port.operand);
    OpOperand &use = op->getOpOperand(*port.operand);
    if (Operation *source = use.get().getDefiningOp();
        canRemakeInTiles(source) && mayRepeat(source)) {
      addNeed(node, use.get());
      continue;
    }
    ViewedTensor viewed =
        lookThroughViews(use.get(), port.dims, tracer,
                         [&](Operation *view) { return mayRepeat(view); });
    for (Operation *view : viewed.views)
      for (Value size : view->getOperands().drop_front())
        addNeed(node, size);
    if (roots.contains(viewed.root))
      addNeed(node, viewed.root);
    Dataflow::Access &access = own.reads.emplace_back();
    access.operand = {getTensor(use.get()), port.dims};
    access.root = {getTensor(viewed.root), viewed.dims};
    access.isDestination =
        llvm::any_of(llvm::seq(op->getNumResults()), [&](unsigned result) {
          return member.getDestination(result, motion.inPlace) == &use;
        });
    access.isRead = !structured || structured.payloadUsesValueFromOperand(&use);
    ++flow.tensors[access.root.tensor].numReads;
  }
  for (OpOperand &use : op->getOpOperands())
    if (!isPort[use.getOperandNumber()])
      addNeed(node, use.get());
  members[node] = std::move(member);
}

void BlockFlow::addOther(unsigned node) {
  Operation *op = ops[node];
  OperandRange needed = op->getOperands();
  // The readers of a view say whether its source has to exist as a whole.
  if (!op->use_empty() && getKeptDims(op, tracer) && mayRepeat(op)) {
    Value source = op->getOperand(0);
    roots[op->getResult(0)] = roots.lookup_or(source, source);
    if (auto producer = nodes.find(source.getDefiningOp());
        producer != nodes.end())
      flow.nodes[node].needs.push_back(producer->second);
    needed = needed.drop_front();
  }
  for (Value value : needed)
    addNeed(node, value);
}

/// A read that moved below the next write to its buffer would cost a copy.
void BlockFlow::orderOverwrites(unsigned node) {
  Operation *op = ops[node];
  auto getOwner = [&](Value tensor) -> Value {
    return isa<TensorType>(tensor.getType()) &&
                   !canRemakeInTiles(tensor.getDefiningOp())
               ? motion.inPlace.getOwner(tensor)
               : nullptr;
  };
  for (Value result : op->getResults())
    if (Value destination = motion.inPlace.getDestination(result);
        destination && !isReshapeOrCast(op))
      if (auto earlier = readers.find(getOwner(destination));
          earlier != readers.end())
        flow.nodes[node].follows.append(std::exchange(earlier->second, {}));
  if (isCompute(op) && !isa<tensor::ExtractSliceOp>(op))
    for (Value operand : op->getOperands())
      if (Value owner = getOwner(operand))
        readers[owner].push_back(node);
}

BlockFlow::BlockFlow(Block &block, const Scope &scope, SizeTracer &tracer,
                     Motion &motion)
    : block(block), scope(scope), tracer(tracer), motion(motion) {
  unsigned epoch = 0;
  // Whether a node would have to move if a member did.
  BitVector isMoved;
  for (Operation &op : block) {
    unsigned node = ops.size();
    ops.push_back(&op);
    nodes[&op] = node;
    flow.nodes.emplace_back();
    for (Value result : op.getResults())
      if (isa<RankedTensorType>(result.getType()))
        tracer.getShape(result);

    std::optional<Member> member;
    if (isa<RegroupOpInterface>(op) && !isa<tensor::ExtractSliceOp>(op) &&
        !canRemakeInTiles(&op))
      member = llvm::expectedToOptional(describe(&op));
    if (member)
      addMember(node, std::move(*member));
    else
      addOther(node);
    visitUsedValuesDefinedAbove(
        op.getRegions(), [&](OpOperand *use) { addNeed(node, use->get()); });
    orderOverwrites(node);

    bool followsMember = member.has_value();
    flow.forEachEarlier(
        node, [&](unsigned earlier) { followsMember |= isMoved[earlier]; });
    bool isFixed =
        !member &&
        (motion.isFence(&op) ||
         (followsMember && (mayNotReturn(&op) || !isMemoryEffectFree(&op))));
    isMoved.push_back(followsMember && !isFixed);
    flow.nodes[node].epoch = epoch += isFixed;
  }
}

SmallVector<Block *> reshape::findFusibleBlocks(const Scope::Part &part,
                                                const Scope &scope,
                                                ProgramOrder &order) {
  SetVector<Block *> blocks;
  auto isClosed = [&](Operation *op) {
    return isa<scf::ForallOp>(op) && !scope.listed.contains(op);
  };
  for (Operation *top : part.sortTops(order)) {
    if (isa<RegroupOpInterface>(top) && !isClosed(top->getParentOp()))
      blocks.insert(top->getBlock());
    top->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->getNumRegions() == 0 || isa<RegroupOpInterface>(op) ||
          isClosed(op) || scope.isBarrier(op) || isRetired(op))
        return WalkResult::skip();
      for (Region &region : op->getRegions())
        for (Block &block : region)
          if (order.isOrdered(&block))
            blocks.insert(&block);
      return WalkResult::advance();
    });
  }
  return llvm::to_vector(blocks);
}

void reshape::forwardDims(RewriterBase &rewriter, Scope &scope,
                          Scope::Part &part) {
  ProgramOrder order;
  SmallVector<Operation *> ops;
  for (Block *block : findFusibleBlocks(part, scope, order))
    for (Operation &op : *block)
      if (!isa<tensor::EmptyOp>(op) && !scope.isBarrier(&op) &&
          (part.isWhole() || !isCompute(&op) || scope.contains(&op)))
        ops.push_back(&op);
  Edits edits(rewriter, order);
  edits.keepCurrent({&scope.listed, &part.tops});
  forwardDims(rewriter, ops,
              [&](Operation *op) { return scope.isBarrier(op); });
}
