//===- Expansions.cpp - Scalar ops that no stock pass lowers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM has no floats of 8 bits. Each op on them is done in f64, with tables for
// the way there and back. The exact result has then been rounded twice, which
// is harmless with so many more bits.

#include "CPU/Bodies.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::reshape;

static constexpr int64_t kNumCodes = 256;
static constexpr auto kToNearest = APFloat::rmNearestTiesToEven;

static bool isSmallFloat(Type type) {
  auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return real && real.getWidth() == 8 && !isa<Float8E8M0FNUType>(real);
}

/// It is new in MLIR 22.
static bool isClamp(Operation *op) {
  return op->getName().getStringRef() == "math.clampf";
}

bool reshape::needsExpansion(Operation *op) {
  if (!isa_and_present<arith::ArithDialect, math::MathDialect>(
          op->getDialect()) ||
      op->getNumResults() != 1 ||
      isa<arith::ConstantOp, arith::BitcastOp, arith::SelectOp>(op))
    return false;
  return isClamp(op) || llvm::any_of(op->getOperandTypes(), isSmallFloat) ||
         isSmallFloat(op->getResult(0).getType());
}

static double decode(FloatType type, int64_t code) {
  return APFloat(type.getFloatSemantics(), APInt(8, code)).convertToDouble();
}

static int8_t encode(FloatType type, double value) {
  APFloat number(value);
  bool losesInfo = false;
  number.convert(type.getFloatSemantics(), kToNearest, &losesInfo);
  return static_cast<int8_t>(number.bitcastToAPInt().getSExtValue());
}

template <typename T>
static Value createTable(OpBuilder &builder, Location loc, Type element,
                         ArrayRef<T> entries) {
  return arith::ConstantOp::create(
      builder, loc,
      DenseElementsAttr::get(RankedTensorType::get(entries.size(), element),
                             entries));
}

static Value widen(OpBuilder &builder, Location loc, Value small) {
  auto values = llvm::map_to_vector(llvm::seq(kNumCodes), [&](int64_t code) {
    return decode(cast<FloatType>(small.getType()), code);
  });
  Value byte =
      arith::BitcastOp::create(builder, loc, builder.getI8Type(), small);
  Value code =
      arith::IndexCastUIOp::create(builder, loc, builder.getIndexType(), byte);
  return tensor::ExtractOp::create(
      builder, loc,
      createTable<double>(builder, loc, builder.getF64Type(), values), code);
}

/// Counts the limits that the magnitude exceeds, by bisection.
static Value narrow(OpBuilder &builder, Location loc, Value wide,
                    FloatType type) {
  // The finite magnitudes rise with their codes, and one more stands for an
  // overflow.
  SmallVector<double> steps;
  while (steps.size() < kNumCodes / 2 &&
         std::isfinite(decode(type, steps.size())))
    steps.push_back(decode(type, steps.size()));
  steps.push_back(2 * steps.back() - steps[steps.size() - 2]);
  SmallVector<double> limits(kNumCodes,
                             std::numeric_limits<double>::infinity());
  for (auto [limit, lower, upper] :
       llvm::zip(limits, steps, llvm::drop_begin(steps))) {
    double middle = (lower + upper) / 2;
    limit = encode(type, middle) == encode(type, lower)
                ? middle
                : std::nextafter(middle, lower);
  }
  SmallVector<int8_t> codes(2 * kNumCodes, encode(type, std::nan("")));
  for (auto [rank, step] : llvm::enumerate(steps)) {
    codes[rank] = encode(type, step);
    codes[kNumCodes + rank] = encode(type, -step);
  }

  auto index = [&](int64_t value) { return createIndex(builder, loc, value); };
  auto addIf = [&](Value condition, Value sum, int64_t term) -> Value {
    return arith::SelectOp::create(
        builder, loc, condition,
        arith::AddIOp::create(builder, loc, sum, index(term)), sum);
  };
  Value table = createTable<double>(builder, loc, builder.getF64Type(), limits);
  Value magnitude = math::AbsFOp::create(builder, loc, wide), rank = index(0);
  for (int64_t step = kNumCodes / 2; step != 0; step /= 2) {
    Value place = arith::AddIOp::create(builder, loc, rank, index(step - 1));
    Value limit = tensor::ExtractOp::create(builder, loc, table, place);
    // A NaN exceeds them all.
    rank = addIf(arith::CmpFOp::create(builder, loc, arith::CmpFPredicate::UGT,
                                       magnitude, limit),
                 rank, step);
  }
  Value bits =
      arith::BitcastOp::create(builder, loc, builder.getI64Type(), wide);
  Value zero =
      arith::ConstantOp::create(builder, loc, builder.getI64IntegerAttr(0));
  rank = addIf(arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                                     bits, zero),
               rank, kNumCodes);
  Value code = tensor::ExtractOp::create(
      builder, loc,
      createTable<int8_t>(builder, loc, builder.getI8Type(), codes), rank);
  return arith::BitcastOp::create(builder, loc, type, code);
}

void reshape::expandScalarOp(RewriterBase &rewriter, Operation *op) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Location loc = op->getLoc();
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return isSmallFloat(operand.getType()) ? widen(rewriter, loc, operand)
                                           : operand;
  });
  Type type = op->getResult(0).getType();
  Type computed = isSmallFloat(type) ? rewriter.getF64Type() : type;
  Value result = operands.front();
  if (isClamp(op)) {
    result = arith::MinimumFOp::create(rewriter, loc, result, operands[2]);
    result = arith::MaximumFOp::create(rewriter, loc, result, operands[1]);
  } else if (!isa<arith::ExtFOp, arith::TruncFOp>(op)) {
    Operation *wide = op->clone();
    wide->setOperands(operands);
    wide->getResult(0).setType(computed);
    result = rewriter.insert(wide)->getResult(0);
  } else if (result.getType() != computed) {
    result = convertScalarToDtype(rewriter, loc, result, computed,
                                  /*isUnsignedCast=*/false);
  }
  if (isSmallFloat(type))
    result = narrow(rewriter, loc, result, cast<FloatType>(type));
  rewriter.replaceAllOpUsesWith(op, ValueRange(result));
  rewriter.eraseOp(op);
}
