//===- Compose.cpp - Shorten a chain of reshapes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %a = expand_shape %x into 7x1x1   =>   %b = expand_shape %x into 7x1
//   %b = collapse_shape %a into 7x1

#include "Analysis/Motion.h"
#include "Apply/RewriteSession.h"
#include "Chains/Chains.h"
#include "Chains/IdlePacks.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::reshape;

/// Whether `reshape` can become `step`, which spares its handles an update.
static bool canBecome(Operation *reshape, const ViewStep &step) {
  return step.type.hasStaticShape() &&
         (step.kind == ViewStep::Collapse
              ? isa<tensor::CollapseShapeOp>(reshape)
              : step.kind == ViewStep::Expand &&
                    isa<tensor::ExpandShapeOp>(reshape) &&
                    reshape->getNumOperands() == 1);
}

/// Whether `chain` is all that uses a list of elements, which can take `type`.
static bool canRelist(ArrayRef<Operation *> chain, ShapedType type) {
  Operation *top = chain.back()->getOperand(0).getDefiningOp();
  auto constant = dyn_cast_if_present<arith::ConstantOp>(top);
  return type.hasStaticShape() &&
         (isa_and_present<tensor::FromElementsOp>(top) ||
          (constant && isa<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(
                           constant.getValue()))) &&
         llvm::all_of(chain, [](Operation *link) {
           return link->getOperand(0).hasOneUse();
         });
}

static Value relist(RewriteState &state, Value list, ShapedType type) {
  Operation *old = list.getDefiningOp(), *op = old->clone();
  op->getResult(0).setType(type);
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    auto resource = dyn_cast<DenseResourceElementsAttr>(constant.getValue());
    constant.setValueAttr(
        resource ? TypedAttr(DenseResourceElementsAttr::get(
                       type, resource.getRawHandle()))
                 : cast<DenseElementsAttr>(constant.getValue()).reshape(type));
  }
  state.rewriter.setInsertionPoint(old);
  state.edits.setSuccessor(old, op);
  return state.rewriter.insert(op)->getResult(0);
}

llvm::Expected<Rewritten> reshape::compose(RewriterBase &rewriter,
                                           Operation *reshape,
                                           RewriteOptions options) {
  SessionRef session(options);
  ShapeFacts facts(session->order);
  if (llvm::Error error = checkIsView(reshape, facts))
    return error;
  SmallVector<Operation *> neighbors(reshape->getUsers());
  neighbors.push_back(reshape->getOperand(0).getDefiningOp());
  for (Operation *neighbor : neighbors) {
    if (!neighbor || !movesNothing(neighbor) ||
        !Motion().mayShareBuffer(neighbor->getOperand(0),
                                 neighbor->getResult(0)))
      continue;
    RewriteState state(rewriter, facts, session->cache);
    if (dissolvePack(state, neighbor))
      return state.finish();
  }
  // Facts from the whole chain may be needed to line its ends up.
  SmallVector<Operation *> chain;
  for (Operation *link = reshape; facts.isView(link);
       link = link->getOperand(0).getDefiningOp())
    chain.push_back(link);
  for (Operation *link : llvm::reverse(chain))
    facts.learn(link);

  Value root = chain.back()->getOperand(0), result = reshape->getResult(0);
  auto type = cast<ShapedType>(result.getType());
  Shape from = facts.getShape(root, reshape),
        to = facts.getShape(result, reshape);
  ViewRequest request{to, type.getShape(), type};
  std::optional<ViewSteps> steps =
      session->cache.viewPlanner.plan(cast<ShapedType>(root.getType()), from,
                                      request, facts.getOracle(reshape));
  size_t length =
      steps ? countReshapes(*steps)
            : findReshapePath(from, to, facts.getOracle(reshape)).size();
  bool isRebuilt = length && facts.isRebuildable(root);
  if (length && !isRebuilt && canRelist(chain, type)) {
    RewriteState state(rewriter, facts, session->cache);
    return replaceReshape(state, reshape, relist(state, root, type));
  }
  if (!isRebuilt &&
      length >= static_cast<size_t>(llvm::count_if(chain, isReshape)) &&
      llvm::none_of(chain, llvm::IsaPred<tensor::ReshapeOp>))
    return refuse("the chain of reshapes is already the shortest", reshape,
                  "it ends here");
  if (!steps)
    return refuse("no shorter chain is provably contiguous and gives the same "
                  "layout",
                  reshape, "the chain ends here");

  RewriteState state(rewriter, facts, session->cache);
  Site site{reshape, reshape->getLoc()};
  if (isRebuilt)
    return replaceReshape(state, reshape, state.views.get(root, request, site));
  if (steps->empty() || !canBecome(reshape, steps->back()))
    return replaceReshape(state, reshape,
                          state.views.emit(root, *steps, to, site,
                                           /*reusesSiblings=*/false));

  ViewStep last = steps->pop_back_val();
  Value source = state.views.emit(root, *steps, to, site,
                                  /*reusesSiblings=*/false);
  return redirectReshape(state, reshape, source, last.groups);
}
