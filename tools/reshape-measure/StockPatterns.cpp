//===- StockPatterns.cpp - MLIR's patterns, as peers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

static SmallVector<ReassociationIndices> groupAllLoops(linalg::LinalgOp op) {
  if (op.getNumLoops() < 2)
    return {};
  return {llvm::to_vector<2>(llvm::seq<int64_t>(op.getNumLoops()))};
}

static LogicalResult populateStockSet(StringRef name,
                                      RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  auto always = [](OpOperand *) { return true; };
  if (name == "fuse-by-expansion")
    linalg::populateFoldReshapeOpsByExpansionPatterns(patterns, always);
  else if (name == "fuse-by-collapsing")
    linalg::populateFoldReshapeOpsByCollapsingPatterns(patterns, always);
  else if (name == "collapse-dims")
    linalg::populateCollapseDimensions(patterns, groupAllLoops);
  else if (name == "bubble-expand")
    tensor::populateBubbleUpExpandShapePatterns(patterns);
  else if (name == "tensor-collapse")
    tensor::CollapseShapeOp::getCanonicalizationPatterns(patterns, context);
  else
    return emitError(UnknownLoc::get(context), "no such set: ") << name;
  return success();
}

namespace {
struct StockPatternsPass : PassWrapper<StockPatternsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StockPatternsPass)

  StockPatternsPass() = default;
  StockPatternsPass(const StockPatternsPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "stock-patterns"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, linalg::LinalgDialect,
                    tensor::TensorDialect>();
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet list(context);
    if (failed(populateStockSet(set, list)))
      return failure();
    patterns = std::move(list);
    return success();
  }

  void runOnOperation() override {
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setRegionSimplificationLevel(
        GreedySimplifyRegionLevel::Disabled);
    if (once)
      config.setMaxIterations(1);
    // As in MLIR's own passes, it is no error not to converge.
    (void)applyPatternsGreedily(getOperation(), patterns, config);
  }

  Option<std::string> set{*this, "set", llvm::cl::desc("The patterns")};
  Option<bool> once{*this, "once",
                    llvm::cl::desc("Skip the sweep that finds no more work")};
  FrozenRewritePatternSet patterns;
};
} // namespace

void reshape::measure::registerStockPatternsPass() {
  PassRegistration<StockPatternsPass>();
}
