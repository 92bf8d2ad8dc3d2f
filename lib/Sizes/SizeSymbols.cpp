//===- SizeSymbols.cpp - What the symbols in extents mean -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/SizeSymbols.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

Extent SizeSymbols::add(SizeSymbol symbol) {
  // Building a symbol recurses over its terms.
  constexpr unsigned kMaxHeight = 256;
  for (Extent term : symbol.terms)
    for (unsigned inner : term.getSymbols())
      symbol.height = std::max(symbol.height, symbols[inner].height + 1);
  if (symbol.height > kMaxHeight)
    return Extent::getInvalid();
  if (!symbol.terms.empty()) {
    symbol.terms = symbol.terms.copy(allocator);
    symbol.dependency = getDependency(symbol.terms);
  }
  symbols.push_back(symbol);
  return symbolExtents.emplace_back(pool.getSymbol(symbols.size() - 1));
}

Extent SizeSymbols::addScalar(Value value) {
  return add({SizeSymbol::Scalar, value, 0, {}, value});
}

Extent SizeSymbols::addPureScalar(Value value, ArrayRef<Extent> operands) {
  Extent scalar = add({SizeSymbol::Scalar, value, 0, operands, {}});
  return scalar.isValid() ? scalar : addScalar(value);
}

Extent SizeSymbols::addDim(Value shaped, unsigned dim) {
  return add({SizeSymbol::Dim, shaped, dim, {}, shaped});
}

Extent SizeSymbols::addQuotient(Extent dividend, int64_t divisor) {
  if (std::optional<Extent> quotient = dividend.divideBy(divisor))
    return *quotient;
  return add({SizeSymbol::Quotient, {}, divisor, dividend, {}});
}

std::optional<unsigned> SizeSymbols::getOwnDim(Extent extent,
                                               Value shaped) const {
  for (unsigned symbol : extent.getSymbols())
    if (symbols[symbol].kind == SizeSymbol::Dim &&
        symbols[symbol].value == shaped)
      return symbol;
  return std::nullopt;
}

void SizeSymbols::redefine(unsigned symbol, Extent extent) {
  symbols[symbol] = {SizeSymbol::Quotient,
                     {},
                     1,
                     ArrayRef(extent).copy(allocator),
                     getDependency(extent)};
}

using Coefficients = llvm::SmallMapVector<const SymbolProduct *, int64_t, 8>;

/// Adds `term` to the term with the same symbols. Fails on overflow.
static bool addTerm(Coefficients &coefficients, Extent term) {
  int64_t &sum = coefficients[term.getProduct()];
  return term.isValid() &&
         !llvm::AddOverflow(sum, term.getCoefficient(), sum) &&
         Extent(sum).isValid();
}

Extent SizeSymbols::getSum(ArrayRef<Extent> addends) {
  // A running total over many values would otherwise take quadratic space.
  constexpr size_t kMaxTermsToFlatten = 8;
  Coefficients coefficients;
  for (Extent addend : addends) {
    ArrayRef<Extent> parts = addend;
    Extent scale;
    if (addend.getSymbols().size() == 1) {
      const SizeSymbol &symbol = symbols[addend.getSymbols().front()];
      if (symbol.kind == SizeSymbol::Sum &&
          symbol.terms.size() <= kMaxTermsToFlatten) {
        parts = symbol.terms;
        scale = addend.getCoefficient();
      }
    }
    for (Extent part : parts)
      if (!addTerm(coefficients, part * scale))
        return Extent::getInvalid();
  }
  SmallVector<Extent> terms;
  for (auto [product, coefficient] : coefficients)
    if (coefficient)
      terms.emplace_back(coefficient, product);
  if (terms.size() <= 1)
    return terms.empty() ? Extent(0) : terms.front();

  Extent factor = 0;
  for (Extent term : terms)
    factor = getCommonDivisor(factor, term);
  for (Extent &term : terms)
    term = term.divideBy(factor).value_or(term);
  llvm::sort(terms, [](Extent lhs, Extent rhs) {
    ArrayRef<unsigned> left = lhs.getSymbols(), right = rhs.getSymbols();
    return std::lexicographical_compare(right.begin(), right.end(),
                                        left.begin(), left.end());
  });
  if (auto known = sums.find(terms); known != sums.end())
    return factor * known->second;
  Extent sum = add({SizeSymbol::Sum, {}, 0, terms, {}});
  if (sum.isValid())
    sums[symbols.back().terms] = sum;
  return factor * sum;
}

Value SizeSymbols::getDependency(ArrayRef<Extent> extents) {
  Value last;
  for (Extent extent : extents)
    for (unsigned symbol : extent.getSymbols())
      last = order.getLater(last, symbols[symbol].dependency);
  return last;
}

bool SizeSymbols::areAvailable(ArrayRef<Extent> extents, Operation *at) {
  for (Extent extent : extents)
    for (unsigned symbol : extent.getSymbols())
      if (Value value = symbols[symbol].dependency;
          value && !order.isAvailable(value, at))
        return false;
  return true;
}
