//===- GraphPasses.cpp - The passes that rewrite whole graphs -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Scope.h"
#include "Models/Models.h"
#include "Passes/Passes.h"
#include "mlir-reshape/Transforms/Loops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Threading.h"

namespace mlir::reshape {
#define GEN_PASS_DEF_RESHAPEPROPAGATEPASS
#define GEN_PASS_DEF_RESHAPECOALESCEPASS
#define GEN_PASS_DEF_RESHAPEFUSEPASS
#define GEN_PASS_DEF_RESHAPEFUSELOOPSPASS
#include "mlir-reshape/Passes.h.inc"
#include "mlir/Dialect/SCF/IR/SCF.h"
} // namespace mlir::reshape

using namespace mlir;
using namespace mlir::reshape;

void reshape::addPassDependencies(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect,
                  linalg::LinalgDialect, tensor::TensorDialect>();
  registerModels(registry);
}

/// The passes run on any op, so they spread its functions over threads.
template <typename Rewrite>
static void rewriteFunctions(Operation *root, Rewrite rewrite,
                             RewriteOptions options) {
  parallelForEach(root->getContext(), Scope(root, {}).getParts(),
                  [&](const Scope::Part &part) {
                    IRRewriter rewriter(root->getContext());
                    rewrite(rewriter, part.isWhole() ? part.function : root, {},
                            options);
                  });
}

/// The steps of `@reshape_fuse`.
static void fuse(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                 ArrayRef<Operation *> barriers, RewriteOptions options) {
  for (auto regroup : {propagate, coalesce}) {
    regroup(rewriter, scope, barriers, options);
    absorb(rewriter, scope, barriers, options);
    fuseElementwise(rewriter, scope, barriers, options);
  }
  specialize(rewriter, scope, barriers);
}

namespace {
struct PropagatePass : reshape::impl::ReshapePropagatePassBase<PropagatePass> {
  using Base::Base;
  void getDependentDialects(DialectRegistry &registry) const override {
    addPassDependencies(registry);
  }
  void runOnOperation() override {
    rewriteFunctions(getOperation(), propagate, {allowGeneric});
  }
};

struct CoalescePass : reshape::impl::ReshapeCoalescePassBase<CoalescePass> {
  using Base::Base;
  void getDependentDialects(DialectRegistry &registry) const override {
    addPassDependencies(registry);
  }
  void runOnOperation() override {
    rewriteFunctions(getOperation(), coalesce, {allowGeneric});
  }
};

struct FusePass : reshape::impl::ReshapeFusePassBase<FusePass> {
  using Base::Base;
  void getDependentDialects(DialectRegistry &registry) const override {
    addPassDependencies(registry);
  }
  void runOnOperation() override {
    rewriteFunctions(getOperation(), fuse, {allowGeneric});
  }
};

struct FuseLoopsPass : reshape::impl::ReshapeFuseLoopsPassBase<FuseLoopsPass> {
  using Base::Base;
  void getDependentDialects(DialectRegistry &registry) const override {
    addPassDependencies(registry);
    registry.insert<scf::SCFDialect>();
  }
  void runOnOperation() override {
    if (tileBytes < 1) {
      emitError(getOperation()->getLoc()) << "tile-bytes must be positive";
      return signalPassFailure();
    }
    auto fuseAll = [&](RewriterBase &rewriter, ArrayRef<Operation *> scope,
                       ArrayRef<Operation *> barriers, RewriteOptions options) {
      fuse(rewriter, scope, barriers, options);
      fuseLoops(rewriter, scope, barriers, {tileBytes});
    };
    rewriteFunctions(getOperation(), fuseAll, {});
  }
};
} // namespace
