//===- Driver.cpp - Apply plans to the IR ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Driver.h"

#include "Analysis/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

//===----------------------------------------------------------------------===//
// Before the IR changes
//===----------------------------------------------------------------------===//

void Driver::add(Operation *op, const Step &step) {
  steps[op] = step;
  plannedOps.push_back(op);
}

void Driver::refresh(Operation *view) {
  if (steps.try_emplace(view).second)
    otherOps.push_back(view);
}

/// Any other dim op is a use like all others.
static bool isReplaceableDim(ShapeFacts &facts, Operation *op) {
  return getQueriedDim(op) && facts.getOrder().isOrdered(op->getBlock()) &&
         !facts.isBarrier(op);
}

void Driver::addDim(Operation *op) {
  state.facts.getTracer().getExtent(op->getResult(0));
  refresh(op);
}

/// Adds the views and dim ops that `root`'s new type outdates.
void Driver::addViewsOf(Value root, Operation *op) {
  SmallVector<Value> pending = {root};
  SmallVector<Operation *> dims;
  bool isUsed = false;
  while (!pending.empty()) {
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (use.getOperandNumber() == 0 && state.facts.isView(user)) {
        refresh(user);
        state.views.findOrigin(user->getResult(0));
        pending.push_back(user->getResult(0));
      } else if (isReplaceableDim(state.facts, user)) {
        dims.push_back(user);
      } else {
        isUsed = true;
      }
    }
  }
  // An op that only dims use would die without them.
  if (isUsed)
    llvm::for_each(dims, [&](Operation *dim) { addDim(dim); });
  else if (dims.empty() && !isUniformSource(op))
    state.edits.keep(op);
}

void Driver::addDimsAbove(Value operand) {
  // A view with more users than this survives anyway.
  size_t maxUsers = 32 + 8 * steps.size();
  size_t length = 0;
  for (Operation *view = operand.getDefiningOp();
       length++ < kMaxLocalChain && state.facts.isView(view) &&
       scannedViews.insert(view).second;
       view = view->getOperand(0).getDefiningOp()) {
    size_t numUsers = 0;
    for (Operation *user : view->getUsers()) {
      if (++numUsers > maxUsers)
        break;
      if (isReplaceableDim(state.facts, user))
        addDim(user);
    }
  }
}

void Driver::prepare() {
  for (Operation *view : SmallVector<Operation *>(otherOps))
    addDimsAbove(view->getResult(0));
  for (Operation *op : plannedOps) {
    for (const SizedPort &port : steps.lookup(op).space->ports) {
      if (port.operand)
        addDimsAbove(op->getOperand(*port.operand));
      if (port.result)
        addViewsOf(op->getResult(*port.result), op);
    }
  }
}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

/// Whether `use` expects its value to stay as it is.
bool Driver::isPlainUse(OpOperand &use) {
  auto step = steps.find(use.getOwner());
  if (step == steps.end())
    return use.getOperandNumber() != 0 || !state.facts.isView(use.getOwner());
  if (!step->second.space)
    return use.getOperandNumber() != 0;
  ArrayRef<SizedPort> ports = step->second.space->ports;
  unsigned number = use.getOperandNumber();
  // A concat may have thousands of ports, which are in order.
  if (number < ports.size() && ports[number].operand == number)
    return false;
  return llvm::none_of(
      ports, [&](const SizedPort &port) { return port.operand == number; });
}

SmallVector<OpOperand *> Driver::getPlainUses(Value value) {
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : value.getUses())
    if (isPlainUse(use))
      uses.push_back(&use);
  return uses;
}

void Driver::setUses(ArrayRef<OpOperand *> uses, Value value) {
  for (OpOperand *use : uses)
    if (use->get() != value)
      state.rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(value); });
}

void Driver::rewriteOp(Operation *op, const Step &step) {
  const LoopSpace &space = *step.space;
  const OpPlan &plan = *step.plan;
  SmallVector<Value> operands(space.ports.size());
  SmallVector<ShapedType> oldTypes(space.ports.size());
  Site before{getAnchor(op), op->getLoc()};
  for (auto [index, port] : llvm::enumerate(space.ports)) {
    if (port.result)
      oldTypes[index] = cast<ShapedType>(op->getResult(*port.result).getType());
    if (!port.operand)
      continue;
    // The operand's own type may be a root's new one by now.
    SmallVector<int64_t, 6> dims = getPortDims(port, plan, index);
    operands[index] = state.views.get(op->getOperand(*port.operand),
                                      {plan.shapes[index], dims, {}}, before);
  }

  Site after{op->getNextNode(), op->getLoc()};
  Operation *model = rebuiltTwins.lookup({step.twin, &plan});
  Operation *rebuilt = state.applyPlan(op, space, plan, operands, model);
  if (step.twin && !model && rebuilt == op)
    rebuiltTwins[{step.twin, &plan}] = op;
  for (auto [port, shape, oldType] :
       llvm::zip_equal(space.ports, plan.shapes, oldTypes)) {
    if (!port.result)
      continue;
    Value result = rebuilt->getResult(*port.result);
    state.views.setNewShape(result, shape, /*mayRebuild=*/!step.isTarget);
    SmallVector<OpOperand *> uses = getPlainUses(result);
    if (!uses.empty())
      setUses(uses, state.views.get(
                        result, {port.shape, oldType.getShape(), {}}, after));
  }
  if (isUniformSource(rebuilt) && !step.isTarget)
    state.edits.mayBecomeDead(rebuilt);
}

void Driver::rewriteView(Operation *view) {
  Value result = view->getResult(0);
  state.edits.mayBecomeDead(view);
  SmallVector<OpOperand *> uses = getPlainUses(result);
  if (uses.empty())
    return;
  auto type = cast<ShapedType>(result.getType());
  Shape shape = state.facts.getShape(result, view->getBlock());
  size_t numOldViews = state.edits.getNewViews().size();
  Value replacement = state.views.get(result, {shape, type.getShape(), type},
                                      {view, view->getLoc()});
  setUses(uses, replacement);
  state.bequeath(view, numOldViews);
}

void Driver::rewriteDim(Operation *op) {
  Extent extent = state.facts.getExtent(op->getResult(0), op->getBlock());
  newDims.emplace_back(op, state.sizes.getValue(extent, {op, op->getLoc()}));
}

Rewritten Driver::execute(ArrayRef<Operation *> order) {
  for (Operation *op : order) {
    auto step = steps.find(op);
    if (step == steps.end())
      continue;
    if (step->second.plan)
      rewriteOp(op, step->second);
    else if (isReshapeOrCast(op))
      rewriteView(op);
    else
      rewriteDim(op);
  }
  // Last and backwards, because any step may have used an earlier dim op.
  for (auto [op, value] : llvm::reverse(newDims)) {
    state.rewriter.replaceAllUsesWith(op->getResult(0), value);
    state.edits.mayBecomeDead(op);
    if (Operation *definition = value.getDefiningOp())
      state.edits.mayBecomeDead(definition);
  }
  return state.finish(plannedOps);
}

Rewritten Driver::run(ArrayRef<Operation *> order) {
  prepare();
  return execute(order);
}

Rewritten Driver::run() {
  prepare();
  SmallVector<Operation *> order = plannedOps;
  order.append(otherOps);
  state.facts.getOrder().sort(order);
  return execute(order);
}

Rewritten reshape::applyToTarget(RewriterBase &rewriter, ShapeFacts &facts,
                                 Operation *op, const LoopSpace &space,
                                 const OpPlan &plan) {
  if (!plan.changes(space))
    return {{op}, {}};
  Driver driver(rewriter, facts);
  driver.add(op, {&space, &plan, /*twin=*/nullptr, /*isTarget=*/true});
  return driver.run();
}
