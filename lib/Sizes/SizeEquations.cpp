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

/// The op around `op` whose block's facts hold in `op` too, if there is one.
static Operation *getEnclosingOp(Operation *op) {
  return getEnclosingBlock(op->getBlock()) ? op->getParentOp() : nullptr;
}

Extent SizeEquations::resolveSymbol(unsigned symbol, Operation *at,
                                    unsigned &budget) {
  if (budget == 0)
    return symbols.getExtent(symbol);
  --budget;

  // MLIR's verifiers expect a sum of static sizes to be static.
  if (symbols[symbol].kind == SizeSymbol::Sum) {
    Shape terms(symbols[symbol].terms);
    for (Extent &term : terms)
      term = resolve(term, at, budget);
    if (isStaticShape(terms))
      return symbols.getSum(terms);
  }
  if (symbol >= isDefined.size() || !isDefined[symbol])
    return symbols.getExtent(symbol);
  ProgramOrder &order = symbols.getOrder();
  for (Operation *outer = at; outer; outer = getEnclosingOp(outer)) {
    auto entry = definitions.find({symbol, outer->getBlock()});
    if (entry == definitions.end() ||
        !order.isSureToRun(entry->second.demander, outer))
      continue;
    Extent resolved = resolve(entry->second.value, at, budget);
    if (outer == at && resolved != entry->second.value &&
        order.isSureToRun(at, entry->second.demander))
      entry->second.value = resolved;
    return resolved;
  }
  return symbols.getExtent(symbol);
}

Extent SizeEquations::resolve(Extent extent, Operation *at, unsigned &budget) {
  Extent result = extent.getCoefficient();
  for (unsigned symbol : extent.getSymbols())
    result *= resolveSymbol(symbol, at, budget);
  return result.isValid() ? result : extent;
}

Extent SizeEquations::resolve(Extent extent, Operation *at) {
  if (extent.isStatic() || definitions.empty())
    return extent;
  unsigned budget = kMaxResolveSteps;
  return resolve(extent, at, budget);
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

void SizeEquations::noteLoop(Extent extent, Operation *op) {
  for (unsigned symbol : resolve(extent, op).getSymbols())
    firstLoops.try_emplace(symbol, op);
}

bool SizeEquations::isLoopAboveGuard(Extent extent, Operation *demander) {
  return llvm::any_of(extent.getSymbols(), [&](unsigned symbol) {
    Operation *first = firstLoops.lookup(symbol);
    return first && first->getBlock() == demander->getBlock() &&
           !symbols.getOrder().isSureToRun(demander, first);
  });
}

bool SizeEquations::tryDefine(Extent lone, Extent value, Operation *demander) {
  Block *block = demander->getBlock();
  if (lone.getCoefficient() != 1 || lone.getSymbols().size() != 1 ||
      !value.isValid() || value.isMultipleOf(lone) ||
      !isAsAvailable(value, lone, block))
    return false;
  unsigned symbol = lone.getSymbols().front();
  isDefined.resize(std::max<size_t>(isDefined.size(), symbol + 1));
  isDefined.set(symbol);
  auto [entry, isNew] =
      definitions.try_emplace({symbol, block}, Definition{value, demander});
  if (isNew || symbols.getOrder().isSureToRun(entry->second.demander, demander))
    return isNew;
  // The old definition only holds below a guard, where it can build on this.
  Definition later = std::exchange(entry->second, {value, demander});
  equate(lone, later.value, later.demander);
  return true;
}

static void cancelCoefficients(Extent &lhs, Extent &rhs) {
  int64_t common = std::gcd(lhs.getCoefficient(), rhs.getCoefficient());
  lhs = {lhs.getCoefficient() / common, lhs.getProduct()};
  rhs = {rhs.getCoefficient() / common, rhs.getProduct()};
}

bool SizeEquations::solve(Equation &equation) {
  auto &[lhs, rhs, at] = equation;
  lhs = resolve(lhs, at);
  rhs = resolve(rhs, at);
  // Nothing is learned from a contradiction or from a zero.
  if (lhs.getProduct() == rhs.getProduct() || !isProperShape(lhs) ||
      !isProperShape(rhs))
    return true;
  cancelCoefficients(lhs, rhs);
  // A size that had one form above a guard and another below it would part the
  // ops on the two sides, which costs more than not knowing its factors.
  if (!lhs.isStatic() && !rhs.isStatic() &&
      ((rhs.getCoefficient() != 1 && isLoopAboveGuard(lhs, at)) ||
       (lhs.getCoefficient() != 1 && isLoopAboveGuard(rhs, at))))
    return false;
  // Defining the younger symbol keeps chains of definitions short.
  if (!lhs.isStatic() && !rhs.isStatic() &&
      lhs.getSymbols().back() < rhs.getSymbols().back())
    std::swap(lhs, rhs);
  if (tryDefine(lhs, rhs, at) || tryDefine(rhs, lhs, at))
    return true;
  if (lhs.getSymbols().size() != 1 || rhs.getSymbols().size() != 1)
    return false;

  // With coprime a and b, a * early = b * late makes early / b an integer.
  if (!isAsAvailable(lhs, rhs, at->getBlock()))
    std::swap(lhs, rhs);
  Extent early(1, lhs.getProduct()), late(1, rhs.getProduct());
  Extent quotient = symbols.addQuotient(early, rhs.getCoefficient());
  return tryDefine(early, quotient * rhs.getCoefficient(), at) &&
         tryDefine(late, quotient * lhs.getCoefficient(), at);
}

void SizeEquations::equate(Extent lhs, Extent rhs, Operation *at) {
  if (lhs == rhs)
    return;
  Equation equation{lhs, rhs, at};
  if (!solve(equation))
    unsolved.push_back(equation);
  isIndexStale = true;
}

void SizeEquations::indexUnsolved() {
  unsolvedIndex.clear();
  for (auto [lhs, rhs, at] : unsolved) {
    lhs = resolve(lhs, at);
    rhs = resolve(rhs, at);
    if (!isProperShape(lhs) || !isProperShape(rhs))
      continue;
    cancelCoefficients(lhs, rhs);
    unsolvedIndex.try_emplace({lhs, rhs, at->getBlock()}, at);
    unsolvedIndex.try_emplace({rhs, lhs, at->getBlock()}, at);
  }
  isIndexStale = false;
}

bool SizeEquations::areEqual(Extent lhs, Extent rhs, Operation *at) {
  if (lhs == rhs)
    return true;
  if (lhs.getProduct() == rhs.getProduct() ||
      definitions.size() + unsolved.size() == 0)
    return false;
  lhs = resolve(lhs, at);
  rhs = resolve(rhs, at);
  if (lhs == rhs || unsolved.empty() || !isProperShape(lhs) ||
      !isProperShape(rhs))
    return lhs == rhs;
  if (isIndexStale)
    indexUnsolved();

  // An equation stays true when both sides get a common factor.
  cancelCoefficients(lhs, rhs);
  Extent common = getCommonDivisor(lhs, rhs);
  Extent lhsRest = lhs.divideBy(common).value_or(lhs);
  Extent rhsRest = rhs.divideBy(common).value_or(rhs);
  auto isDemanded = [&](Extent first, Extent second) {
    Operation *demander = unsolvedIndex.lookup({first, second, at->getBlock()});
    return demander && symbols.getOrder().isSureToRun(demander, at);
  };
  for (; at; at = getEnclosingOp(at))
    if (isDemanded(lhs, rhs) || isDemanded(lhsRest, rhsRest))
      return true;
  return false;
}
