//===- Magnitude.cpp - Whether integer arithmetic can wrap ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/Magnitude.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::reshape;

Magnitude Magnitude::ofConstant(int64_t value) {
  auto bits = static_cast<uint64_t>(value);
  return {value < 0 ? -bits : bits, 0, value >= 0};
}

bool Magnitude::fits() const {
  constexpr unsigned kMaxSizes = 4, kSizeBits = 40;
  return numSizes <= kMaxSizes &&
         llvm::isUIntN(numSizes ? 63 - kSizeBits : 63, factor);
}

static Magnitude unlessWrapped(Magnitude exact) {
  return exact.fits() ? exact : Magnitude();
}

namespace mlir::reshape {
Magnitude operator*(Magnitude lhs, Magnitude rhs) {
  return unlessWrapped({llvm::SaturatingMultiply(lhs.factor, rhs.factor),
                        lhs.numSizes + rhs.numSizes,
                        lhs.isNonNegative && rhs.isNonNegative});
}

Magnitude operator+(Magnitude lhs, Magnitude rhs) {
  return unlessWrapped({llvm::SaturatingAdd(lhs.factor, rhs.factor),
                        std::max(lhs.numSizes, rhs.numSizes),
                        lhs.isNonNegative && rhs.isNonNegative});
}
} // namespace mlir::reshape

static Magnitude boundLoopIndex(BlockArgument argument,
                                function_ref<Magnitude(Value)> getBound) {
  auto loop = dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
  if (!loop)
    return {};
  auto indices = loop.getLoopInductionVars();
  auto starts = loop.getLoopLowerBounds(), ends = loop.getLoopUpperBounds();
  if (!indices || !starts || !ends)
    return {};
  auto bound = [&](OpFoldResult limit) {
    std::optional<int64_t> constant = getConstantIntValue(limit);
    return constant ? Magnitude::ofConstant(*constant)
                    : getBound(cast<Value>(limit));
  };
  for (auto [index, start, end] : llvm::zip(*indices, *starts, *ends))
    if (index == argument)
      return bound(start) + bound(end);
  return {};
}

Magnitude reshape::inferMagnitude(Value value,
                                  function_ref<Magnitude(Value)> getBound) {
  if (auto type = dyn_cast<IntegerType>(value.getType());
      type && type.getWidth() != 64)
    return type.getWidth() < 64 ? Magnitude{uint64_t{1} << type.getWidth()}
                                : Magnitude();
  Operation *op = value.getDefiningOp();
  if (!op)
    return boundLoopIndex(cast<BlockArgument>(value), getBound);
  auto operand = [&](unsigned number) {
    return getBound(op->getOperand(number));
  };

  if (isa<ShapedDimOpInterface, linalg::IndexOp>(op))
    return Magnitude::ofSize();
  if (isa<arith::IndexCastOp, arith::ExtSIOp>(op))
    return operand(0);
  if (isa<arith::MulIOp>(op))
    return operand(0) * operand(1);
  if (isa<arith::AddIOp, arith::MinSIOp, arith::MaxSIOp>(op))
    return operand(0) + operand(1);
  if (isa<arith::SubIOp>(op))
    return operand(0) + operand(1) * Magnitude::ofConstant(-1);
  if (isa<arith::SelectOp>(op))
    return operand(1) + operand(2);
  bool isUnsigned = isa<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp>(op);
  if (!isUnsigned && !isa<arith::DivSIOp, arith::CeilDivSIOp,
                          arith::FloorDivSIOp, arith::RemSIOp>(op))
    return {};
  Magnitude dividend = operand(0);
  if (isUnsigned)
    return dividend.isNonNegative ? dividend : Magnitude();
  dividend.isNonNegative &= operand(1).isNonNegative;
  return dividend;
}
