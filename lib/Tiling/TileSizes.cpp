//===- TileSizes.cpp - Tile sizes by the roles of loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/Tileable.h"

#include "Apply/RewriteState.h"
#include "Models/Roles.h"
#include "Tiling/TileChoice.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::reshape;

/// Gives a loop its share of `rest`, and leaves there what is left.
static int64_t takeShare(int64_t &rest, int64_t extent, bool isDividing) {
  if (rest == 0)
    return 0;
  if (ShapedType::isDynamic(extent))
    return std::exchange(rest, 1);
  int64_t share = std::min(rest, extent);
  rest = std::max<int64_t>(rest / extent, 1);
  return isDividing ? getLargestDivisor(extent, share) : share;
}

/// Tiles that write the same element would race.
static bool isTileable(linalg::LinalgOp op, AffineDimExpr loop) {
  return op.getIteratorTypesArray()[loop.getPosition()] ==
             utils::IteratorType::parallel &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           return llvm::is_contained(
               op.getMatchingIndexingMap(&init).getResults(), loop);
         });
}

static bool hasRoles(linalg::LinalgOp op) {
  return op.getNumDpsInputs() >= 2 && op.getNumReductionLoops() != 0;
}

/// The input through which the all-parallel `op` alone reads a contraction.
static OpOperand *findProduct(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() != 0)
    return nullptr;
  for (OpOperand *input : op.getDpsInputOperands()) {
    auto product = input->get().getDefiningOp<linalg::LinalgOp>();
    if (product && hasRoles(product) && product->getNumResults() == 1 &&
        product->hasOneUse())
      return input;
  }
  return nullptr;
}

/// The sizes with which a tile of `op` reads one tile of the product `input`.
static llvm::Expected<SmallVector<int64_t>>
getEpilogueSizes(linalg::LinalgOp op, OpOperand &input, TileRequest request) {
  auto product = input.get().getDefiningOp<linalg::LinalgOp>();
  llvm::Expected<SmallVector<int64_t>> own = getTileSizes(product, request);
  if (!own)
    return own;
  SmallVector<int64_t> sizes(op.getNumLoops());
  for (auto [write, read] :
       llvm::zip(product.getIndexingMapsArray().back().getResults(),
                 op.getMatchingIndexingMap(&input).getResults())) {
    auto from = dyn_cast<AffineDimExpr>(write);
    auto to = dyn_cast<AffineDimExpr>(read);
    if (from && to && isTileable(op, to))
      sizes[to.getPosition()] = (*own)[from.getPosition()];
  }
  return sizes;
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
  if (llvm::Error error = checkSlices(linalgOp))
    return error;
  bool isByRole = request.batch || request.m || request.n;
  if (isByRole && !hasRoles(linalgOp)) {
    if (OpOperand *product = findProduct(linalgOp))
      return getEpilogueSizes(linalgOp, *product, request);
    return refuse("only a contraction or a convolution has the roles batch, m "
                  "and n; use 'parallel'",
                  op);
  }

  SmallVector<AffineMap> maps = linalgOp.getIndexingMapsArray();
  auto getRest = [&](unsigned loop) -> int64_t & {
    if (!isByRole)
      return request.parallel;
    Role role = getRole(
        ArrayRef(maps).take_front(linalgOp.getNumDpsInputs() + 1), loop);
    return role == Role::M   ? request.m
           : role == Role::N ? request.n
                             : request.batch;
  };
  auto extents = linalgOp.getStaticLoopRanges();
  SmallVector<int64_t> sizes(extents.size());
  for (AffineExpr subscript :
       llvm::reverse(maps[linalgOp.getNumDpsInputs()].getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(subscript);
    if (!dim || !isTileable(linalgOp, dim))
      continue;
    unsigned loop = dim.getPosition();
    if (!sizes[loop])
      sizes[loop] = takeShare(getRest(loop), extents[loop], request.isDividing);
  }
  return sizes;
}
