//===- Models.cpp - Rules for the ops of stock MLIR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectRegistry.h"

using namespace mlir;

bool reshape::dependsOnlyOnSignature(Operation *op) {
  if (isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op))
    return llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
  return isa_and_present<linalg::LinalgDialect>(op->getDialect()) &&
         op->getNumRegions() == 1 && whyNoStructuredRule(op).empty() &&
         op->getRegion(0).front().getOps<linalg::IndexOp>().empty();
}

void reshape::registerModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, arith::ArithDialect *arith) {
    attachElementwiseModels(context, arith->getNamespace());
  });
  registry.addExtension(+[](MLIRContext *context, math::MathDialect *math) {
    attachElementwiseModels(context, math->getNamespace());
  });
  registry.addExtension(
      +[](MLIRContext *context, tensor::TensorDialect *tensor) {
        attachElementwiseModels(context, tensor->getNamespace());
        attachElementAccessModels(context);
        attachGatherModels(context);
        attachGeneratorModels(context);
        attachPadAndConcatModels(context);
        attachSliceModels(context);
      });
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    attachBufferCopyModel(context);
  });
  registry.addExtension(
      +[](MLIRContext *context, bufferization::BufferizationDialect *) {
        attachMaterializeModel(context);
      });
  registry.addExtension(+[](MLIRContext *context, linalg::LinalgDialect *) {
    attachPackModels(context);
    attachSoftmaxModel(context);
    attachStructuredModels(context);
  });
}

void reshape::setDynamicSizes(Rule &rule, unsigned port, Operation *op,
                              ValueRange sizes) {
  auto type = cast<ShapedType>(getPortValue(op, rule.ports[port]).getType());
  auto size = sizes.begin();
  for (unsigned dim = 0; size != sizes.end(); ++dim)
    if (type.isDynamicDim(dim))
      rule.sizes.push_back({{port, dim}, {}, {*size++}});
}
