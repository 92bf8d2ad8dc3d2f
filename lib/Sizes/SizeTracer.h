//===- SizeTracer.h - Follow sizes back to their sources --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_SIZETRACER_H
#define MLIR_RESHAPE_SIZES_SIZETRACER_H

#include "Sizes/Magnitude.h"
#include "Sizes/SizeSymbols.h"
#include "mlir-reshape/Interfaces/Rule.h"
#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::reshape {

/// The dims of a ranked `type`. A dynamic one becomes an invalid extent.
Shape readStaticDims(Type type);

/// Expresses integers and the dims of shaped values as extents. It only follows
/// definitions, so what it finds holds wherever the value is available.
class SizeTracer {
public:
  explicit SizeTracer(SizeSymbols &symbols) : symbols(symbols) {}

  Extent getExtent(OpFoldResult size);
  Shape getShape(Value shaped);

  /// For a relation in the rule of `op`: one of its dims, what it adds up, and
  /// the size that this gives.
  Extent getDim(Operation *op, const Rule &rule, SizeRelation::PortDim place);
  Shape getTerms(Operation *op, const Rule &rule, const SizeRelation &relation);
  Extent traceRelation(Operation *op, const Rule &rule,
                       const SizeRelation &relation);

  /// Traces `result` from the top, and returns the shape found. The dims at
  /// which an earlier, deeper trace gave up then stand for those extents, so no
  /// symbol refers to a value that a rewrite is about to change.
  Shape retrace(OpResult result);

  /// Whether all sizes of `result` can be computed without it.
  bool isTraced(OpResult result) {
    return llvm::none_of(retrace(result), [&](Extent extent) {
      return symbols.getOwnDim(extent, result).has_value();
    });
  }

  /// An index value that was traced to `extent`, or null.
  Value getKnownValue(Extent extent) const {
    return knownValues.lookup(extent);
  }

private:
  Magnitude getMagnitude(Value value);
  Extent addPureScalar(Operation *op);
  /// The value of `op`, whose result would be `exact` if it did not wrap.
  Extent wrapAround(Operation *op, Extent exact);
  Extent traceArithmetic(Operation *op);
  Extent traceAffine(AffineExpr expr, unsigned numDims, ValueRange operands);
  Extent traceArgument(BlockArgument argument);
  std::optional<bool> decide(Value condition);
  Extent traceScalar(Value value);
  /// The integer at `position` in a small tensor, such as a shape.
  Extent traceElement(Value tensor, int64_t position);
  Extent traceExtract(Value tensor, ValueRange indices);
  /// `dims`, with one of `sizes` for each that is dynamic.
  Shape traceSizes(ArrayRef<int64_t> dims, ValueRange sizes);
  /// Each gives no or invalid extents for what it cannot trace.
  Shape traceReshape(Operation *op);
  Shape traceThroughRule(OpResult result);
  Shape traceShape(OpResult result);
  void computeShape(Value shaped);
  ArrayRef<Extent> getDynamicShape(Value shaped);

  SizeSymbols &symbols;
  llvm::SmallDenseMap<Value, Extent, 16> scalars;
  llvm::SmallDenseMap<Value, ArrayRef<Extent>, 16> shapes;
  llvm::SmallDenseMap<Extent, Value, 8> knownValues;
  DenseMap<Value, Magnitude> magnitudes;
  DenseMap<Extent, Extent> wrappedProducts;
  llvm::BumpPtrAllocator allocator;
  unsigned depth = 0;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_SIZETRACER_H
