//===- PushReshape.cpp - fuse_by_collapsing and fuse_by_expansion ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %e = expand_shape %x into 2x3   =>   %g = generic (%x : 6)
//   %r = generic (%e : 2x3)              %r = expand_shape %g into 2x3

#include "Apply/LocalPlanner.h"
#include "Apply/RewriteState.h"
#include "Chains/Chains.h"
#include "Models/OpKinds.h"
#include "Regroup/LongConcats.h"
#include "Regroup/PushPlanner.h"
#include "Regroup/RowSlices.h"
#include "Regroup/Target.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

/// For each neighbor of a reshape, the operands or the result that touch it.
using Neighbors =
    llvm::SmallMapVector<Operation *, SmallVector<unsigned, 2>, 4>;

static bool isPlainCast(Operation *op, ShapeFacts &facts) {
  return isa_and_present<tensor::CastOp>(op) && facts.isView(op);
}

static Neighbors findConsumers(Operation *reshape, ShapeFacts &facts) {
  Neighbors consumers;
  for (SmallVector<Operation *> pending = {reshape}; !pending.empty();) {
    for (OpOperand &use : pending.pop_back_val()->getUses()) {
      Operation *user = use.getOwner();
      if (isPlainCast(user, facts))
        pending.push_back(user);
      else if (isCompute(user) || isWritten(use))
        consumers[user].push_back(use.getOperandNumber());
    }
  }
  return consumers;
}

static Neighbors findProducer(Operation *reshape, ShapeFacts &facts) {
  Value source = reshape->getOperand(0);
  while (isPlainCast(source.getDefiningOp(), facts))
    source = source.getDefiningOp()->getOperand(0);
  Neighbors producer;
  if (auto result = dyn_cast<OpResult>(source))
    if (isCompute(result.getOwner()))
      producer[result.getOwner()] = {result.getResultNumber()};
  return producer;
}

static llvm::Expected<Change> planNeighbor(LocalPlanner &local,
                                           const Push &push, Operation *op,
                                           ArrayRef<unsigned> numbers,
                                           bool isConsumer, ShapeFacts &facts,
                                           RewriteCache &cache) {
  MemoKey request = beginRequest(RewriteKind::Push, {push.allowGeneric});
  auto fineType = cast<RankedTensorType>(push.fine.getType());
  request.add(fineType.getAsOpaquePointer());
  request.add(push.collapses * 2 + isConsumer);
  request.addGroups(push.groups);
  for (unsigned number : numbers)
    request.add(number);

  auto plan = [&](PlannedOp &planned) -> llvm::Error {
    LoopSpace &space = planned.space;
    if (auto error = getLoopSpace(op, facts, {push.allowGeneric}, space))
      return error;
    SmallVector<unsigned> ports;
    for (auto [index, port] : llvm::enumerate(space.ports))
      if (llvm::is_contained(numbers, isConsumer ? port.operand : port.result))
        ports.push_back(index);
    if (ports.empty())
      return refuse("the op's rule does not cover the reshaped tensor", op);
    llvm::Error error =
        planPush(push, op, space, ports, facts).moveInto(planned.plan);
    if (!error && hasSharedOutput(op) &&
        planned.plan.shapes.front() != space.ports.front().shape)
      return refuse(kSharedOutputReason, op);
    if (!error)
      return error;
    if (std::optional<OpPlan> inRow =
            planRowSlice(push, op, space, ports, facts)) {
      consumeError(std::move(error));
      planned.plan = std::move(*inRow);
      return llvm::Error::success();
    }
    noteRefusal(cache, op, space);
    return error;
  };
  return local.findChange(op, fineType.hasStaticShape() ? &request : nullptr,
                          plan);
}

/// Describes `reshape`, which may be a `tensor.reshape` that only expands or
/// only collapses. Sets `expands` to which it does.
static llvm::Expected<Push> getPush(Operation *reshape, ShapeFacts &facts,
                                    bool &expands) {
  Value source = reshape->getOperand(0), result = reshape->getResult(0);
  if (!isa<TensorType>(source.getType()))
    return refuse("cannot fuse a reshape of a memref; fusion needs tensors",
                  reshape);
  Push push{};
  expands = isExpand(reshape);
  if (isa<tensor::ReshapeOp>(reshape)) {
    ReshapePath path = findReshapePath(facts.getShape(source, reshape),
                                       facts.getShape(result, reshape),
                                       facts.getOracle(reshape));
    if (path.size() != 1)
      return refuse("the tensor.reshape is neither one expansion nor one "
                    "collapse; apply compose to it first",
                    reshape);
    expands = path.expand.has_value();
    push.groups =
        listDims(path.expand.value_or(path.collapse.value_or(GroupSizes())));
  } else {
    push.groups = getReassociation(reshape);
  }
  push.fine = expands ? result : source;
  return push;
}

static llvm::Expected<Rewritten>
pushReshape(RewriterBase &rewriter, Operation *reshape, bool collapses,
            function_ref<bool(Operation *)> mayChange, RewriteOptions options) {
  SessionRef session(options);
  ShapeFacts facts(session->order);
  if (llvm::Error error = checkIsView(reshape, facts))
    return error;
  facts.learnAround(reshape);
  bool expands = false;
  llvm::Expected<Push> push = getPush(reshape, facts, expands);
  if (!push)
    return push.takeError();
  push->collapses = collapses;
  push->allowGeneric = options.allowGeneric;

  bool movesDown = expands == collapses;
  Neighbors neighbors =
      movesDown ? findConsumers(reshape, facts) : findProducer(reshape, facts);
  StringRef role = movesDown ? "consumer" : "producer";
  if (neighbors.empty())
    return refuse("the reshape has no " + role + " that is a compute op",
                  reshape, "this is the target");
  SmallVector<Operation *> ops;
  for (Operation *op : llvm::make_first_range(neighbors))
    if (!mayChange || mayChange(op))
      ops.push_back(op);
  if (ops.empty())
    return refuse("no " + role + " of the reshape is among the 'into' ops",
                  reshape, "this is the target");
  Operation *first = ops.front();
  llvm::erase_if(ops, [&](Operation *op) {
    return !facts.getOrder().isOrdered(op->getBlock());
  });
  if (ops.empty())
    return refuse("the " + role +
                      " is in a graph region or an unreachable block",
                  first, "in this " + role);
  facts.getOrder().sort(ops);

  std::optional<Refusal> firstRefusal;
  auto isRefusal = [&](llvm::Error error) {
    bool isError = static_cast<bool>(error);
    handleAllErrors(std::move(error), [&](const Refusal &refusal) {
      if (!firstRefusal)
        firstRefusal = refusal;
    });
    return isError;
  };
  llvm::erase_if(ops, [&](Operation *op) {
    return isRefusal(refuseQuickly(
        session->cache, *push, op,
        movesDown ? ArrayRef(neighbors[op]) : ArrayRef<unsigned>(), facts));
  });
  for (Operation *op : ops)
    facts.learnAround(op);

  LocalPlanner local(facts, session->cache);
  bool pushesAny = false;
  for (Operation *op : ops) {
    llvm::Expected<Change> change = planNeighbor(
        local, *push, op, neighbors[op], movesDown, facts, session->cache);
    if (isRefusal(change.takeError()))
      continue;
    local.add({op, *change});
    pushesAny = true;
  }
  if (!pushesAny && firstRefusal)
    return refuse(firstRefusal->cause, firstRefusal->op, "in this " + role);
  return local.apply(rewriter);
}

llvm::Expected<Rewritten>
reshape::fuseByCollapsing(RewriterBase &rewriter, Operation *reshape,
                          function_ref<bool(Operation *)> mayChange,
                          RewriteOptions options) {
  return pushReshape(rewriter, reshape, /*collapses=*/true, mayChange, options);
}

llvm::Expected<Rewritten>
reshape::fuseByExpansion(RewriterBase &rewriter, Operation *reshape,
                         function_ref<bool(Operation *)> mayChange,
                         RewriteOptions options) {
  return pushReshape(rewriter, reshape, /*collapses=*/false, mayChange,
                     options);
}
