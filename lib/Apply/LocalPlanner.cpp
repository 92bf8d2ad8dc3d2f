//===- LocalPlanner.cpp - Plan the change of a few ops --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/LocalPlanner.h"

#include "Apply/Applier.h"
#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

/// Where few ops are alike, more plans would only take memory.
static constexpr size_t kMaxCachedSignatures = 1024;

llvm::Expected<Change>
LocalPlanner::findChange(Operation *op, MemoKey *request,
                         function_ref<llvm::Error(PlannedOp &)> planner) {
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
      return Change{&shared->space, &shared->plan};
  }
  PlannedOp &own = unsharedPlans.emplace_front();
  if (llvm::Error error = planner(own))
    return error;
  return Change{&own.space, &own.plan};
}

/// Drops the views and dim ops that `root`'s new type outdates.
void LocalPlanner::addViewsOf(Value root) {
  SmallVector<Operation *> dims;
  bool isUsed = false;
  for (SmallVector<Value> pending = {root}; !pending.empty();) {
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (use.getOperandNumber() == 0 && facts.isView(user)) {
        steps.try_emplace(user, step::DropView{user});
        pending.push_back(user->getResult(0));
      } else if (facts.isReplaceableDim(user)) {
        dims.push_back(user);
      } else {
        isUsed = true;
      }
    }
  }
  // An op that only dims use would die without them.
  if (isUsed)
    for (Operation *dim : dims)
      steps.try_emplace(dim, step::DropDim{dim});
}

void LocalPlanner::addDimsAbove(Value operand) {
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
      if (facts.isReplaceableDim(user))
        steps.try_emplace(user, step::DropDim{user});
    }
  }
}

Plan LocalPlanner::getPlan() {
  for (const step::Regroup &step : regroups)
    steps.try_emplace(step.op, step);
  for (const step::Regroup &step : regroups) {
    for (const SizedPort &port : step.change.space->ports) {
      if (port.operand)
        addDimsAbove(step.op->getOperand(*port.operand));
      if (port.result)
        addViewsOf(step.op->getResult(*port.result));
    }
  }
  auto ops = llvm::to_vector<8>(llvm::make_first_range(steps));
  facts.getOrder().sort(ops);
  return llvm::map_to_vector<4>(ops,
                                [&](Operation *op) { return steps.at(op); });
}

Rewritten LocalPlanner::apply(RewriterBase &rewriter) {
  RewriteState state(rewriter, facts, cache);
  applyPlan(state, getPlan());
  return state.finish(llvm::map_to_vector(
      regroups, [](const step::Regroup &step) { return step.op; }));
}
