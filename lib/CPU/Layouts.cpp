//===- Layouts.cpp - Give a product rows that fill its lanes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/Maps.h"
#include "Analysis/InPlace.h"
#include "Analysis/Splats.h"
#include "Apply/Edits.h"
#include "Apply/GeneralReshapes.h"
#include "Apply/RewriteSession.h"
#include "CPU/Bodies.h"
#include "CPU/CPU.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::reshape;

/// A dim of this size fills the widest vectors of floats.
static constexpr int64_t kManyLanes = 16;

/// The dims of the tensor of `read`, in the order in which its op writes them.
static std::optional<SmallVector<int64_t>> getReadersOrder(OpOperand &read) {
  auto reader = dyn_cast<linalg::LinalgOp>(read.getOwner());
  // These two keep their names in `exposeBody`.
  if (!reader || !reader.isDpsInput(&read) ||
      isa<linalg::MapOp, linalg::ReduceOp>(reader))
    return std::nullopt;
  AffineMap map = reader.getMatchingIndexingMap(&read),
            written = reader.getIndexingMapsArray().back();
  if (!map.isProjectedPermutation() || !written.isPermutation())
    return std::nullopt;
  SmallVector<int64_t> order;
  for (AffineExpr loop : written.getResults())
    if (std::optional<unsigned> dim = map.getResultPosition(loop))
      order.push_back(*dim);
  return order;
}

/// Whether `dim` of the result of `op` suits the lanes as well as the last one.
static bool mayBeInnermost(linalg::LinalgOp op, int64_t dim) {
  ArrayRef<int64_t> shape =
      cast<ShapedType>(op->getResult(0).getType()).getShape();
  auto getLanes = [](int64_t size) {
    return ShapedType::isDynamic(size) ? kManyLanes
                                       : std::min(size, kManyLanes);
  };
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  unsigned loop = maps.back().getDimPosition(dim);
  return getLanes(shape[dim]) >= getLanes(shape.back()) &&
         usesLoop(maps[0], loop) != usesLoop(maps[1], loop);
}

/// A contraction can fill its lanes along any dim that only one of its inputs
/// has. An elementwise op that reads it transposed has no such choice:
///
///   %s[m, n] += k[m, d] * q[n, d]      =>   %s[n, m] += k[m, d] * q[n, d]
///   %p[n, m] = exp(%s[m, n])                %p[n, m] = exp(%s[n, m])
std::optional<SmallVector<int64_t>>
reshape::findBetterLayout(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0 || op.getNumDpsInputs() != 2 ||
      op->getNumResults() != 1 || !op->hasOneUse() ||
      !op.getIndexingMapsArray().back().isProjectedPermutation())
    return std::nullopt;
  Operation *init = op.getDpsInits().front().getDefiningOp();
  std::optional<SmallVector<int64_t>> order = getReadersOrder(*op->use_begin());
  if (!init || !isUniformSource(init) || !takesDynamicDims(init) || !order ||
      order->empty() || order->back() == int64_t(order->size()) - 1 ||
      !mayBeInnermost(op, order->back()))
    return std::nullopt;
  return order;
}

static void permuteAccess(RewriterBase &rewriter, OpOperand &access,
                          ArrayRef<int64_t> order) {
  auto op = cast<linalg::GenericOp>(access.getOwner());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap &map = maps[access.getOperandNumber()];
  map = AffineMap::get(map.getNumDims(), 0,
                       applyPermutation(map.getResults(), order),
                       op.getContext());
  rewriter.modifyOpInPlace(op, [&] {
    op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  });
}

Operation *reshape::permuteResult(RewriterBase &rewriter, linalg::GenericOp op,
                                  ArrayRef<int64_t> order) {
  OpOperand &init = *op.getDpsInitOperand(0);
  rewriter.setInsertionPoint(op);
  Value sized = init.get();
  if (auto fill = sized.getDefiningOp<linalg::FillOp>())
    sized = fill.getDpsInits().front();
  auto old = cast<RankedTensorType>(sized.getType());
  SmallVector<Value> sizes;
  for (int64_t dim : order)
    if (old.isDynamicDim(dim))
      sizes.push_back(tensor::DimOp::create(rewriter, op.getLoc(), sized, dim));
  RankedTensorType type = old.clone(applyPermutation(old.getShape(), order));
  Operation *permuted =
      remakeUniform(rewriter, init.get().getDefiningOp(), type, sizes);
  rewriter.modifyOpInPlace(op, [&] {
    init.set(permuted->getResult(0));
    op->getResult(0).setType(type);
  });
  permuteAccess(rewriter, init, order);
  permuteAccess(rewriter, *op->use_begin(), order);
  return permuted;
}

/// The loops that can merge with the last dim of the result, if that is short.
static std::optional<LoopGroups> findShortRows(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0 || op.getNumDpsInputs() != 2 ||
      op->getNumResults() != 1 || op->use_empty() ||
      errorToBool(checkIsVectorizable(op)))
    return std::nullopt;
  OpOperand *init = op.getDpsInitOperand(0);
  ArrayRef<int64_t> shape = op.getShape(init);
  Operation *source = init->get().getDefiningOp();
  // A reshape would part a tile from the loop that updates it in place.
  if (shape.empty() || shape.back() < 2 || shape.back() >= 4 * kManyLanes ||
      shape.back() % kManyLanes == 0 ||
      (getEnclosingLoop(op) && !(source && isUniformSource(source))))
    return std::nullopt;
  AffineExpr last = op.getMatchingIndexingMap(init).getResults().back();
  for (ArrayRef<int64_t> group :
       llvm::expectedToOptional(getCollapsibleDims(op, {/*allowGeneric=*/true}))
           .value_or(LoopGroups())) {
    if (!isLoop(last, group.back()))
      continue;
    // Stock MLIR cannot lower an expand with two dynamic dims in one group.
    while (llvm::count_if(shape.take_back(group.size()),
                          ShapedType::isDynamic) > 1)
      group = group.drop_front();
    return LoopGroups{llvm::to_vector(group)};
  }
  return std::nullopt;
}

void reshape::mergeShortRows(RewriterBase &rewriter, const Scope &scope,
                             ArrayRef<Operation *> ops) {
  RewriteCache cache;
  RewriteSession session(cache);
  session.isBarrier = [&](Operation *op) { return scope.isBarrier(op); };
  OpList left(ops);
  Edits edits(rewriter, session.order);
  edits.keepCurrent(&left);
  for (Operation *op : ops) {
    if (!left.contains(op) || !isa<linalg::LinalgOp>(op))
      continue;
    std::optional<LoopGroups> groups =
        findShortRows(cast<linalg::LinalgOp>(op));
    if (!groups)
      continue;
    Rewritten merged = llvm::expectedToOptional(
                           collapseDims(rewriter, op, groups,
                                        {/*allowGeneric=*/true, &session}))
                           .value_or(Rewritten());
    // With the reshapes that followed, a view may split a dim in more ways.
    for (Operation *view : merged.views)
      makeExpandLowerable(rewriter, view);
  }
}
