//===- Elementwise.cpp - Rules for arith, math and bitcast ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
struct ElementwiseModel : RegroupOpInterface::FallbackModel<ElementwiseModel> {
  FailureOr<Rule> getRule(Operation *op) const {
    if (op->getNumResults() == 0)
      return failure();
    auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
    if (!type)
      return failure();
    return getElementwiseRule(op, type.getRank());
  }

  Operation *rebuild(Operation *op, RewriterBase &, const Regrouping &,
                     SizeProvider &) const {
    return op;
  }
};
} // namespace

void reshape::attachElementwiseModels(MLIRContext *context, StringRef dialect) {
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (name.getDialectNamespace() == dialect &&
        (name.hasTrait<OpTrait::Tensorizable>() ||
         name.getTypeID() == TypeID::get<tensor::BitcastOp>()))
      name.attachInterface<ElementwiseModel>();
}
