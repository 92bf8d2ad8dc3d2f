//===- Extent.cpp - Sizes as products of symbols --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/Extent.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <numeric>

using namespace mlir;
using namespace mlir::reshape;

/// Repeated squaring would otherwise grow a product exponentially.
static constexpr size_t kMaxFactors = 64;

const SymbolProduct *SymbolPool::intern(ArrayRef<unsigned> sortedSymbols) {
  if (sortedSymbols.empty())
    return nullptr;
  if (const SymbolProduct *known = products.lookup(sortedSymbols))
    return known;
  auto *product =
      new (allocator) SymbolProduct{sortedSymbols.copy(allocator), this};
  products[product->symbols] = product;
  return product;
}

Extent Extent::multiplySymbols(int64_t coefficient, Extent lhs, Extent rhs) {
  SmallVector<unsigned> symbols;
  std::merge(lhs.getSymbols().begin(), lhs.getSymbols().end(),
             rhs.getSymbols().begin(), rhs.getSymbols().end(),
             std::back_inserter(symbols));
  if (symbols.size() > kMaxFactors)
    return Extent::getInvalid();
  return {coefficient, lhs.product->pool->intern(symbols)};
}

std::optional<Extent> Extent::divideBy(Extent divisor) const {
  if (!isValid() || !divisor.isValid() || divisor.coefficient == 0 ||
      coefficient % divisor.coefficient != 0)
    return std::nullopt;
  int64_t quotient = coefficient / divisor.coefficient;
  if (!divisor.product || quotient == 0)
    return Extent(quotient, product);
  ArrayRef<unsigned> mine = getSymbols(), theirs = divisor.getSymbols();
  SmallVector<unsigned> rest;
  std::set_difference(mine.begin(), mine.end(), theirs.begin(), theirs.end(),
                      std::back_inserter(rest));
  if (rest.size() + theirs.size() != mine.size())
    return std::nullopt;
  return Extent(quotient, divisor.product->pool->intern(rest));
}

std::string Extent::str() const {
  if (isStatic())
    return std::to_string(coefficient);
  return coefficient == 1 ? "?" : std::to_string(coefficient) + "*?";
}

Extent reshape::getProduct(ArrayRef<Extent> extents) {
  Extent product;
  for (Extent extent : extents)
    product *= extent;
  return product;
}

Extent reshape::getCommonDivisor(Extent lhs, Extent rhs) {
  if (!lhs.isValid() || !rhs.isValid())
    return 1;
  if (lhs == 0 || rhs == 0)
    return lhs == 0 ? rhs : lhs;
  int64_t coefficient = std::gcd(lhs.getCoefficient(), rhs.getCoefficient());
  if (lhs.isStatic() || rhs.isStatic())
    return coefficient;
  SmallVector<unsigned> common;
  std::set_intersection(lhs.getSymbols().begin(), lhs.getSymbols().end(),
                        rhs.getSymbols().begin(), rhs.getSymbols().end(),
                        std::back_inserter(common));
  return {coefficient, lhs.getProduct()->pool->intern(common)};
}

bool reshape::isProperShape(ArrayRef<Extent> shape) {
  return llvm::all_of(shape,
                      [](Extent size) { return size.getCoefficient() > 0; }) &&
         getProduct(shape).isValid();
}

bool reshape::isStaticShape(ArrayRef<Extent> shape) {
  return llvm::all_of(shape, [](Extent size) { return size.isStatic(); });
}

Shape reshape::withoutUnits(ArrayRef<Extent> shape) {
  return Shape(
      llvm::make_filter_range(shape, [](Extent e) { return !e.isUnit(); }));
}
