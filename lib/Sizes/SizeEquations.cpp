//===- SizeEquations.cpp - Equalities between sizes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/SizeEquations.h"

#include <numeric>

using namespace mlir;
using namespace mlir::reshape;

/// Stopping early is safe: every step replaces a size with an equal one.
static constexpr unsigned kMaxResolveSteps = 256;

Extent SizeEquations::resolveSymbol(unsigned symbol, Block *block,
                                    unsigned &budget) {
  if (budget == 0)
    return symbols.getExtent(symbol);
  --budget;

  // MLIR's verifiers expect a sum of static sizes to be static.
  if (symbols[symbol].kind == SizeSymbol::Sum) {
    Shape terms(symbols[symbol].terms);
    for (Extent &term : terms)
      term = resolve(term, block, budget);
    if (isStaticShape(terms))
      return symbols.getSum(terms);
  }
  for (Block *scope = block; scope; scope = getEnclosingBlock(scope)) {
    auto definition = definitions.find({symbol, scope});
    if (definition == definitions.end())
      continue;
    Extent resolved = resolve(definition->second, block, budget);
    if (scope == block)
      definition->second = resolved;
    return resolved;
  }
  return symbols.getExtent(symbol);
}

Extent SizeEquations::resolve(Extent extent, Block *block, unsigned &budget) {
  Extent result = extent.getCoefficient();
  for (unsigned symbol : extent.getSymbols())
    result *= resolveSymbol(symbol, block, budget);
  return result.isValid() ? result : extent;
}

Extent SizeEquations::resolve(Extent extent, Block *block) {
  if (extent.isStatic() || definitions.empty())
    return extent;
  unsigned budget = kMaxResolveSteps;
  return resolve(extent, block, budget);
}

bool SizeEquations::isAsAvailable(Extent extent, Extent reference,
                                  Block *block) {
  Value dependency = symbols.getDependency(extent);
  if (!dependency || isa<BlockArgument>(dependency) ||
      dependency.getParentBlock() != block)
    return true;
  Value limit = symbols.getDependency(reference);
  return symbols.getOrder().getLater(limit, dependency) == limit;
}

bool SizeEquations::tryDefine(Extent lone, Extent value, Block *block) {
  if (lone.getCoefficient() != 1 || lone.getSymbols().size() != 1 ||
      value.isMultipleOf(lone) || !isAsAvailable(value, lone, block))
    return false;
  return definitions.try_emplace({lone.getSymbols().front(), block}, value)
      .second;
}

static void cancelCoefficients(Extent &lhs, Extent &rhs) {
  int64_t common = std::gcd(lhs.getCoefficient(), rhs.getCoefficient());
  lhs = {lhs.getCoefficient() / common, lhs.getProduct()};
  rhs = {rhs.getCoefficient() / common, rhs.getProduct()};
}

bool SizeEquations::solve(Equation &equation) {
  auto &[lhs, rhs, block] = equation;
  lhs = resolve(lhs, block);
  rhs = resolve(rhs, block);
  // Nothing is learned from a contradiction or from a zero.
  if (lhs.getProduct() == rhs.getProduct() || !isProperShape(lhs) ||
      !isProperShape(rhs))
    return true;
  cancelCoefficients(lhs, rhs);

  // Defining the younger symbol keeps chains of definitions short.
  if (!lhs.isStatic() && !rhs.isStatic() &&
      lhs.getSymbols().back() < rhs.getSymbols().back())
    std::swap(lhs, rhs);
  if (tryDefine(lhs, rhs, block) || tryDefine(rhs, lhs, block))
    return true;
  if (lhs.getSymbols().size() != 1 || rhs.getSymbols().size() != 1)
    return false;

  // With coprime a and b, a * early = b * late makes early / b an integer.
  if (!isAsAvailable(lhs, rhs, block))
    std::swap(lhs, rhs);
  Extent early(1, lhs.getProduct()), late(1, rhs.getProduct());
  Extent quotient = symbols.addQuotient(early, rhs.getCoefficient());
  return tryDefine(early, quotient * rhs.getCoefficient(), block) &&
         tryDefine(late, quotient * lhs.getCoefficient(), block);
}

void SizeEquations::equate(Extent lhs, Extent rhs, Block *block) {
  if (lhs == rhs)
    return;
  Equation equation{lhs, rhs, block};
  if (!solve(equation))
    unsolved.push_back(equation);
  isIndexStale = true;
}

void SizeEquations::indexUnsolved() {
  unsolvedIndex.clear();
  for (auto [lhs, rhs, block] : unsolved) {
    lhs = resolve(lhs, block);
    rhs = resolve(rhs, block);
    if (!isProperShape(lhs) || !isProperShape(rhs))
      continue;
    cancelCoefficients(lhs, rhs);
    unsolvedIndex.insert({lhs, rhs, block});
    unsolvedIndex.insert({rhs, lhs, block});
  }
  isIndexStale = false;
}

bool SizeEquations::areEqual(Extent lhs, Extent rhs, Block *block) {
  if (lhs == rhs)
    return true;
  if (lhs.getProduct() == rhs.getProduct() ||
      definitions.size() + unsolved.size() == 0)
    return false;
  lhs = resolve(lhs, block);
  rhs = resolve(rhs, block);
  if (lhs == rhs || !isProperShape(lhs) || !isProperShape(rhs))
    return lhs == rhs;
  if (isIndexStale)
    indexUnsolved();

  // An equation stays true when both sides get a common factor.
  cancelCoefficients(lhs, rhs);
  Extent common = getCommonDivisor(lhs, rhs);
  Extent lhsRest = lhs.divideBy(common).value_or(lhs);
  Extent rhsRest = rhs.divideBy(common).value_or(rhs);
  for (; block; block = getEnclosingBlock(block))
    if (unsolvedIndex.contains({lhs, rhs, block}) ||
        unsolvedIndex.contains({lhsRest, rhsRest, block}))
      return true;
  return false;
}
