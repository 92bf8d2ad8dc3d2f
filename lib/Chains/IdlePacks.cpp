//===- IdlePacks.cpp - Packs that are reshapes ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %p = pack %x : 3x8 -> 3x2x4        =>   matmul (%x, %w)
//   %c = collapse_shape %p into 3x8
//   matmul (%c, %w)

#include "Chains/IdlePacks.h"

#include "Chains/Chains.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::dissolvePack(RewriteState &state, Operation *pack,
                           unsigned minSaving) {
  auto isLink = [&](Operation *op) {
    return op && getReassociationAttr(op) && hasOnlyStaticShapes(op) &&
           state.facts.isView(op);
  };
  Value top = pack->getOperand(0), bottom = pack->getResult(0);
  unsigned numReshapes = 0;
  for (; top.hasOneUse() && isLink(top.getDefiningOp()); ++numReshapes)
    top = top.getDefiningOp()->getOperand(0);
  for (; bottom.hasOneUse() && isLink(*bottom.user_begin()); ++numReshapes)
    bottom = bottom.user_begin()->getResult(0);

  auto type = cast<ShapedType>(bottom.getType());
  Shape to = readStaticDims(type);
  ViewRequest request{to, type.getShape(), type};
  if (bottom.use_empty() || findReshapePath(
                                readStaticDims(top.getType()), to,
                                [](Extent, Extent) {
                                  return false;
                                }).size() +
                                    minSaving >
                                numReshapes)
    return false;
  Operation *last = bottom.getDefiningOp();
  auto users = llvm::to_vector(bottom.getUsers());
  state.rewriter.replaceAllUsesWith(
      bottom, state.views.get(top, request, {last, last->getLoc()}));
  state.edits.mayBecomeDead(last);
  cancelInverses(state, std::move(users));
  return true;
}
