//===- TileLoop.cpp - The loop over tiles ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/TileLoop.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::reshape;
using affine::makeComposedFoldedAffineApply;

TileLoop reshape::createTileLoop(OpBuilder &builder, Location loc,
                                 ArrayRef<OpFoldResult> extents,
                                 ArrayRef<int64_t> sizes, ValueRange outputs,
                                 ArrayAttr mapping) {
  assert(!sizes.empty() && (!mapping || !mapping.empty()));
  AffineExpr first, second;
  bindSymbols(builder.getContext(), first, second);
  SmallVector<OpFoldResult> counts;
  for (auto [extent, size] : llvm::zip_equal(extents, sizes))
    counts.push_back(makeComposedFoldedAffineApply(
        builder, loc, first.ceilDiv(size), extent));

  size_t rank = mapping ? mapping.size() : counts.size();
  size_t numMerged = counts.size() - std::min(rank, counts.size()) + 1;
  SmallVector<OpFoldResult> bounds(llvm::drop_begin(counts, numMerged - 1));
  for (OpFoldResult count : ArrayRef(counts).take_front(numMerged - 1))
    bounds.front() = makeComposedFoldedAffineApply(builder, loc, first * second,
                                                   {bounds.front(), count});
  size_t numUnits = rank - bounds.size();
  bounds.insert(bounds.begin(), numUnits, builder.getIndexAttr(1));

  TileLoop loop;
  loop.op =
      scf::ForallOp::create(builder, loc, bounds, outputs,
                            mapping ? std::optional(mapping) : std::nullopt);
  builder.setInsertionPoint(loop.op.getTerminator());
  SmallVector<Value> indices(llvm::drop_begin(
      loop.op.getBody()->getArguments().take_front(rank), numUnits));
  if (numMerged > 1) {
    ValueRange parts = affine::AffineDelinearizeIndexOp::create(
                           builder, loc, indices.front(),
                           ArrayRef(counts).take_front(numMerged))
                           .getResults();
    indices.insert(indices.erase(indices.begin()), parts.begin(), parts.end());
  }

  AffineExpr index = builder.getAffineDimExpr(0);
  for (auto [trip, extent, size] : llvm::zip_equal(indices, extents, sizes)) {
    loop.offsets.push_back(makeComposedFoldedAffineApply(
        builder, loc, index * size, OpFoldResult(trip)));
    std::optional<int64_t> known = getConstantIntValue(extent);
    if (size == 1 || (known && *known % size == 0)) {
      loop.sizes.push_back(builder.getIndexAttr(size));
      continue;
    }
    AffineMap rest = AffineMap::get(
        1, 1, {first - index * size, builder.getAffineConstantExpr(size)},
        builder.getContext());
    loop.sizes.push_back(affine::makeComposedFoldedAffineMin(builder, loc, rest,
                                                             {trip, extent}));
  }
  return loop;
}
