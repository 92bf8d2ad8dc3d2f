//===- PadAndConcat.cpp - Rules for tensor.pad and concat -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
struct PadModel : RegroupOpInterface::ExternalModel<PadModel, tensor::PadOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    auto pad = cast<tensor::PadOp>(op);
    Rule rule = getElementwiseRule(op, pad.getSourceType().getRank());
    for (auto [loop, low, high, index] : llvm::zip_equal(
             rule.loops, pad.getMixedLowPad(), pad.getMixedHighPad(),
             pad.getBody()->getArguments())) {
      loop.kind = LoopKind::Resized;
      loop.offsets = {low, high};
      if (!index.use_empty())
        freeze(loop, "the padding value depends on its index");
    }
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &rewriter,
                     const Regrouping &regrouping, SizeProvider &sizes) const {
    auto pad = cast<tensor::PadOp>(op);
    Block *body = pad.getBody();
    unsigned numOldLoops = body->getNumArguments();
    SmallVector<OpFoldResult> low, high;
    for (unsigned loop = 0; loop < regrouping.numLoops; ++loop) {
      low.push_back(sizes.getOffset(loop, 0));
      high.push_back(sizes.getOffset(loop, 1));
      body->addArgument(rewriter.getIndexType(), op->getLoc());
    }
    for (unsigned loop = 0; loop < numOldLoops; ++loop)
      if (std::optional<unsigned> newLoop = regrouping.getNewLoop(loop))
        rewriter.replaceAllUsesWith(body->getArgument(loop),
                                    body->getArgument(numOldLoops + *newLoop));
    body->eraseArguments(0, numOldLoops);

    auto [staticLow, dynamicLow] = decomposeMixedValues(low);
    auto [staticHigh, dynamicHigh] = decomposeMixedValues(high);
    pad.setStaticLow(staticLow);
    pad.setStaticHigh(staticHigh);
    pad.getLowMutable().assign(dynamicLow);
    pad.getHighMutable().assign(dynamicHigh);
    return op;
  }
};

struct ConcatModel
    : RegroupOpInterface::ExternalModel<ConcatModel, tensor::ConcatOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    auto concat = cast<tensor::ConcatOp>(op);
    Rule rule = getElementwiseRule(op, concat.getRank());
    Loop &loop = rule.loops[concat.getDim()];
    loop.kind = LoopKind::Resized;
    if (op->getNumOperands() == 1)
      freeze(loop, "a concat needs a dim to run along");
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    auto concat = cast<tensor::ConcatOp>(op);
    concat.setDim(regrouping.getNewLoop(concat.getDim()).value_or(0));
    return op;
  }
};
} // namespace

void reshape::attachPadAndConcatModels(MLIRContext *context) {
  tensor::PadOp::attachInterface<PadModel>(*context);
  tensor::ConcatOp::attachInterface<ConcatModel>(*context);
}
