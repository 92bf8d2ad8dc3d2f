//===- ReshapeTransformOps.cpp - Syntax and registration ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/ReshapeTransformOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

static ParseResult
parseGroups(OpAsmParser &parser, ArrayAttr &groups,
            std::optional<OpAsmParser::UnresolvedOperand> &param) {
  if (failed(parser.parseOptionalKeyword("groups")))
    return success();
  if (parser.parseEqual())
    return failure();
  OpAsmParser::UnresolvedOperand operand;
  OptionalParseResult hasOperand = parser.parseOptionalOperand(operand);
  if (!hasOperand.has_value())
    return parser.parseAttribute(groups);
  param = operand;
  return *hasOperand;
}

static void printGroups(OpAsmPrinter &printer, Operation *, ArrayAttr groups,
                        Value param) {
  if (groups)
    printer << " groups = " << groups;
  else if (param)
    printer << " groups = " << param;
}

#define GET_OP_CLASSES
#include "mlir-reshape/TransformOps/ReshapeTransformOps.cpp.inc"

LogicalResult CollapseDimsOp::verify() {
  if (getGroupsAttr() && getGroupsParam())
    return emitOpError("takes its groups as an attribute or a param, not both");
  return success();
}

LogicalResult ExpandDimOp::verify() {
  if (getSizes().empty())
    return emitOpError("expects at least one size");
  if (llvm::count(getSizes(), -1) > 1)
    return emitOpError("expects at most one size to be -1");
  for (int64_t size : getSizes())
    if (size < 1 && size != -1)
      return emitOpError("expects each size to be positive or -1, but got ")
             << size;
  return success();
}

namespace {
class ReshapeExtension
    : public transform::TransformDialectExtension<ReshapeExtension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReshapeExtension)
  using Base::Base;

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<func::FuncDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<memref::MemRefDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "mlir-reshape/TransformOps/ReshapeTransformOps.cpp.inc"
        >();
  }
};
} // namespace

void reshape::registerTransformOps(DialectRegistry &registry) {
  registry.addExtensions<ReshapeExtension>();
}
