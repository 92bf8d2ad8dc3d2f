//===- Chains.cpp - Replace one reshape with others -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/Chains.h"

#include "Apply/LocalRewrite.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// Whether `user` gives the source of `reshape` back.
static bool undoes(Operation *user, Operation *reshape) {
  if (isExpand(reshape) && isCollapse(user) &&
      getReassociationAttr(reshape) == getReassociationAttr(user))
    return true;
  // The rewrite's own facts are older than `reshape`.
  ShapeFacts facts;
  if (!facts.isView(reshape) || !facts.isView(user))
    return false;
  facts.learn(reshape);
  facts.learn(user);
  Block *block = user->getBlock();
  return findReshapePath(facts.getShape(reshape->getOperand(0), block),
                         facts.getShape(user->getResult(0), block),
                         facts.getOracle(block))
             .size() == 0;
}

void reshape::cancelInverseUsers(RewriteState &state, Operation *reshape) {
  // When a pair cancels, the reshapes around it become neighbors.
  for (bool cancels = true;
       cancels && reshape && (isExpand(reshape) || isCollapse(reshape));
       reshape = reshape->getOperand(0).getDefiningOp()) {
    cancels = false;
    Value source = reshape->getOperand(0);
    for (Operation *user : llvm::to_vector(reshape->getUsers())) {
      if (!isReshape(user) || user->getOperand(0) != reshape->getResult(0) ||
          user->getResult(0).getType() != source.getType() ||
          !undoes(user, reshape))
        continue;
      state.rewriter.replaceAllUsesWith(user->getResult(0), source);
      state.edits.mayBecomeDead(user);
      cancels = true;
    }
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
    ShapeFacts facts;
    Driver driver(state.rewriter, facts, state.cache);
    LocalRewrite rewrite(driver);
    rewrite.addDimsAbove((*rest)->getResult(0));
    rewrite.run();
  }
  return rewritten;
}

Rewritten reshape::replaceReshape(RewriteState &state, Operation *reshape,
                                  Value replacement) {
  SmallVector<Operation *> chain = getChain(state.facts, reshape);
  state.bequeath(reshape, /*numOldViews=*/0);
  state.rewriter.replaceAllUsesWith(reshape->getResult(0), replacement);
  state.edits.mayBecomeDead(reshape);
  cancelInverseUsers(state, replacement.getDefiningOp());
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
  cancelInverseUsers(state, reshape);
  return finishChain(state, chain);
}
