//===- SplitRemainders.cpp - Split what whole tiles leave -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   matmul : 17x8   =>   matmul : 12x8
//                        matmul : 5x8

#include "Analysis/Splats.h"
#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"
#include "Tiling/Tileable.h"
#include "Tiling/Tiles.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::reshape;

/// Gives `init` an empty tensor in place of a fill or a splat, and returns that
/// op. Others may share it, so its slices would be copied.
static Operation *takeFill(RewriterBase &rewriter, OpOperand &init) {
  Operation *source = init.get().getDefiningOp();
  auto type = cast<RankedTensorType>(init.get().getType());
  // With any other subscript, the pieces may leave a part of it out.
  bool isCovered = cast<linalg::LinalgOp>(init.getOwner())
                       .getMatchingIndexingMap(&init)
                       .isProjectedPermutation();
  if (!source || !isCovered || !isUniformSource(source) ||
      isa<tensor::EmptyOp>(source) || !takesDynamicDims(source) ||
      !type.hasStaticShape())
    return nullptr;
  Value empty =
      tensor::EmptyOp::create(rewriter, source->getLoc(), type, ValueRange());
  rewriter.modifyOpInPlace(init.getOwner(), [&] { init.set(empty); });
  return source;
}

static void fillInits(RewriterBase &rewriter, linalg::LinalgOp piece,
                      ArrayRef<Operation *> sources) {
  rewriter.setInsertionPoint(piece);
  for (auto [number, source] : llvm::enumerate(sources)) {
    if (!source)
      continue;
    OpOperand &init = piece.getDpsInitsMutable()[number];
    Operation *fill = fillLike(rewriter, source, init.get());
    rewriter.modifyOpInPlace(piece, [&] { init.set(fill->getResult(0)); });
  }
}

llvm::Expected<Rewritten> reshape::splitRemainders(RewriterBase &rewriter,
                                                   Operation *op,
                                                   TileRequest request) {
  SmallVector<int64_t> sizes;
  if (llvm::Error error = checkIsTileable(op))
    return error;
  if (llvm::Error error = getTileSizes(op, request).moveInto(sizes))
    return error;
  request.isDividing = true;
  SmallVector<std::pair<unsigned, int64_t>> splits;
  for (auto [loop, size, divisor, extent] :
       llvm::enumerate(sizes, cantFail(getTileSizes(op, request)),
                       cast<linalg::LinalgOp>(op).getStaticLoopRanges()))
    if (divisor < size - divisor && !ShapedType::isDynamic(extent))
      splits.emplace_back(loop, extent - extent % size);
  if (splits.empty())
    return Rewritten{{op}, {}};

  // MLIR erases what it splits, and the target has handles to pass on.
  ProgramOrder order;
  Edits edits(rewriter, order);
  edits.suspectNewOps();
  rewriter.setInsertionPoint(op);
  auto copy = cast<linalg::LinalgOp>(rewriter.clone(*op));
  rewriter.setInsertionPoint(copy);
  SmallVector<Operation *> fills;
  for (OpOperand &init : copy.getDpsInitsMutable())
    fills.push_back(takeFill(rewriter, init));

  SmallVector<Operation *, 2> pieces = {copy};
  SmallVector<Value> results;
  for (auto [loop, point] : splits) {
    for (Operation *piece : std::exchange(pieces, {})) {
      rewriter.setInsertionPoint(piece);
      auto [whole, rest] =
          linalg::splitOp(rewriter, cast<TilingInterface>(piece), loop,
                          rewriter.getIndexAttr(point));
      assert(whole && rest && "the point lies inside the loop");
      pieces.append({whole, rest});
      // The first split ends in the insertions that complete the results.
      if (results.empty())
        for (Value part : rest->getResults())
          results.push_back(part.user_begin()->getResult(0));
    }
  }
  for (Operation *piece : pieces)
    fillInits(rewriter, cast<linalg::LinalgOp>(piece), fills);
  rewriter.replaceAllOpUsesWith(op, results);
  edits.supersede(op, pieces.front());
  edits.finish();
  return Rewritten{pieces, {}, /*isChanged=*/true};
}
