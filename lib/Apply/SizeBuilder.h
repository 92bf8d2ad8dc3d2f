//===- SizeBuilder.h - Turn extents into values -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_SIZEBUILDER_H
#define MLIR_RESHAPE_APPLY_SIZEBUILDER_H

#include "Sizes/ShapeFacts.h"
#include "mlir/IR/Builders.h"

namespace mlir::reshape {

/// A point at which a rewrite inserts ops: before `anchor`, an op that was
/// there before the rewrite began.
struct Site {
  Operation *anchor;
  Location loc;
};

/// Computes extents, reusing the values that the program has and repeating the
/// pure computations that come too late.
class SizeBuilder {
public:
  SizeBuilder(OpBuilder &builder, ShapeFacts &facts)
      : builder(builder), facts(facts) {}

  /// An attribute if `extent` is static.
  OpFoldResult get(Extent extent, Site site);
  /// A value for each dim that is dynamic in `dims`, and an attribute for the
  /// others.
  SmallVector<OpFoldResult> get(ArrayRef<Extent> shape, ArrayRef<int64_t> dims,
                                Site site);
  Value getValue(Extent extent, Site site);

private:
  Value findExisting(Extent extent, Site site);
  Value build(Extent extent, Site site);
  Value buildSymbol(const SizeSymbol &symbol, Site site);
  Value buildScalar(const SizeSymbol &symbol, Site site);
  Value getAs(Extent extent, Type type, Site site);

  OpBuilder &builder;
  ShapeFacts &facts;
  llvm::SmallDenseMap<std::pair<Extent, Block *>, Value, 8> built;
  DenseMap<std::pair<Value, Block *>, Value> clones;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_SIZEBUILDER_H
