//===- GuardBuilder.cpp - Conditions checked at run time ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Guards/GuardBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::reshape;

func::FuncOp reshape::declareGuardFunction(ModuleOp module) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  Type index = builder.getIndexType();
  auto function = func::FuncOp::create(
      builder, module.getLoc(), guardFunctionName,
      builder.getFunctionType({builder.getI1Type(), index, index, index}, {}));
  function.setPrivate();
  return function;
}

std::string GuardMessage::format(int64_t a, int64_t b) const {
  std::string message = text;
  for (auto [gap, value] :
       {std::pair(StringRef("{0}"), a), std::pair(StringRef("{1}"), b)})
    if (size_t place = message.rfind(gap);
        place != std::string::npos && !assertion)
      message.replace(place, gap.size(), std::to_string(value));
  return message;
}

GuardBuilder::GuardBuilder(Operation *op, GuardMessages &messages)
    : ImplicitLocOpBuilder(op->getLoc(), op), subject(op), messages(messages) {}

Value GuardBuilder::valueOf(OpFoldResult size) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), size);
}

SmallVector<Value> GuardBuilder::valuesOf(ArrayRef<OpFoldResult> sizes) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), sizes);
}

Value GuardBuilder::toIndex(Value integer) {
  return getValueOrCreateCastToIndexLike(*this, getLoc(), getIndexType(),
                                         integer);
}

OpFoldResult GuardBuilder::sizeOf(Value shaped, int64_t dim) {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank() && !type.isDynamicDim(dim))
    return index(type.getDimSize(dim));
  if (isa<TensorType>(type))
    return tensor::DimOp::create(*this, getLoc(), shaped, dim).getResult();
  return memref::DimOp::create(*this, getLoc(), shaped, dim).getResult();
}

SmallVector<OpFoldResult> GuardBuilder::sizesOf(Value shaped) {
  return llvm::map_to_vector(
      llvm::seq(cast<ShapedType>(shaped.getType()).getRank()),
      [&](int64_t dim) { return sizeOf(shaped, dim); });
}

OpFoldResult GuardBuilder::add(OpFoldResult lhs, OpFoldResult rhs) {
  std::optional<int64_t> a = getConstantIntValue(lhs);
  std::optional<int64_t> b = getConstantIntValue(rhs);
  if (a == 0 || b == 0)
    return a == 0 ? rhs : lhs;
  if (auto sum = a && b ? llvm::checkedAdd(*a, *b) : std::nullopt)
    return index(*sum);
  return arith::AddIOp::create(*this, getLoc(), valueOf(lhs), valueOf(rhs))
      .getResult();
}

OpFoldResult GuardBuilder::mul(OpFoldResult lhs, OpFoldResult rhs) {
  std::optional<int64_t> a = getConstantIntValue(lhs);
  std::optional<int64_t> b = getConstantIntValue(rhs);
  if (a == 1 || b == 1)
    return a == 1 ? rhs : lhs;
  if (auto product = a && b ? llvm::checkedMul(*a, *b) : std::nullopt)
    return index(*product);
  return arith::MulIOp::create(*this, getLoc(), valueOf(lhs), valueOf(rhs))
      .getResult();
}

OpFoldResult GuardBuilder::product(ArrayRef<OpFoldResult> factors) {
  OpFoldResult result = index(1);
  for (OpFoldResult factor : factors)
    result = mul(result, factor);
  return result;
}

Value GuardBuilder::known(bool truth) {
  if (truth)
    return {};
  return arith::ConstantOp::create(*this, getLoc(), getBoolAttr(false));
}

Value GuardBuilder::equal(OpFoldResult lhs, OpFoldResult rhs) {
  if (isEqualConstantIntOrValue(lhs, rhs))
    return known(true);
  if (getConstantIntValue(lhs) && getConstantIntValue(rhs))
    return known(false);
  return arith::CmpIOp::create(*this, getLoc(), arith::CmpIPredicate::eq,
                               valueOf(lhs), valueOf(rhs));
}

Value GuardBuilder::less(OpFoldResult lhs, OpFoldResult rhs) {
  std::optional<int64_t> a = getConstantIntValue(lhs);
  std::optional<int64_t> b = getConstantIntValue(rhs);
  if (a && b)
    return known(*a < *b);
  return arith::CmpIOp::create(*this, getLoc(), arith::CmpIPredicate::slt,
                               valueOf(lhs), valueOf(rhs));
}

Value GuardBuilder::inBounds(OpFoldResult position, OpFoldResult size) {
  std::optional<int64_t> a = getConstantIntValue(position);
  std::optional<int64_t> b = getConstantIntValue(size);
  if (a && b)
    return known(*a >= 0 && *a < *b);
  // As an unsigned number, a negative position is too large.
  return arith::CmpIOp::create(*this, getLoc(), arith::CmpIPredicate::ult,
                               valueOf(position), valueOf(size));
}

Value GuardBuilder::either(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return known(true);
  return createOrFold<arith::OrIOp>(lhs, rhs);
}

Value GuardBuilder::anyIsZero(ArrayRef<OpFoldResult> sizes) {
  return equal(product(sizes), index(0));
}

void GuardBuilder::require(Value condition, const Twine &message,
                           OpFoldResult a, OpFoldResult b) {
  if (!condition)
    return;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << subject->getName();
  // The body of a named op is in no file.
  FileLineColLoc place;
  for (Operation *op = subject; op && !place; op = op->getParentOp())
    place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  if (place)
    os << " at " << place.getFilename().getValue() << ':' << place.getLine();
  os << ": " << message;

  OpFoldResult number = index(static_cast<int64_t>(messages.size()));
  messages.push_back({std::move(text), std::nullopt});
  Value id = valueOf(number);
  func::CallOp::create(
      *this, getLoc(), guardFunctionName, TypeRange(),
      ValueRange{condition, id, a ? valueOf(a) : id, b ? valueOf(b) : id});
}

void GuardBuilder::requireEqual(OpFoldResult a, OpFoldResult b,
                                const Twine &message) {
  require(equal(a, b), message, a, b);
}

void GuardBuilder::requireShape(ArrayRef<OpFoldResult> sizes, ShapedType type) {
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (!type.isDynamicDim(dim))
      requireEqual(size, index(type.getDimSize(dim)),
                   "dim " + Twine(dim) +
                       " of the result is {0}, but its type says {1}");
}

void GuardBuilder::requireLayout(OpFoldResult offset,
                                 ArrayRef<OpFoldResult> sizes,
                                 ArrayRef<OpFoldResult> strides,
                                 MemRefType type) {
  auto [typeStrides, typeOffset] = type.getStridesAndOffset();
  Value empty = anyIsZero(sizes);
  if (!ShapedType::isDynamic(typeOffset))
    require(either(empty, equal(offset, index(typeOffset))),
            "the offset of the result is {0}, but its type says {1}", offset,
            index(typeOffset));
  for (auto [dim, stride] : llvm::enumerate(strides)) {
    OpFoldResult promised = index(typeStrides[dim]);
    if (type.getLayout().isIdentity())
      promised = product(sizes.drop_front(dim + 1));
    else if (ShapedType::isDynamic(typeStrides[dim]))
      continue;
    Value unused = either(empty, equal(sizes[dim], index(1)));
    require(either(unused, equal(stride, promised)),
            "stride " + Twine(dim) +
                " of the result is {0}, but its type says {1}",
            stride, promised);
  }
}
