//===- SizeEquations.h - Equalities between sizes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_SIZEEQUATIONS_H
#define MLIR_RESHAPE_SIZES_SIZEEQUATIONS_H

#include "Sizes/SizeSymbols.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::reshape {

/// Equalities that ops demand of their sizes. Each holds where the op that
/// demands it is sure to run: in its block from the last guard on, and in the
/// blocks inside that.
class SizeEquations {
public:
  explicit SizeEquations(SizeSymbols &symbols) : symbols(symbols) {}

  void equate(Extent lhs, Extent rhs, Operation *demander);

  /// Notes that `op` has a loop of `extent`. Takes ops in program order.
  void noteLoop(Extent extent, Operation *op);

  /// The normal form of `extent` just before `at`. It can be computed there if
  /// `extent` can.
  Extent resolve(Extent extent, Operation *at);

  /// Whether two extents are provably equal just before `at`.
  bool areEqual(Extent lhs, Extent rhs, Operation *at);

  /// Whether an equation has made a symbol static.
  bool fixesSize() const {
    return llvm::any_of(definitions, [](const auto &definition) {
      return definition.second.value.isStatic();
    });
  }

private:
  struct Equation {
    Extent lhs;
    Extent rhs;
    Operation *demander;
  };
  struct Definition {
    Extent value;
    Operation *demander;
  };

  Extent resolve(Extent extent, Operation *at, unsigned &budget);
  Extent resolveSymbol(unsigned symbol, Operation *at, unsigned &budget);
  bool isAsAvailable(Extent extent, Extent reference, Block *block);
  bool isLoopAboveGuard(Extent extent, Operation *demander);
  bool tryDefine(Extent lone, Extent value, Operation *demander);
  /// Turns an equation into definitions of its symbols, if that is possible.
  bool solve(Equation &equation);
  void indexUnsolved();

  SizeSymbols &symbols;
  llvm::SmallDenseMap<std::pair<unsigned, Block *>, Definition, 8> definitions;
  /// Whether each symbol has a definition in any block.
  llvm::SmallBitVector isDefined;
  /// The first op that has a symbol in the extent of a loop.
  llvm::SmallDenseMap<unsigned, Operation *> firstLoops;
  SmallVector<Equation, 0> unsolved;
  /// The first op of a block that demands two extents to be equal.
  DenseMap<std::tuple<Extent, Extent, Block *>, Operation *> unsolvedIndex;
  bool isIndexStale = false;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_SIZEEQUATIONS_H
