//===- Softmax.cpp - The rule for linalg.softmax --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
struct SoftmaxModel
    : RegroupOpInterface::ExternalModel<SoftmaxModel, linalg::SoftmaxOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    auto softmax = cast<linalg::SoftmaxOp>(op);
    Rule rule = getElementwiseRule(op, softmax.getInputOperandRank());
    rule.ports.truncate(2);
    if (op->getNumResults())
      rule.ports.back().result = 0;
    freeze(rule.loops[softmax.getDimension()],
           "a softmax normalizes over exactly one dim");
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    auto softmax = cast<linalg::SoftmaxOp>(op);
    softmax.setDimension(
        regrouping.getNewLoop(softmax.getDimension()).value_or(0));
    return op;
  }
};
} // namespace

void reshape::attachSoftmaxModel(MLIRContext *context) {
  linalg::SoftmaxOp::attachInterface<SoftmaxModel>(*context);
}
