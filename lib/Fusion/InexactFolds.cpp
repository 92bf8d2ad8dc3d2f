//===- InexactFolds.cpp - Folds that change bits --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/InexactFolds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;

static bool mayRound(Operation *toFloat) {
  auto from = cast<IntegerType>(getElementTypeOrSelf(toFloat->getOperand(0)));
  auto to = cast<FloatType>(getElementTypeOrSelf(toFloat->getResult(0)));
  return from.getWidth() >
         llvm::APFloat::semanticsPrecision(to.getFloatSemantics());
}

/// The op with which `first` would fold inexactly, if there is one.
static std::optional<TypeID> getSecondOp(Operation *first) {
  if (isa<complex::AddOp>(first))
    return TypeID::get<complex::SubOp>();
  if (isa<complex::SubOp>(first))
    return TypeID::get<complex::AddOp>();
  if (isa<complex::ExpOp>(first))
    return TypeID::get<complex::LogOp>();
  if (isa<complex::LogOp>(first))
    return TypeID::get<complex::ExpOp>();
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(first) && mayRound(first))
    return TypeID::get<arith::TruncFOp>();
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(first))
    if (auto to =
            dyn_cast<IntegerType>(getElementTypeOrSelf(first->getResult(0)));
        to && to.getWidth() < IndexType::kInternalStorageBitWidth)
      return first->getName().getTypeID();
  return std::nullopt;
}

void InexactFolds::add(Operation *op) {
  op->walk([&](Operation *second) {
    if (!isa<complex::AddOp, complex::SubOp, complex::ExpOp, complex::LogOp,
             arith::TruncFOp, arith::IndexCastOp, arith::IndexCastUIOp>(second))
      return;
    Pair pair(second->getName().getTypeID(),
              getElementTypeOrSelf(second->getOperand(0)));
    if (!llvm::is_contained(pairs, pair))
      pairs.push_back(pair);
  });
}

bool InexactFolds::areStartedBy(Operation *op) const {
  auto check = [&](Operation *first) {
    std::optional<TypeID> second = getSecondOp(first);
    return WalkResult(failure(
        second &&
        llvm::is_contained(
            pairs, Pair(*second, getElementTypeOrSelf(first->getResult(0))))));
  };
  return !pairs.empty() && op->walk(check).wasInterrupted();
}

bool reshape::mayFoldInexactly(Value scalar) {
  Operation *op = scalar.getDefiningOp();
  return isa<ComplexType>(scalar.getType()) || (op && getSecondOp(op));
}
