//===- Tiling.cpp - One tiling policy for ops of any rank -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using linalg::LinalgOp;

static int64_t findLargestDivisor(int64_t extent, int64_t limit) {
  int64_t divisor = std::clamp<int64_t>(limit, 1, extent);
  while (extent % divisor != 0)
    --divisor;
  return divisor;
}

static scf::SCFTilingOptions getTilingOptions(LinalgOp op,
                                              ArrayRef<int64_t> sizes) {
  return scf::SCFTilingOptions().setTileSizes(
      getAsIndexOpFoldResult(op.getContext(), sizes));
}

/// Sizes for tiles of at most `elements` results, with whole reductions.
static SmallVector<int64_t> chooseCacheTile(LinalgOp op, int64_t elements) {
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  SmallVector<int64_t> sizes(extents.size(), 0);
  SmallVector<unsigned> parallelLoops;
  op.getParallelDims(parallelLoops);
  for (unsigned loop : llvm::reverse(parallelLoops)) {
    int64_t size = findLargestDivisor(extents[loop], elements);
    sizes[loop] = size == extents[loop] ? 0 : size;
    elements = size == extents[loop] ? elements / size : 1;
  }
  return sizes;
}

/// Sizes that leave one loop: the last along which most operands are
/// contiguous.
static SmallVector<int64_t> chooseVectorTile(LinalgOp op, int64_t lanes) {
  auto countContiguous = [&](unsigned loop) {
    return llvm::count_if(op.getIndexingMapsArray(), [&](AffineMap map) {
      return map.getNumResults() > 0 &&
             map.getResults().back().isFunctionOfDim(loop);
    });
  };
  unsigned loop = 0;
  for (unsigned later : llvm::seq(op.getNumLoops()))
    if (countContiguous(later) >= countContiguous(loop))
      loop = later;
  SmallVector<int64_t> sizes(op.getNumLoops(), 1);
  sizes[loop] = findLargestDivisor(op.getStaticLoopRanges()[loop], lanes);
  return sizes;
}

namespace {
template <typename Derived>
struct TilingPass : PassWrapper<Derived, OperationPass<func::FuncOp>> {
  TilingPass() = default;
  TilingPass(const TilingPass &other)
      : PassWrapper<Derived, OperationPass<func::FuncOp>>(other) {}

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, memref::MemRefDialect,
                    scf::SCFDialect, tensor::TensorDialect>();
  }

  Pass::Option<int64_t> size{*this, "size",
                             llvm::cl::desc("The most elements in a tile")};
};

/// From the last op up, tiles each op that is still used, and fuses into its
/// loops every producer that no reshape hides.
struct TileAndFusePass : TilingPass<TileAndFusePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TileAndFusePass)

  StringRef getArgument() const override { return "tile-and-fuse"; }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    auto ops = llvm::to_vector(getOperation().getOps<LinalgOp>());
    for (LinalgOp op : llvm::reverse(ops)) {
      // Slices of fused producers are left behind, without uses.
      for (Operation *user : llvm::to_vector(op->getUsers()))
        if (isa<tensor::ExtractSliceOp>(user) && user->use_empty())
          rewriter.eraseOp(user);
      if (op->use_empty())
        rewriter.eraseOp(op);
      else if (!op.hasDynamicShape() && failed(tileAndFuse(rewriter, op)))
        return signalPassFailure();
    }
  }

  LogicalResult tileAndFuse(RewriterBase &rewriter, LinalgOp op) {
    SmallVector<int64_t> sizes = chooseCacheTile(op, size);
    if (llvm::all_of(sizes, [](int64_t tile) { return tile == 0; }))
      return success();
    scf::SCFTileAndFuseOptions options;
    options.setTilingOptions(getTilingOptions(op, sizes));
    rewriter.setInsertionPoint(op);
    auto fused = scf::tileConsumerAndFuseProducersUsingSCF(
        rewriter, cast<TilingInterface>(op.getOperation()), options);
    if (failed(fused))
      return op.emitError("cannot tile this op");
    for (Value result : op->getResults())
      rewriter.replaceAllUsesWith(result, fused->replacements.lookup(result));
    rewriter.eraseOp(op);
    return success();
  }
};

/// Tiles each op on buffers that MLIR can vectorize down to one vector.
struct TileForVectorsPass : TilingPass<TileForVectorsPass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TileForVectorsPass)

  StringRef getArgument() const override { return "tile-for-vectors"; }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](LinalgOp op) {
      if (op.getNumParallelLoops() == 0 || !op.hasPureBufferSemantics() ||
          failed(linalg::vectorizeOpPrecondition(op)))
        return;
      rewriter.setInsertionPoint(op);
      if (failed(scf::tileUsingSCF(
              rewriter, cast<TilingInterface>(op.getOperation()),
              getTilingOptions(op, chooseVectorTile(op, size)))))
        return signalPassFailure();
      rewriter.eraseOp(op);
    });
  }
};
} // namespace

void reshape::measure::registerTilingPasses() {
  PassRegistration<TileAndFusePass>();
  PassRegistration<TileForVectorsPass>();
}
