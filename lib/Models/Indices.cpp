//===- Indices.cpp - Convert indices between groupings --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Indices.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::reshape;

static Value linearizeIndices(OpBuilder &builder, Location loc,
                              ValueRange indices,
                              ArrayRef<OpFoldResult> innerExtents) {
  if (indices.size() == 1)
    return indices.front();
  std::optional<SmallVector<int64_t>> sizes =
      getConstantIntValues(innerExtents);
  if (!sizes)
    return affine::AffineLinearizeIndexOp::create(
        builder, loc, indices, innerExtents, /*disjoint=*/true);
  // Tiling and vectorization see through affine.apply.
  AffineExpr sum = builder.getAffineDimExpr(0);
  for (auto [position, size] : llvm::enumerate(*sizes))
    sum = sum * size + builder.getAffineDimExpr(position + 1);
  return affine::AffineApplyOp::create(
      builder, loc, AffineMap::get(indices.size(), 0, sum), indices);
}

SmallVector<Value>
reshape::convertIndices(OpBuilder &builder, Location loc, ValueRange indices,
                        ArrayRef<unsigned> from, ExtentGetter getFromExtent,
                        ArrayRef<unsigned> to, ExtentGetter getToExtent) {
  if (to.empty())
    return {};
  if (from.empty())
    return SmallVector<Value>(to.size(), createIndex(builder, loc, 0));
  Value linear =
      linearizeIndices(builder, loc, indices,
                       llvm::map_to_vector(from.drop_front(), getFromExtent));
  if (to.size() == 1)
    return {linear};
  return affine::AffineDelinearizeIndexOp::create(
             builder, loc, linear,
             llvm::map_to_vector(to.drop_front(), getToExtent),
             /*hasOuterBound=*/false)
      .getResults();
}

bool reshape::convertsIndices(Operation *op) {
  return isa<affine::AffineApplyOp, affine::AffineLinearizeIndexOp,
             affine::AffineDelinearizeIndexOp>(op);
}
