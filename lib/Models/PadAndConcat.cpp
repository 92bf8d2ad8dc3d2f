//===- PadAndConcat.cpp - Rules for tensor.pad and concat -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"
#include "Models/OpKinds.h"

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
      unsigned dim = index.getArgNumber();
      rule.sizes.push_back({{1, dim}, {{0, dim}}, {low, high}});
      if (!index.use_empty())
        freeze(loop, "the padding value depends on its index");
    }
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &rewriter,
                     const Regrouping &regrouping, SizeProvider &sizes) const {
    auto pad = cast<tensor::PadOp>(op);
    Block *body = pad.getBody();
    // The indices that are in use stay, and with them their handles.
    BitVector isKept(regrouping.numLoops);
    for (BlockArgument index : body->getArguments())
      if (!index.use_empty())
        isKept.set(regrouping.getNewLoop(index.getArgNumber()).value_or(0));
    body->eraseArguments([](BlockArgument index) { return index.use_empty(); });
    SmallVector<OpFoldResult> low, high;
    for (unsigned loop = 0; loop < regrouping.numLoops; ++loop) {
      low.push_back(sizes.getOffset(loop, 0));
      high.push_back(sizes.getOffset(loop, 1));
      if (!isKept[loop])
        body->insertArgument(loop, rewriter.getIndexType(), op->getLoc());
    }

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
    SmallVector<unsigned> pieces;
    for (OpOperand &piece : op->getOpOperands()) {
      if (cast<ShapedType>(piece.get().getType())
              .getDimSize(cast<tensor::ConcatOp>(op).getDim()) == 0)
        continue;
      if (!whyNotPlain(piece.get().getType()).empty())
        return failure();
      pieces.push_back(piece.getOperandNumber());
    }
    if (pieces.empty())
      return failure();
    Rule rule = getConcatRuleFor(op, pieces, true);
    auto concat = cast<tensor::ConcatOp>(op);
    if (pieces.size() == 1 && (!concat.getType().hasStaticShape() ||
                               concat.getType().getNumElements() == 1))
      freeze(rule.loops[concat.getDim()], "a concat needs a dim to run along");
    unsigned numPieces = pieces.size(), dim = concat.getDim();
    SizeRelation &length = rule.sizes.emplace_back();
    length.size = {numPieces, dim};
    for (unsigned port = 0; port < numPieces; ++port)
      length.dims.push_back({port, dim});
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    auto concat = cast<tensor::ConcatOp>(op);
    op->setOperands(
        llvm::filter_to_vector(ValueRange(op->getOperands()), [&](Value piece) {
          return !llvm::is_contained(
              cast<ShapedType>(piece.getType()).getShape(), 0);
        }));
    concat.setDim(regrouping.getNewLoop(concat.getDim()).value_or(0));
    return op;
  }
};
} // namespace

Rule reshape::getConcatRuleFor(Operation *op, ArrayRef<unsigned> operands,
                               bool withResult) {
  auto concat = cast<tensor::ConcatOp>(op);
  Rule rule;
  rule.unitDims = UnitDimPolicy::Shared;
  rule.loops.resize(concat.getRank());
  rule.loops[concat.getDim()].kind = LoopKind::Resized;
  DimList dims = getIdentityDims(concat.getRank());
  for (unsigned operand : operands)
    rule.ports.push_back({operand, std::nullopt, dims});
  if (withResult)
    rule.ports.push_back({std::nullopt, 0, dims});
  return rule;
}

void reshape::attachPadAndConcatModels(MLIRContext *context) {
  tensor::PadOp::attachInterface<PadModel>(*context);
  tensor::ConcatOp::attachInterface<ConcatModel>(*context);
}
