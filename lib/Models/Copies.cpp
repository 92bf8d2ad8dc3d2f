//===- Copies.cpp - Rules for copies into a destination -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
template <typename OpTy>
struct CopyModel : RegroupOpInterface::ExternalModel<CopyModel<OpTy>, OpTy> {
  FailureOr<Rule> getRule(Operation *op) const {
    Rule rule = getElementwiseRule(
        op, cast<ShapedType>(op->getOperand(0).getType()).getRank());
    rule.ports.truncate(2);
    if (op->getNumResults())
      rule.ports.back().result = 0;
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &, const Regrouping &,
                     SizeProvider &) const {
    return op;
  }
};
} // namespace

void reshape::attachBufferCopyModel(MLIRContext *context) {
  memref::CopyOp::attachInterface<CopyModel<memref::CopyOp>>(*context);
}

void reshape::attachMaterializeModel(MLIRContext *context) {
  using Materialize = bufferization::MaterializeInDestinationOp;
  Materialize::attachInterface<CopyModel<Materialize>>(*context);
}
