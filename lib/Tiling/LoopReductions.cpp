//===- LoopReductions.cpp - Make loops of reductions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   matmul : 6x8, 4 terms   =>   scf.for %k = 0 to 4 {
//                                  matmul : 6x8, 1 term
//                                }

#include "Analysis/InPlace.h"
#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"
#include "Tiling/Tileable.h"
#include "Tiling/Tiles.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

static void copyStridedInputs(RewriterBase &rewriter, linalg::LinalgOp op) {
  for (OpOperand *input : op.getDpsInputOperands()) {
    Value slice = input->get();
    if (!isInStridedSlice(slice))
      continue;
    Value empty = tensor::EmptyOp::create(
        rewriter, op.getLoc(),
        tensor::getMixedSizes(rewriter, op.getLoc(), slice),
        getElementTypeOrSelf(slice));
    auto copy = linalg::CopyOp::create(rewriter, op.getLoc(), slice, empty);
    rewriter.modifyOpInPlace(op, [&] { input->set(copy.getResult(0)); });
  }
}

/// Each trip updates all of an accumulator, which dynamic sizes hide from the
/// passes that would keep it in place.
static void dropWholeSlices(RewriterBase &rewriter, linalg::LinalgOp tile) {
  SmallVector<utils::IteratorType> iterators = tile.getIteratorTypesArray();
  for (auto [init, result] :
       llvm::zip_equal(tile.getDpsInitsMutable(), tile->getResults())) {
    auto slice = init.get().getDefiningOp<tensor::ExtractSliceOp>();
    auto isWhole = [&](AffineExpr subscript) {
      auto loop = dyn_cast<AffineDimExpr>(subscript);
      return loop &&
             iterators[loop.getPosition()] == utils::IteratorType::parallel;
    };
    if (!slice || slice.getType() != slice.getSourceType() ||
        !llvm::all_of(tile.getMatchingIndexingMap(&init).getResults(), isWhole))
      continue;
    Operation *insert = *result.user_begin();
    rewriter.replaceAllOpUsesWith(slice, slice.getSource());
    rewriter.replaceAllOpUsesWith(insert, ValueRange(result));
    rewriter.eraseOp(slice);
    rewriter.eraseOp(insert);
  }
}

llvm::Expected<Rewritten> reshape::loopReductions(RewriterBase &rewriter,
                                                  Operation *op) {
  if (llvm::Error error = checkIsTileable(op))
    return error;
  auto structured = cast<linalg::LinalgOp>(op);
  if (structured.getNumReductionLoops() == 0)
    return Rewritten{{op}, {}};
  if (llvm::Error error = checkSumsKeepOrder(structured))
    return error;
  scf::SCFTilingOptions options;
  options.setTileSizes(llvm::map_to_vector(
      structured.getIteratorTypesArray(),
      [&](utils::IteratorType type) -> OpFoldResult {
        return rewriter.getIndexAttr(type == utils::IteratorType::reduction);
      }));
  ProgramOrder order;
  Edits edits(rewriter, order);
  edits.suspectNewOps();
  rewriter.setInsertionPoint(op);
  copyStridedInputs(rewriter, structured);
  std::optional<scf::SCFTilingResult> tiled =
      scf::tileUsingSCF(rewriter, cast<TilingInterface>(op), options);
  if (!tiled)
    return refuse("MLIR cannot tile the op", op);
  dropWholeSlices(rewriter, cast<linalg::LinalgOp>(tiled->tiledOps.front()));
  rewriter.replaceAllOpUsesWith(op, tiled->replacements);
  edits.supersede(op, tiled->tiledOps.front());
  edits.finish();
  Rewritten rewritten{{tiled->tiledOps.front()}, {}, /*isChanged=*/true};
  llvm::append_range(rewritten.views, tiled->loops);
  return rewritten;
}
