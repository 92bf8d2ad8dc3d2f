//===- TileAndFuse.cpp - Tile an op together with its producers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %f = fill                =>   scf.forall {
//   %m = matmul outs (%f)           %f = fill
//                                   %m = matmul outs (%f)
//                                 }

#include "Analysis/Motion.h"
#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"
#include "Tiling/Tileable.h"
#include "Tiling/Tiles.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// Each element must lie in exactly one tile, and the tiles run in any order.
static llvm::Error checkRunsInTiles(Operation *op) {
  if (llvm::Error error = checkIsTileable(op))
    return error;
  auto structured = cast<linalg::LinalgOp>(op);
  if (op->getNumResults() != 1 ||
      !structured.getIndexingMapsArray().back().isProjectedPermutation())
    return refuse("expected one result, whose subscripts are distinct loops",
                  op);
  return checkSumsKeepOrder(structured);
}

/// The op whose result `slice` takes a part of, maybe as the init of `loop`.
static Operation *getProducer(tensor::ExtractSliceOp slice,
                              LoopLikeOpInterface loop) {
  auto argument = dyn_cast<BlockArgument>(slice.getSource());
  OpOperand *init = argument ? loop.getTiedLoopInit(argument) : nullptr;
  return (init ? init->get() : Value(slice.getSource())).getDefiningOp();
}

/// A question for its size would keep `producer` alive, and so run it twice.
static void askInitForSizes(RewriterBase &rewriter, Operation *producer) {
  rewriter.replaceUsesWithIf(
      producer->getResult(0), getInits(producer).front(),
      [](OpOperand &use) { return isa<tensor::DimOp>(use.getOwner()); });
}

llvm::Expected<Rewritten>
reshape::tileAndFuse(RewriterBase &rewriter, Operation *op, TileRequest request,
                     function_ref<bool(Operation *)> isWanted) {
  SmallVector<int64_t> sizes;
  if (llvm::Error error = checkRunsInTiles(op))
    return error;
  if (llvm::Error error = getTileSizes(op, request).moveInto(sizes))
    return error;
  if (llvm::all_of(sizes, [](int64_t size) { return size == 0; }))
    return refuse("the op has no loop that these sizes tile", op);

  ProgramOrder order;
  Edits edits(rewriter, order);
  edits.suspectNewOps();
  scf::SCFTilingOptions options;
  options.setLoopType(scf::SCFTilingOptions::LoopType::ForallOp);
  options.setTileSizes(getAsIndexOpFoldResult(op->getContext(), sizes));
  rewriter.setInsertionPoint(op);
  std::optional<scf::SCFTilingResult> tiled =
      scf::tileUsingSCF(rewriter, cast<TilingInterface>(op), options);
  if (!tiled)
    return refuse("MLIR cannot tile the op", op);
  rewriter.replaceAllOpUsesWith(op, tiled->replacements);
  edits.supersede(op, tiled->tiledOps.front());

  // Each is fused once, so that a shared one does not multiply.
  DenseSet<Operation *> seen;
  SmallVector<Operation *> fusedProducers;
  Motion motion;
  SmallVector<Operation *> slices = tiled->generatedSlices;
  while (!slices.empty()) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(slices.pop_back_val());
    Operation *producer =
        slice ? getProducer(slice, tiled->loops.front()) : nullptr;
    if (!producer || !isWanted(producer) || !seen.insert(producer).second ||
        errorToBool(checkRunsInTiles(producer)) ||
        !motion.maySink(producer, op))
      continue;
    if (auto fused =
            scf::tileAndFuseProducerOfSlice(rewriter, slice, tiled->loops)) {
      edits.setPiece(producer, fused->tiledOps.front());
      fusedProducers.push_back(producer);
      edits.mayBecomeDead(slice);
      slices.append(fused->generatedSlices);
    }
  }
  for (Operation *producer : fusedProducers)
    askInitForSizes(rewriter, producer);
  edits.finish();
  return Rewritten{
      {tiled->tiledOps.front()}, {tiled->loops.front()}, /*isChanged=*/true};
}
