//===- SizeSymbols.h - What the symbols in extents mean ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_SIZESYMBOLS_H
#define MLIR_RESHAPE_SIZES_SIZESYMBOLS_H

#include "Algebra/Extent.h"
#include "Sizes/ProgramOrder.h"
#include "mlir/IR/Value.h"

namespace mlir::reshape {

struct SizeSymbol {
  enum Kind : uint8_t {
    /// The integer `value`.
    Scalar,
    /// Dim `number` of the shaped `value`.
    Dim,
    /// The sum of `terms`.
    Sum,
    /// The only term, exactly divided by `number`.
    Quotient
  };
  Kind kind;
  Value value;
  int64_t number = 0;
  /// For a scalar whose op can run earlier, the operands of that op.
  ArrayRef<Extent> terms;
  /// The symbol can be computed wherever this value, if any, is available.
  Value dependency;
  /// How deep its terms nest.
  unsigned height = 0;
};

/// The symbols that stand for the sizes of one function.
class SizeSymbols {
public:
  explicit SizeSymbols(ProgramOrder &order) : order(order) {}

  const SizeSymbol &operator[](unsigned symbol) const {
    return symbols[symbol];
  }
  Extent getExtent(unsigned symbol) const { return symbolExtents[symbol]; }

  Extent addScalar(Value value);
  /// A scalar that can be computed again from `operands`.
  Extent addPureScalar(Value value, ArrayRef<Extent> operands);
  Extent addDim(Value shaped, unsigned dim);
  /// This and `getSum` give an invalid extent if the terms nest too deep.
  Extent addQuotient(Extent dividend, int64_t divisor);
  /// Takes the common factor out, and gives equal sums the same symbol.
  Extent getSum(ArrayRef<Extent> terms);

  /// The symbol of `extent`, if that is an untraced dim of `shaped`.
  std::optional<unsigned> getOwnDim(Extent extent, Value shaped) const;
  /// Makes the dim `symbol` stand for `extent`, which it has been traced to.
  void redefine(unsigned symbol, Extent extent);

  /// The last value that any of `extents` depends on.
  Value getDependency(ArrayRef<Extent> extents);
  /// Whether `extents` can be computed just before `at`.
  bool areAvailable(ArrayRef<Extent> extents, Operation *at);

  ProgramOrder &getOrder() { return order; }

private:
  Extent add(SizeSymbol symbol);

  ProgramOrder &order;
  SymbolPool pool;
  llvm::BumpPtrAllocator allocator;
  SmallVector<SizeSymbol, 4> symbols;
  SmallVector<Extent, 4> symbolExtents;
  DenseMap<ArrayRef<Extent>, Extent> sums;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_SIZESYMBOLS_H
