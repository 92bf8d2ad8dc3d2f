//===- SmallFloats.cpp - Arithmetic on 8-bit floats -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::reshape;

static bool isSmallFloat(Type type) {
  type = getElementTypeOrSelf(type);
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() == 8;
}

/// Calls one of the runtime's conversions for the 8-bit `type`.
static Value convert(ImplicitLocOpBuilder &b, StringRef function, Value value,
                     Type type, Type result) {
  Value format = arith::ConstantOp::create(
      b, b.getLoc(),
      b.getI64IntegerAttr(
          APFloat::SemanticsToEnum(cast<FloatType>(type).getFloatSemantics())));
  return func::CallOp::create(b, b.getLoc(), function, result,
                              ValueRange{value, format})
      .getResult(0);
}

static Value widen(ImplicitLocOpBuilder &b, Value small) {
  Value byte = arith::BitcastOp::create(b, b.getLoc(), b.getI8Type(), small);
  Value bits = arith::ExtUIOp::create(b, b.getLoc(), b.getI64Type(), byte);
  return convert(b, check::widenFunctionName, bits, small.getType(),
                 b.getF64Type());
}

static Value narrow(ImplicitLocOpBuilder &b, Value wide, Type type) {
  Value bits =
      convert(b, check::narrowFunctionName, wide, type, b.getI64Type());
  Value byte = arith::TruncIOp::create(b, b.getLoc(), b.getI8Type(), bits);
  return arith::BitcastOp::create(b, b.getLoc(), type, byte);
}

static void emulate(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Type wideType = b.getF64Type(), type = op->getResult(0).getType();
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return isSmallFloat(operand.getType()) ? widen(b, operand) : operand;
  });
  Type computed = isSmallFloat(type) ? wideType : type;
  Value result = operands.front();
  if (!isa<arith::ExtFOp, arith::TruncFOp>(op)) {
    Operation *wide = b.clone(*op);
    wide->setOperands(operands);
    result = wide->getResult(0);
    result.setType(computed);
  } else if (computed != wideType) {
    result = arith::TruncFOp::create(b, b.getLoc(), computed, result);
  } else if (result.getType() != wideType) {
    result = arith::ExtFOp::create(b, b.getLoc(), wideType, result);
  }
  op->getResult(0).replaceAllUsesWith(
      isSmallFloat(type) ? narrow(b, result, type) : result);
  op->erase();
}

static void emulateEachLane(Operation *op, VectorType type) {
  OpBuilder b(op);
  Location loc = op->getLoc();
  Value all = arith::ConstantOp::create(b, loc, b.getZeroAttr(type));
  SmallVector<int64_t> strides = computeStrides(type.getShape());
  for (int64_t index = 0; index < type.getNumElements(); ++index) {
    SmallVector<int64_t> place = delinearize(index, strides);
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return Value(vector::ExtractOp::create(b, loc, operand, place));
    });
    Operation *lane = b.clone(*op);
    lane->setOperands(operands);
    lane->getResult(0).setType(type.getElementType());
    all = vector::InsertOp::create(b, loc, lane->getResult(0), all, place);
    emulate(lane);
  }
  op->getResult(0).replaceAllUsesWith(all);
  op->erase();
}

void check::emulateSmallFloats(ModuleOp module) {
  bool isNeeded = false;
  module.walk([&](Operation *op) {
    if (!isa_and_present<arith::ArithDialect, math::MathDialect>(
            op->getDialect()) ||
        isa<arith::ConstantOp, arith::BitcastOp, arith::SelectOp>(op) ||
        op->getNumResults() != 1 ||
        (llvm::none_of(op->getOperandTypes(), isSmallFloat) &&
         !isSmallFloat(op->getResult(0).getType())))
      return;
    if (auto type = dyn_cast<VectorType>(op->getResult(0).getType()))
      emulateEachLane(op, type);
    else
      emulate(op);
    isNeeded = true;
  });
  if (!isNeeded)
    return;
  auto b = OpBuilder::atBlockEnd(module.getBody());
  Type integer = b.getI64Type(), wide = b.getF64Type();
  func::FuncOp::create(b, module.getLoc(), widenFunctionName,
                       b.getFunctionType({integer, integer}, wide))
      .setPrivate();
  func::FuncOp::create(b, module.getLoc(), narrowFunctionName,
                       b.getFunctionType({wide, integer}, integer))
      .setPrivate();
}
