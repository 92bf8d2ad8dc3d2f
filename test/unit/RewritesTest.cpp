//===- RewritesTest.cpp - The rewrites through the C++ API ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Transforms/Rewrites.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/Registration.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::reshape;

static constexpr StringLiteral kMatmulAndExp = R"mlir(
func.func @f(%a: tensor<6x4xf32>, %b: tensor<4x5xf32>, %c: tensor<6x5xf32>,
             %d: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<6x4xf32>, tensor<4x5xf32>)
                     outs(%c : tensor<6x5xf32>) -> tensor<6x5xf32>
  %e = tensor.expand_shape %m [[0, 1], [2]] output_shape [2, 3, 5]
      : tensor<6x5xf32> into tensor<2x3x5xf32>
  %r = linalg.exp ins(%e : tensor<2x3x5xf32>) outs(%d : tensor<2x3x5xf32>)
      -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
})mlir";

namespace {
class RewritesTest : public testing::Test, public RewriterBase::Listener {
protected:
  RewritesTest() {
    DialectRegistry registry;
    registry.insert<func::FuncDialect, linalg::LinalgDialect>();
    registerExtensions(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    module = parseSourceString<ModuleOp>(kMatmulAndExp, &context);
    module->walk([&](linalg::MatmulOp op) { matmul = op; });
    module->walk([&](tensor::ExpandShapeOp op) { expand = op; });
  }

  using RewriterBase::Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange values) override {
    replacements[op] = values.front().getDefiningOp();
  }

  MLIRContext context;
  IRRewriter rewriter{&context, this};
  OwningOpRef<ModuleOp> module;
  Operation *matmul = nullptr;
  Operation *expand = nullptr;
  DenseMap<Operation *, Operation *> replacements;
};
} // namespace

TEST_F(RewritesTest, TheListenerSeesAMatmulBecomeAContract) {
  Rewritten rewritten = cantFail(fuseByExpansion(rewriter, expand));
  ASSERT_EQ(rewritten.ops.size(), 1U);
  EXPECT_TRUE(isa<linalg::ContractOp>(rewritten.ops.front()));
  EXPECT_EQ(replacements.lookup(matmul), rewritten.ops.front());
  EXPECT_EQ(rewritten.views.size(), 2U);
  EXPECT_EQ(rewriter.getListener(), this);
  EXPECT_TRUE(succeeded(verify(*module)));
}

TEST_F(RewritesTest, ARefusalNamesItsCauseAndChangesNothing) {
  OperationFingerPrint before(*module);
  llvm::Expected<Rewritten> result =
      collapseDims(rewriter, matmul, LoopGroups{{0, 1}});
  EXPECT_EQ(toString(result.takeError()),
            "cannot merge loops 0 and 1: operand #0 is indexed by loop 0 but "
            "not by loop 1");
  EXPECT_EQ(before, OperationFingerPrint(*module));
}

TEST_F(RewritesTest, PropagateWorksAroundABarrierAndOnlyOnce) {
  Operation *root = *module;
  EXPECT_EQ(findInteriorReshapes(root).size(), 1U);
  propagate(rewriter, root, /*barriers=*/matmul);
  EXPECT_TRUE(findInteriorReshapes(root).empty());
  EXPECT_FALSE(replacements.contains(matmul));
  OperationFingerPrint before(root);
  propagate(rewriter, root);
  EXPECT_EQ(before, OperationFingerPrint(root));
}
