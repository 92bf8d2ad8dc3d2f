//===- SplitRemainders.cpp - Split what whole tiles leave -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   matmul : 17x8   =>   matmul : 12x8
//                        matmul : 5x8

#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"
#include "Transforms/Tiles.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::reshape;

/// Gives `init` an empty tensor in place of a fill or a splat, and returns the
/// element. Other ops may share those, so their slices would be copied.
static Value takeFill(RewriterBase &rewriter, OpOperand &init) {
  Operation *source = init.get().getDefiningOp();
  auto type = cast<RankedTensorType>(init.get().getType());
  if (!source || !isUniformSource(source) || !type.hasStaticShape() ||
      !type.getElementType().isIntOrFloat())
    return nullptr;
  Value element;
  if (auto constant = dyn_cast<arith::ConstantOp>(source))
    element =
        arith::ConstantOp::create(rewriter, source->getLoc(),
                                  cast<SplatElementsAttr>(constant.getValue())
                                      .getSplatValue<TypedAttr>());
  else if (isa<linalg::FillOp, tensor::SplatOp>(source))
    element = source->getOperand(0);
  else
    return nullptr;
  Value empty =
      tensor::EmptyOp::create(rewriter, source->getLoc(), type, ValueRange());
  rewriter.modifyOpInPlace(init.getOwner(), [&] { init.set(empty); });
  return element;
}

static void fillInits(RewriterBase &rewriter, linalg::LinalgOp piece,
                      ArrayRef<Value> elements) {
  rewriter.setInsertionPoint(piece);
  for (auto [number, element] : llvm::enumerate(elements)) {
    if (!element)
      continue;
    OpOperand &init = piece.getDpsInitsMutable()[number];
    auto fill =
        linalg::FillOp::create(rewriter, piece.getLoc(), element, init.get());
    rewriter.modifyOpInPlace(piece, [&] { init.set(fill.getResult(0)); });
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
    if (divisor < size - divisor)
      splits.emplace_back(loop, extent - extent % size);
  if (splits.empty())
    return Rewritten{{op}, {}};

  // MLIR erases what it splits, and the target has handles to pass on.
  ProgramOrder order;
  Edits edits(rewriter, order);
  rewriter.setInsertionPoint(op);
  auto copy = cast<linalg::LinalgOp>(rewriter.clone(*op));
  rewriter.replaceAllOpUsesWith(op, copy);
  rewriter.setInsertionPoint(copy);
  SmallVector<Value> elements;
  for (OpOperand &init : copy.getDpsInitsMutable())
    elements.push_back(takeFill(rewriter, init));

  SmallVector<Operation *, 2> pieces = {copy};
  for (auto [loop, point] : splits) {
    for (Operation *piece : std::exchange(pieces, {})) {
      rewriter.setInsertionPoint(piece);
      auto [whole, rest] =
          linalg::splitOp(rewriter, cast<TilingInterface>(piece), loop,
                          rewriter.getIndexAttr(point));
      pieces.append({whole, rest});
    }
  }
  for (Operation *piece : pieces)
    fillInits(rewriter, cast<linalg::LinalgOp>(piece), elements);
  edits.supersede(op, pieces.front());
  edits.finish([](Operation *) { return false; });
  return Rewritten{pieces, {}, /*isChanged=*/true};
}
