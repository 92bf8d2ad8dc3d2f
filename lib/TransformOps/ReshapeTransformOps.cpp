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
#include "mlir/Dialect/Vector/IR/VectorOps.h"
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

/// Names the trailing operands. It is discardable, since a new property would
/// change how stored bytecode is read. Without it, a lone one is `producers`.
static constexpr StringLiteral kClausesAttr = "reshape.clauses";
static constexpr std::array<StringRef, 2> kHandleClauses = {"producers",
                                                            "consumers"};
static constexpr std::array<StringRef, 4> kRoles = {"batch", "m", "n",
                                                    "parallel"};

static SmallVector<StringRef> getClauseNames(Operation *op) {
  auto names = op->getAttrOfType<ArrayAttr>(kClausesAttr);
  if (!names)
    return SmallVector<StringRef>(op->getNumOperands() == 2,
                                  kHandleClauses.front());
  return llvm::map_to_vector(names, [](Attribute name) {
    return isa<StringAttr>(name) ? cast<StringAttr>(name).getValue()
                                 : StringRef();
  });
}

Value reshape::getClause(Operation *op, StringRef name) {
  for (auto [own, operand] :
       llvm::zip(getClauseNames(op), op->getOperands().drop_front()))
    if (own == name)
      return operand;
  return nullptr;
}

static ParseResult parseClauses(OpAsmParser &parser, Params &operands,
                                NamedAttrList &attributes) {
  SmallVector<StringRef> names;
  for (StringRef name; succeeded(parser.parseOptionalKeyword(&name));) {
    names.push_back(name);
    if ((!llvm::is_contained(kHandleClauses, name) && parser.parseEqual()) ||
        parser.parseOperand(operands.emplace_back()))
      return failure();
    (void)parser.parseOptionalComma();
  }
  if (!names.empty() && !llvm::equal(names, ArrayRef(kHandleClauses.front())))
    attributes.set(kClausesAttr, parser.getBuilder().getStrArrayAttr(names));
  return parser.parseOptionalAttrDict(attributes);
}

static void printClauses(OpAsmPrinter &printer, Operation *op,
                         OperandRange operands, DictionaryAttr attributes) {
  for (auto [name, operand] : llvm::zip(getClauseNames(op), operands))
    printer << ' ' << name << (llvm::is_contained(kRoles, name) ? " = " : " ")
            << operand;
  printer.printOptionalAttrDict(attributes.getValue(), {kClausesAttr});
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
  auto has = [&](StringRef role) {
    return op->hasAttr(role) || getClause(op, role);
  };
  if ((has("batch") || has("m") || has("n")) == has("parallel"))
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

static LogicalResult verifyClauses(Operation *op, ArrayRef<StringRef> handles) {
  SmallVector<StringRef> names = getClauseNames(op);
  if (names.size() + 1 != op->getNumOperands())
    return op->emitOpError("expects a name for each operand after the target");
  for (auto [name, operand] :
       llvm::zip_equal(names, op->getOperands().drop_front())) {
    bool isRole = llvm::is_contained(kRoles, name);
    if (!isRole && !llvm::is_contained(handles, name))
      return op->emitOpError("has no clause '") << name << "'";
    if (llvm::count(names, name) + op->hasAttr(name) > 1)
      return op->emitOpError("has '") << name << "' twice";
    if (isRole
            ? !isa<transform::TransformParamTypeInterface>(operand.getType())
            : !isa<transform::TransformHandleTypeInterface>(operand.getType()))
      return op->emitOpError("expects '")
             << name << "' to be " << (isRole ? "a param" : "a handle to ops");
  }
  return success();
}

static LogicalResult verifyMapping(Operation *op) {
  Attribute mapping = op->getAttr("mapping");
  auto entries = dyn_cast_if_present<ArrayAttr>(mapping);
  if (mapping &&
      (!entries || entries.empty() ||
       !llvm::all_of(entries, llvm::IsaPred<DeviceMappingAttrInterface>)))
    return op->emitOpError("expects 'mapping' to list at least one device "
                           "mapping, such as #gpu.block<x>");
  return success();
}

LogicalResult TileSizesOp::verify() {
  return failure(failed(verifyClauses(*this, {})) ||
                 failed(verifyRoles(*this)));
}

LogicalResult SplitRemaindersOp::verify() { return verifyRoles(*this); }

LogicalResult TileAndFuseOp::verify() {
  return failure(failed(verifyClauses(*this, kHandleClauses)) ||
                 failed(verifyRoles(*this)) || failed(verifyMapping(*this)));
}

LogicalResult FuseLoopsOp::verify() { return verifyMapping(*this); }

LogicalResult ExplainOp::verify() {
  if (!(*this)->hasAttr("tile_bytes"))
    return success();
  if (!isAboutLoops())
    return emitOpError("only takes 'tile_bytes' together with 'loops'");
  IntegerAttr bytes = getTileBytesAttr();
  if (!bytes || !bytes.getType().isSignlessInteger(64) || bytes.getInt() < 1)
    return emitOpError("expects 'tile_bytes' to be a positive i64");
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
    declareGeneratedDialect<bufferization::BufferizationDialect>();
    declareGeneratedDialect<func::FuncDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<math::MathDialect>();
    declareGeneratedDialect<memref::MemRefDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    declareGeneratedDialect<vector::VectorDialect>();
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
