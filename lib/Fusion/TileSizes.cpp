//===- TileSizes.cpp - Tile sizes by the roles of loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/RewriteState.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::reshape;

static int64_t getLargestDivisor(int64_t extent, int64_t limit) {
  int64_t largest = 1;
  for (int64_t small = 1; small <= limit && small <= extent / small; ++small) {
    if (extent % small != 0)
      continue;
    if (extent / small <= limit)
      return extent / small;
    largest = small;
  }
  return largest;
}

/// Gives a loop its share of `rest`, and leaves there what is left.
static int64_t takeShare(int64_t &rest, int64_t extent, bool isDividing) {
  if (rest == 0)
    return 0;
  if (extent <= 0)
    return std::exchange(rest, 1);
  int64_t share = std::min(rest, extent);
  rest = std::max<int64_t>(rest / extent, 1);
  return isDividing ? getLargestDivisor(extent, share) : share;
}

llvm::Expected<SmallVector<int64_t>>
reshape::getTileSizes(Operation *op, TileRequest request) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!linalgOp || linalgOp.getNumDpsInits() == 0)
    return refuse("expected a structured linalg op, but got '" +
                      op->getName().getStringRef() + "'",
                  op, "this is the target");
  if (std::min({request.batch, request.m, request.n, request.parallel}) < 0)
    return refuse("a tile size is negative", op);
  bool hasRoles = request.batch || request.m || request.n;
  if (hasRoles &&
      (linalgOp.getNumDpsInputs() < 2 || !linalgOp.getNumReductionLoops()))
    return refuse("only a contraction or a convolution has the roles batch, m "
                  "and n; use 'parallel'",
                  op);

  SmallVector<AffineMap> maps = linalgOp.getIndexingMapsArray();
  ArrayRef<AffineMap> outputs =
      ArrayRef(maps).take_back(linalgOp.getNumDpsInits());
  auto getRest = [&](unsigned loop) -> int64_t & {
    if (!hasRoles)
      return request.parallel;
    bool isLeft = maps[0].isFunctionOfDim(loop);
    if (isLeft == maps[1].isFunctionOfDim(loop))
      return request.batch;
    return isLeft ? request.m : request.n;
  };
  auto extents = linalgOp.getStaticLoopRanges();
  auto iterators = linalgOp.getIteratorTypesArray();
  SmallVector<int64_t> sizes(extents.size());
  for (AffineExpr subscript : llvm::reverse(outputs.front().getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(subscript);
    // Tiles that write the same element would race.
    if (!dim || iterators[dim.getPosition()] != utils::IteratorType::parallel ||
        !llvm::all_of(outputs, [&](AffineMap map) {
          return llvm::is_contained(map.getResults(), subscript);
        }))
      continue;
    unsigned loop = dim.getPosition();
    if (!sizes[loop])
      sizes[loop] = takeShare(getRest(loop), extents[loop], request.isDividing);
  }
  return sizes;
}
