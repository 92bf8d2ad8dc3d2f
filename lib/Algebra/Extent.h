//===- Extent.h - Sizes as products of symbols ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_EXTENT_H
#define MLIR_RESHAPE_ALGEBRA_EXTENT_H

#include "Support/Compat.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"

#include <limits>
#include <optional>
#include <string>

namespace mlir::reshape {

class SymbolPool;

/// A sorted, uniqued list of symbols.
struct SymbolProduct {
  ArrayRef<unsigned> symbols;
  SymbolPool *pool;
};

/// A size: an integer times any number of symbols, which stand for values
/// known at run time. A symbol may be zero, so none is ever cancelled from an
/// equation. Arithmetic that overflows gives an invalid extent.
class Extent {
public:
  static constexpr int64_t kInvalid = std::numeric_limits<int64_t>::min();

  Extent(int64_t coefficient = 1, const SymbolProduct *product = nullptr)
      : coefficient(coefficient), product(coefficient ? product : nullptr) {}
  static Extent getInvalid() { return {kInvalid}; }
  /// Extents that no arithmetic gives, as their product is in no pool.
  static Extent getReserved(unsigned number) {
    static constexpr SymbolProduct kUnpooled{};
    return {number + 1, &kUnpooled};
  }

  bool isValid() const { return coefficient != kInvalid; }
  bool isStatic() const { return !product; }
  bool isUnit() const { return coefficient == 1 && !product; }
  int64_t getCoefficient() const { return coefficient; }
  const SymbolProduct *getProduct() const { return product; }
  ArrayRef<unsigned> getSymbols() const {
    return product ? product->symbols : ArrayRef<unsigned>();
  }

  /// The exact quotient, if `divisor` provably divides this extent.
  std::optional<Extent> divideBy(Extent divisor) const;
  /// For a divisor that is known to be one.
  Extent divideExactly(Extent divisor) const {
    std::optional<Extent> quotient = divideBy(divisor);
    assert(quotient && "the division leaves no rest");
    return *quotient; // NOLINT(bugprone-unchecked-optional-access)
  }
  bool isMultipleOf(Extent divisor) const {
    return divideBy(divisor).has_value();
  }

  /// "64", "?" or "4*?".
  std::string str() const;

  friend Extent operator*(Extent lhs, Extent rhs) {
    int64_t coefficient = 0;
    if (!lhs.isValid() || !rhs.isValid() ||
        llvm::MulOverflow(lhs.coefficient, rhs.coefficient, coefficient))
      return getInvalid();
    if (lhs.product && rhs.product)
      return multiplySymbols(coefficient, lhs, rhs);
    return {coefficient, lhs.product ? lhs.product : rhs.product};
  }
  Extent &operator*=(Extent other) { return *this = *this * other; }
  friend bool operator==(Extent lhs, Extent rhs) {
    return lhs.coefficient == rhs.coefficient && lhs.product == rhs.product;
  }
  friend bool operator!=(Extent lhs, Extent rhs) { return !(lhs == rhs); }
  friend llvm::hash_code hash_value(Extent extent) { // NOLINT: LLVM's name
    return llvm::hash_combine(extent.coefficient, extent.product);
  }

private:
  static Extent multiplySymbols(int64_t coefficient, Extent lhs, Extent rhs);

  int64_t coefficient;
  const SymbolProduct *product;
};

/// The extents of a tensor's dims, outermost first.
using Shape = SmallVector<Extent, 6>;

/// Says whether two extents that differ in form are known to be equal.
using EqualityOracle = function_ref<bool(Extent, Extent)>;

Extent getProduct(ArrayRef<Extent> extents);
Extent getCommonDivisor(Extent lhs, Extent rhs);
/// Whether all extents are positive and their product fits in 64 bits.
bool isProperShape(ArrayRef<Extent> shape);
bool isStaticShape(ArrayRef<Extent> shape);
Shape withoutUnits(ArrayRef<Extent> shape);

/// Owns the products of symbols that extents point to.
class SymbolPool {
public:
  Extent getSymbol(unsigned symbol) { return {1, intern(symbol)}; }
  const SymbolProduct *intern(ArrayRef<unsigned> sortedSymbols);

private:
  llvm::BumpPtrAllocator allocator;
  llvm::SmallDenseMap<ArrayRef<unsigned>, const SymbolProduct *, 16> products;
};

} // namespace mlir::reshape

template <>
struct llvm::DenseMapInfo<mlir::reshape::Extent>
    : mlir::reshape::ReservedKeys<mlir::reshape::Extent> {
  using Extent = mlir::reshape::Extent;
  static unsigned getHashValue(Extent extent) { return hash_value(extent); }
  static bool isEqual(Extent lhs, Extent rhs) { return lhs == rhs; }
};

#endif // MLIR_RESHAPE_ALGEBRA_EXTENT_H
