//===- SizeBuilder.cpp - Turn extents into values -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/SizeBuilder.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

OpFoldResult SizeBuilder::get(Extent extent, Site site) {
  if (extent.isStatic())
    return builder.getIndexAttr(extent.getCoefficient());
  return getValue(extent, site);
}

SmallVector<OpFoldResult> SizeBuilder::get(ArrayRef<Extent> shape,
                                           ArrayRef<int64_t> dims, Site site) {
  SmallVector<OpFoldResult> sizes;
  for (auto [extent, dim] : llvm::zip_equal(shape, dims))
    sizes.push_back(ShapedType::isDynamic(dim)
                        ? OpFoldResult(getValue(extent, site))
                        : builder.getIndexAttr(dim));
  return sizes;
}

Value SizeBuilder::findExisting(Extent extent, Site site) {
  for (Block *block = site.anchor->getBlock(); block;
       block = getEnclosingBlock(block))
    if (Value value = built.lookup({extent, block});
        value && facts.getOrder().isAvailable(value, site.anchor))
      return value;
  Value known = facts.getTracer().getKnownValue(extent);
  bool isUsable = known &&
                  encloses(known.getParentBlock(), site.anchor->getBlock()) &&
                  facts.getOrder().isAvailable(known, site.anchor);
  return isUsable ? known : nullptr;
}

Value SizeBuilder::getValue(Extent extent, Site site) {
  if (Value existing = findExisting(extent, site))
    return existing;
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(site.anchor);
  Value value = build(extent, site);
  built[{extent, site.anchor->getBlock()}] = value;
  return value;
}

Value SizeBuilder::build(Extent extent, Site site) {
  if (extent.isStatic())
    return createIndex(builder, site.loc, extent.getCoefficient());
  SizeSymbols &symbols = facts.getSymbols();
  unsigned last = extent.getSymbols().back();
  Extent factor = extent.getCoefficient() != 1 ? Extent(extent.getCoefficient())
                                               : symbols.getExtent(last);
  if (factor != extent) {
    Value rest = getValue(extent.divideExactly(factor), site);
    // The flag lets the next rewrite take the product apart again.
    return arith::MulIOp::create(builder, site.loc, rest,
                                 getValue(factor, site),
                                 arith::IntegerOverflowFlags::nsw);
  }
  Value value = buildSymbol(symbols[last], site);
  if (value.getType().isIndex())
    return value;
  return arith::IndexCastOp::create(builder, site.loc, builder.getIndexType(),
                                    value);
}

Value SizeBuilder::getAs(Extent extent, Type type, Site site) {
  if (type.isIndex())
    return getValue(extent, site);
  if (extent.isStatic())
    return arith::ConstantOp::create(
        builder, site.loc,
        builder.getIntegerAttr(
            type, APInt(64, extent.getCoefficient(), /*isSigned=*/true)
                      .trunc(type.getIntOrFloatBitWidth())));
  if (extent.getCoefficient() == 1 && extent.getSymbols().size() == 1) {
    const SizeSymbol &symbol = facts.getSymbols()[extent.getSymbols().front()];
    if (symbol.kind == SizeSymbol::Scalar && symbol.value.getType() == type)
      return buildScalar(symbol, site);
  }
  return arith::IndexCastOp::create(builder, site.loc, type,
                                    getValue(extent, site));
}

Value SizeBuilder::buildScalar(const SizeSymbol &symbol, Site site) {
  if (symbol.terms.empty() ||
      facts.getOrder().isAvailable(symbol.value, site.anchor))
    return symbol.value;
  std::pair key(symbol.value, site.anchor->getBlock());
  if (Value clone = clones.lookup(key);
      clone && facts.getOrder().isAvailable(clone, site.anchor))
    return clone;
  Operation *op = symbol.value.getDefiningOp();
  SmallVector<Value> operands;
  for (auto [operand, extent] :
       llvm::zip_equal(op->getOperands(), symbol.terms))
    operands.push_back(facts.getOrder().isAvailable(operand, site.anchor)
                           ? operand
                           : getAs(extent, operand.getType(), site));
  Operation *clone = op->clone();
  clone->setOperands(operands);
  return clones[key] = builder.insert(clone)->getResult(0);
}

Value SizeBuilder::buildSymbol(const SizeSymbol &symbol, Site site) {
  switch (symbol.kind) {
  case SizeSymbol::Scalar:
    return buildScalar(symbol, site);
  case SizeSymbol::Dim: {
    Value dim = getValue(symbol.number, site);
    if (isa<MemRefType>(symbol.value.getType()))
      return memref::DimOp::create(builder, site.loc, symbol.value, dim);
    return tensor::DimOp::create(builder, site.loc, symbol.value, dim);
  }
  case SizeSymbol::Quotient: {
    Value dividend = getValue(symbol.terms.front(), site);
    if (symbol.number == 1)
      return dividend;
    return arith::DivSIOp::create(builder, site.loc, dividend,
                                  getValue(symbol.number, site));
  }
  case SizeSymbol::Sum: {
    Value sum = getValue(symbol.terms.front(), site);
    for (Extent term : symbol.terms.drop_front())
      sum = arith::AddIOp::create(builder, site.loc, sum, getValue(term, site));
    return sum;
  }
  }
  llvm_unreachable("unknown kind of symbol");
}
