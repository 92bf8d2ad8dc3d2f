//===- SizeEquations.h - Equalities between sizes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_SIZEEQUATIONS_H
#define MLIR_RESHAPE_SIZES_SIZEEQUATIONS_H

#include "Sizes/SizeSymbols.h"

namespace mlir::reshape {

/// Equalities that ops demand of their sizes. Each holds in the block of the
/// op that demands it, and in the blocks inside that.
class SizeEquations {
public:
  explicit SizeEquations(SizeSymbols &symbols) : symbols(symbols) {}

  void equate(Extent lhs, Extent rhs, Block *block);

  /// The normal form of `extent` in `block`. It can be computed at every point
  /// of the block where `extent` can.
  Extent resolve(Extent extent, Block *block);

  /// Whether two resolved extents are provably equal in `block`.
  bool areEqual(Extent lhs, Extent rhs, Block *block);

  /// Whether an equation has made a symbol static.
  bool fixesSize() const {
    return llvm::any_of(definitions, [](const auto &definition) {
      return definition.second.isStatic();
    });
  }

private:
  struct Equation {
    Extent lhs;
    Extent rhs;
    Block *block;
  };

  Extent resolve(Extent extent, Block *block, unsigned &budget);
  Extent resolveSymbol(unsigned symbol, Block *block, unsigned &budget);
  bool isAsAvailable(Extent extent, Extent reference, Block *block);
  bool tryDefine(Extent lone, Extent value, Block *block);
  /// Turns an equation into definitions of its symbols, if that is possible.
  bool solve(Equation &equation);
  void indexUnsolved();

  SizeSymbols &symbols;
  llvm::SmallDenseMap<std::pair<unsigned, Block *>, Extent, 8> definitions;
  SmallVector<Equation, 0> unsolved;
  DenseSet<std::tuple<Extent, Extent, Block *>> unsolvedIndex;
  bool isIndexStale = false;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_SIZEEQUATIONS_H
