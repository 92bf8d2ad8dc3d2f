//===- Compose.cpp - Shorten a chain of reshapes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %a = expand_shape %x into 7x1x1   =>   %b = expand_shape %x into 7x1
//   %b = collapse_shape %a into 7x1

#include "Analysis/OpKinds.h"
#include "Transforms/Chains.h"
#include "Transforms/Target.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Expected<Rewritten> reshape::compose(RewriterBase &rewriter,
                                           Operation *reshape) {
  ViewPlanner planner;
  return compose(rewriter, reshape, planner);
}

llvm::Expected<Rewritten> reshape::compose(RewriterBase &rewriter,
                                           Operation *reshape,
                                           ViewPlanner &planner) {
  ShapeFacts facts;
  if (llvm::Error error = checkIsView(reshape, facts))
    return error;
  // Facts from the whole chain may be needed to line its ends up.
  SmallVector<Operation *> chain;
  for (Operation *link = reshape; facts.isView(link);
       link = link->getOperand(0).getDefiningOp())
    chain.push_back(link);
  for (Operation *link : llvm::reverse(chain))
    facts.learn(link);

  Block *block = reshape->getBlock();
  Value root = chain.back()->getOperand(0), result = reshape->getResult(0);
  auto type = cast<ShapedType>(result.getType());
  Shape from = facts.getShape(root, block), to = facts.getShape(result, block);
  ViewRequest request{to, type.getShape(), type};
  std::optional<ViewSteps> steps = planner.plan(
      cast<ShapedType>(root.getType()), from, request, facts.getOracle(block));
  size_t length =
      steps ? countReshapes(*steps)
            : findReshapePath(from, to, facts.getOracle(block)).size();
  bool isRebuilt = length && facts.isRebuildable(root);
  if (!isRebuilt &&
      length >= static_cast<size_t>(llvm::count_if(chain, isReshape)) &&
      llvm::none_of(chain, llvm::IsaPred<tensor::ReshapeOp>))
    return refuse("the chain of reshapes is already the shortest", reshape,
                  "it ends here");
  if (!steps)
    return refuse("no shorter chain is provably contiguous and gives the same "
                  "layout",
                  reshape, "the chain ends here");

  RewriteState state(rewriter, facts, planner);
  Site site{reshape, reshape->getLoc()};
  Value replacement = isRebuilt ? state.views.get(root, request, site)
                                : state.views.emit(root, *steps, to, site,
                                                   /*reusesSiblings=*/false);
  return replaceReshape(state, reshape, replacement);
}
