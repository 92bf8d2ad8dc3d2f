//===- Chains.cpp - Replace one reshape with others -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chains/Chains.h"

#include "Apply/LocalPlanner.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Error reshape::checkIsView(Operation *op, ShapeFacts &facts) {
  if (!isReshape(op))
    return refuse("expected a reshape, but got '" +
                      op->getName().getStringRef() + "'",
                  op, "this is the target");
  if (!facts.isView(op))
    return refuse("cannot rewrite the reshape because " + facts.whyOpaque(op),
                  op);
  return llvm::Error::success();
}

/// Whether `user` gives the source of `reshape` back.
static bool undoes(Operation *user, Operation *reshape, ProgramOrder &order) {
  if (!reshape || !(isExpand(reshape) || isCollapse(reshape)) ||
      user->getResult(0).getType() != reshape->getOperand(0).getType())
    return false;
  if (isExpand(reshape) && isCollapse(user) &&
      getReassociationAttr(reshape) == getReassociationAttr(user))
    return true;
  // The rewrite's own facts are older than `reshape`.
  ShapeFacts facts(order);
  if (!facts.isView(reshape) || !facts.isView(user))
    return false;
  facts.learn(reshape);
  facts.learn(user);
  return findReshapePath(facts.getShape(reshape->getOperand(0), user),
                         facts.getShape(user->getResult(0), user),
                         facts.getOracle(user))
             .size() == 0;
}

void reshape::cancelInverses(RewriteState &state,
                             SmallVector<Operation *> users) {
  while (!users.empty()) {
    Operation *user = users.pop_back_val();
    if (!isReshape(user))
      continue;
    Operation *reshape = user->getOperand(0).getDefiningOp();
    if (!undoes(user, reshape, state.facts.getOrder()))
      continue;
    // When a pair cancels, the reshapes around it become neighbors.
    llvm::append_range(users, user->getUsers());
    state.rewriter.replaceAllUsesWith(user->getResult(0),
                                      reshape->getOperand(0));
    state.edits.mayBecomeDead(user);
  }
}

/// `link` and the views above it.
static SmallVector<Operation *> getChain(ShapeFacts &facts, Operation *link) {
  SmallVector<Operation *> chain;
  for (; chain.size() < kMaxLocalChain && facts.isView(link);
       link = link->getOperand(0).getDefiningOp())
    chain.push_back(link);
  return chain;
}

/// Finishes a rewrite that has taken a user from the first link of `chain`.
static Rewritten finishChain(RewriteState &state, ArrayRef<Operation *> chain) {
  Rewritten rewritten = state.finish();

  // What is left of the chain may only be there to be measured.
  const auto *rest = llvm::find_if(chain, [&](Operation *link) {
    return state.edits.getSurvivor(link) == link;
  });
  if (rest != chain.end() &&
      llvm::all_of((*rest)->getUsers(), [](Operation *user) {
        return getQueriedDim(user).has_value();
      })) {
    ShapeFacts facts(state.facts.getOrder());
    LocalPlanner local(facts, state.cache);
    local.addDimsAbove((*rest)->getResult(0));
    local.apply(state.rewriter);
  }
  return rewritten;
}

Rewritten reshape::replaceReshape(RewriteState &state, Operation *reshape,
                                  Value replacement) {
  SmallVector<Operation *> chain = getChain(state.facts, reshape);
  state.passOnHandles(reshape, /*numOldViews=*/0);
  auto users = llvm::to_vector(reshape->getUsers());
  state.rewriter.replaceAllUsesWith(reshape->getResult(0), replacement);
  state.edits.mayBecomeDead(reshape);
  cancelInverses(state, std::move(users));
  return finishChain(state, chain);
}

Rewritten reshape::redirectReshape(RewriteState &state, Operation *reshape,
                                   Value source, ArrayAttr groups) {
  Value oldSource = reshape->getOperand(0);
  SmallVector<Operation *> chain =
      getChain(state.facts, oldSource.getDefiningOp());
  state.rewriter.modifyOpInPlace(reshape, [&] {
    reshape->setOperand(0, source);
    if (auto expand = dyn_cast<tensor::ExpandShapeOp>(reshape))
      expand.setReassociationAttr(groups);
    else
      cast<tensor::CollapseShapeOp>(reshape).setReassociationAttr(groups);
  });
  state.edits.release(oldSource);
  state.edits.addNewView(reshape);
  cancelInverses(state, llvm::to_vector(reshape->getUsers()));
  return finishChain(state, chain);
}
