//===- ReshapeTransformOps.cpp - Syntax and registration ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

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

using Params = SmallVectorImpl<OpAsmParser::UnresolvedOperand>;

static ParseResult parseSplit(OpAsmParser &parser, IntegerAttr &dim,
                              DenseI64ArrayAttr &sizes, Params &params) {
  if (parser.parseKeyword("dim") || parser.parseEqual())
    return failure();
  Builder &builder = parser.getBuilder();
  OpAsmParser::UnresolvedOperand param;
  if (OptionalParseResult isParam = parser.parseOptionalOperand(param);
      isParam.has_value()) {
    if (failed(*isParam))
      return failure();
    params.push_back(param);
    dim = builder.getI64IntegerAttr(ShapedType::kDynamic);
  } else if (parser.parseAttribute(dim, builder.getI64Type())) {
    return failure();
  }
  return failure(parser.parseKeyword("sizes") || parser.parseEqual() ||
                 parseDynamicIndexList(parser, params, sizes));
}

static void printSplit(OpAsmPrinter &printer, Operation *op, IntegerAttr dim,
                       DenseI64ArrayAttr sizes, OperandRange params) {
  size_t numSizeParams = llvm::count(sizes.asArrayRef(), ShapedType::kDynamic);
  printer << "dim = ";
  if (params.size() > numSizeParams)
    printer << params.front();
  else
    printer << dim.getInt();
  printer << " sizes = ";
  printDynamicIndexList(printer, op, params.take_back(numSizeParams),
                        sizes.asArrayRef());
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
  size_t numSizeParams = llvm::count(getSizes(), ShapedType::kDynamic);
  if (getParams().size() !=
      numSizeParams + ShapedType::isDynamic(getDimAttr().getInt()))
    return emitOpError("expects one param for each number that is left open");
  for (int64_t size : getSizes())
    if (size < 1 && size != -1 && !ShapedType::isDynamic(size))
      return emitOpError("expects each size to be positive or -1, but got ")
             << size;
  return success();
}

template <typename OpTy>
static LogicalResult verifyRoles(OpTy op) {
  bool hasRoles = op.getBatch() || op.getM() || op.getN();
  if (hasRoles == op.getParallel().has_value())
    return op.emitOpError(
        "expects either 'parallel', or some of 'batch', 'm' and 'n'");
  // A misspelled role would silently get no tiles.
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (isa<IntegerAttr>(attribute.getValue()) &&
        !attribute.getName().strref().contains('.'))
      return op.emitOpError("has no role ")
             << attribute.getName() << "; reductions are never tiled";
  return success();
}

LogicalResult TileSizesOp::verify() { return verifyRoles(*this); }

LogicalResult SplitRemaindersOp::verify() { return verifyRoles(*this); }

LogicalResult TileAndFuseOp::verify() { return verifyRoles(*this); }

namespace {
class ReshapeExtension
    : public transform::TransformDialectExtension<ReshapeExtension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReshapeExtension)
  using Base::Base;

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<bufferization::BufferizationDialect>();
    declareGeneratedDialect<func::FuncDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<math::MathDialect>();
    declareGeneratedDialect<memref::MemRefDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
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
