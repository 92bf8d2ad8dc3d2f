//===- LocalRewrite.cpp - Change a few ops --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/LocalRewrite.h"

#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

/// Where few ops are alike, more plans would only take memory.
static constexpr size_t kMaxCachedSignatures = 1024;

llvm::Expected<Driver::Step> LocalRewrite::plan(Operation *op, MemoKey *request,
                                                Planner planner) {
  RewriteCache &cache = driver.cache;
  Signature signature = request && facts.getOrder().isOrdered(op->getBlock())
                            ? cache.signatures.get(op)
                            : kNoSignature;
  if (signature < kMaxCachedSignatures) {
    request->add(signature);
    // A refusal names its op, so it is not shared.
    auto planShared = [&] {
      std::optional<PlannedOp> planned(std::in_place);
      if (errorToBool(planner(*planned)))
        planned.reset();
      return planned;
    };
    if (const PlannedOp *shared = cache.plans.get(*request, planShared))
      return Driver::Step{&shared->space, &shared->plan, signature};
  }
  PlannedOp &own = unsharedPlans.emplace_front();
  if (llvm::Error error = planner(own))
    return error;
  return Driver::Step{&own.space, &own.plan};
}

void LocalRewrite::add(Operation *op, const Driver::Step &step) {
  steps[op] = step;
  plannedOps.push_back(op);
}

void LocalRewrite::addOther(Operation *op) {
  if (steps.try_emplace(op).second)
    otherOps.push_back(op);
}

void LocalRewrite::addDim(Operation *op) {
  facts.trace(op);
  addOther(op);
}

/// Adds the views and dim ops that `root`'s new type outdates.
void LocalRewrite::addViewsOf(Value root, Operation *op) {
  SmallVector<Value> pending = {root};
  SmallVector<Operation *> dims;
  bool isUsed = false;
  while (!pending.empty()) {
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (use.getOperandNumber() == 0 && facts.isView(user)) {
        addOther(user);
        driver.views.findOrigin(user->getResult(0));
        pending.push_back(user->getResult(0));
      } else if (isReplaceableDim(facts, user)) {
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
    driver.edits.keep(op);
}

void LocalRewrite::addDimsAbove(Value operand) {
  // A view with more users than this survives anyway.
  size_t maxUsers = 32 + 8 * steps.size();
  size_t length = 0;
  for (Operation *view = operand.getDefiningOp();
       length++ < kMaxLocalChain && facts.isView(view) &&
       scannedViews.insert(view).second;
       view = view->getOperand(0).getDefiningOp()) {
    size_t numUsers = 0;
    for (Operation *user : view->getUsers()) {
      if (++numUsers > maxUsers)
        break;
      if (isReplaceableDim(facts, user))
        addDim(user);
    }
  }
}

/// Whether `use` expects its value to stay as it is.
bool LocalRewrite::isPlainUse(OpOperand &use) {
  auto step = steps.find(use.getOwner());
  if (step == steps.end())
    return use.getOperandNumber() != 0 || !facts.isView(use.getOwner());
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

Driver::Uses LocalRewrite::getPlainUses(Value value) {
  Driver::Uses uses;
  for (OpOperand &use : value.getUses())
    if (isPlainUse(use))
      uses.push_back(&use);
  return uses;
}

Rewritten LocalRewrite::run() {
  for (Operation *op : plannedOps) {
    for (const SizedPort &port : steps.lookup(op).space->ports) {
      if (port.operand)
        addDimsAbove(op->getOperand(*port.operand));
      if (port.result)
        addViewsOf(op->getResult(*port.result), op);
    }
  }
  SmallVector<Operation *> order = plannedOps;
  order.append(otherOps);
  facts.getOrder().sort(order);

  for (Operation *op : order) {
    if (Driver::Step step = steps.lookup(op); step.plan)
      driver.rewriteOp(op, step,
                       [&](OpResult result) { return getPlainUses(result); });
    else if (isReshapeOrCast(op))
      driver.rewriteView(op, getPlainUses(op->getResult(0)));
    else
      driver.rewriteDim(op);
  }
  driver.replaceDims();
  return driver.finish(plannedOps);
}
