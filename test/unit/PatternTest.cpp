//===- PatternTest.cpp - The C++ API inside the greedy driver -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Analysis/Explain.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/Interfaces/Rule.h"
#include "mlir-reshape/Passes.h"
#include "mlir-reshape/Registration.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"
#include "mlir-reshape/Transforms/Rewrites.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::reshape;

/// Something for each rewrite to do.
static constexpr StringLiteral kMixedPayload = R"mlir(
#id = affine_map<(u, i, j) -> (u, i, j)>
func.func @f(%a: tensor<6x4xf32>, %b: tensor<10x4xf32>, %n: index,
             %v: tensor<3xf32>, %s: tensor<2x12xf32>)
    -> (tensor<1x20xf32>, tensor<?xf32>, tensor<6x4xf32>, tensor<24xf32>) {
  %zero = arith.constant 0.0 : f32
  %be = tensor.empty() : tensor<4x10xf32>
  %bt = linalg.transpose ins(%b : tensor<10x4xf32>) outs(%be : tensor<4x10xf32>)
      permutation = [1, 0]
  %me = tensor.empty() : tensor<6x10xf32>
  %mf = linalg.fill {tag} ins(%zero : f32) outs(%me : tensor<6x10xf32>) -> tensor<6x10xf32>
  %p = linalg.matmul ins(%a, %bt : tensor<6x4xf32>, tensor<4x10xf32>)
      outs(%mf : tensor<6x10xf32>) -> tensor<6x10xf32>
  %m = linalg.matmul ins(%a, %bt : tensor<6x4xf32>, tensor<4x10xf32>)
      outs(%p : tensor<6x10xf32>) -> tensor<6x10xf32>
  %flat = tensor.collapse_shape %m [[0, 1]] {tag} : tensor<6x10xf32> into tensor<60xf32>
  %e = tensor.expand_shape %flat [[0, 1, 2]] output_shape [1, 20, 3]
      : tensor<60xf32> into tensor<1x20x3xf32>
  %ge = tensor.empty() : tensor<1x20x3xf32>
  %g = linalg.generic {indexing_maps = [#id, #id],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%e : tensor<1x20x3xf32>) outs(%ge : tensor<1x20x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %i = linalg.index 1 : index
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    %y = arith.addf %x, %f : f32
    linalg.yield %y : f32
  } -> tensor<1x20x3xf32>
  %h = arith.mulf %g, %g : tensor<1x20x3xf32>
  %re = tensor.empty() : tensor<1x20xf32>
  %rf = linalg.fill ins(%zero : f32) outs(%re : tensor<1x20xf32>) -> tensor<1x20xf32>
  %r = linalg.contract indexing_maps = [#id, affine_map<(u, i, j) -> (j)>,
                                        affine_map<(u, i, j) -> (u, i)>]
      ins(%h, %v : tensor<1x20x3xf32>, tensor<3xf32>) outs(%rf : tensor<1x20xf32>)
      -> tensor<1x20xf32>

  %hidden = tensor.cast %s : tensor<2x12xf32> to tensor<?x12xf32>
  %long = tensor.collapse_shape %hidden [[0, 1]] : tensor<?x12xf32> into tensor<?xf32>
  %all = tensor.collapse_shape %s [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %rows = tensor.expand_shape %all [[0, 1]] output_shape [6, 4]
      : tensor<24xf32> into tensor<6x4xf32>
  %back = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %loop = scf.for %t = %n to %n step %n iter_args(%c = %back) -> tensor<24xf32> {
    %in = tensor.expand_shape %c [[0, 1]] output_shape [6, 4]
        : tensor<24xf32> into tensor<6x4xf32>
    %neg = arith.negf %in : tensor<6x4xf32>
    %cube = tensor.expand_shape %neg [[0, 1], [2]] output_shape [2, 3, 4]
        : tensor<6x4xf32> into tensor<2x3x4xf32>
    %out = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
    scf.yield %out : tensor<24xf32>
  }
  return %r, %long, %rows, %loop
      : tensor<1x20xf32>, tensor<?xf32>, tensor<6x4xf32>, tensor<24xf32>
})mlir";

namespace {
/// Returns whether it has changed anything.
using Call = bool (*)(RewriterBase &, Operation *);

/// Knows the IR only from notifications.
class StrictListener : public RewriterBase::Listener {
public:
  explicit StrictListener(Operation *root) : root(root) {
    root->walk([&](Operation *op) { known[op] = describe(op); });
  }

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    known[op] = std::nullopt;
  }
  void notifyOperationModified(Operation *op) override {
    EXPECT_TRUE(known.contains(op)) << op->getName().getStringRef().str();
    known[op] = std::nullopt;
  }
  using RewriterBase::Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange values) override {
    EXPECT_TRUE(op->getResultTypes() == values.getTypes());
  }
  void notifyOperationErased(Operation *op) override {
    EXPECT_TRUE(known.erase(op)) << op->getName().getStringRef().str();
  }

  /// Returns whether there were any notifications since the last call.
  bool expectUpToDate() {
    size_t count = 0;
    bool isNotified = false;
    root->walk([&](Operation *op) {
      ++count;
      std::string name = op->getName().getStringRef().str();
      EXPECT_TRUE(known.contains(op)) << "a new " << name;
      std::optional<llvm::hash_code> &entry = known[op];
      EXPECT_TRUE(!entry || *entry == describe(op)) << "a changed " << name;
      isNotified |= !entry;
      entry = describe(op);
    });
    EXPECT_EQ(count, known.size());
    return isNotified;
  }

private:
  static llvm::hash_code describe(Operation *op) {
    return llvm::hash_combine(op->getAttrDictionary(),
                              llvm::hash_combine_range(op->getOperands()),
                              llvm::hash_combine_range(op->getResultTypes()));
  }

  Operation *root;
  /// Null after a notification.
  DenseMap<Operation *, std::optional<llvm::hash_code>> known;
};

/// It stops at some point, as a reshape can move back and forth forever.
struct CallingPattern : RewritePattern {
  CallingPattern(MLIRContext *context, Call call, StrictListener &listener,
                 int &numChanges)
      : RewritePattern(MatchAnyOpTypeTag(), 1, context), call(call),
        listener(listener), numChanges(numChanges) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    constexpr int kMaxChanges = 20;
    if (numChanges == kMaxChanges)
      return failure();
    Operation *function = op->getParentOfType<func::FuncOp>();
    listener.expectUpToDate();
    bool isChanged = call(rewriter, op);
    EXPECT_EQ(listener.expectUpToDate(), isChanged);
    // The insertion point can still be used.
    rewriter.eraseOp(arith::ConstantOp::create(
        rewriter, rewriter.getUnknownLoc(), rewriter.getIndexAttr(0)));
    EXPECT_TRUE(!function || succeeded(verify(function)));
    numChanges += isChanged;
    return success(isChanged);
  }

  Call call;
  StrictListener &listener;
  int &numChanges;
};

class PatternTest : public testing::TestWithParam<Call> {
protected:
  PatternTest() {
    DialectRegistry registry;
    registry.insert<func::FuncDialect, linalg::LinalgDialect, scf::SCFDialect,
                    transform::TransformDialect>();
    registerExtensions(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    module = parseSourceString<ModuleOp>(kMixedPayload, &context);
  }

  size_t countInterior() {
    return findInteriorReshapes(module->getOperation()).size();
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
};
} // namespace

static bool changes(llvm::Expected<Rewritten> result) {
  return !errorToBool(result.takeError()) && result->isChanged;
}

/// The function around `op`, so that a graph op erases `op` too.
static Operation *around(Operation *op) {
  return isa<func::FuncOp>(op) ? op : op->getParentOfType<func::FuncOp>();
}

static const std::array<Call, 14> kCalls = {
    [](RewriterBase &r, Operation *op) {
      return changes(collapseDims(r, op, std::nullopt));
    },
    [](RewriterBase &r, Operation *op) {
      return changes(expandDim(r, op, 1, {2, -1}));
    },
    [](RewriterBase &r, Operation *op) {
      return changes(dropUnitDims(r, op, std::nullopt, /*viaSlices=*/true));
    },
    [](RewriterBase &r, Operation *op) {
      return changes(fuseByCollapsing(r, op));
    },
    [](RewriterBase &r, Operation *op) {
      return changes(fuseByExpansion(r, op));
    },
    [](RewriterBase &r, Operation *op) { return changes(bubbleExpand(r, op)); },
    [](RewriterBase &r, Operation *op) { return changes(compose(r, op)); },
    [](RewriterBase &r, Operation *op) { return changes(foldCast(r, op)); },
    [](RewriterBase &r, Operation *op) { return propagate(r, around(op)); },
    [](RewriterBase &r, Operation *op) { return coalesce(r, around(op)); },
    [](RewriterBase &r, Operation *op) {
      return !absorb(r, around(op)).empty();
    },
    [](RewriterBase &r, Operation *op) {
      return !fuseElementwise(r, around(op)).empty();
    },
    [](RewriterBase &r, Operation *op) {
      bool drops = changes(dropUnitDims(r, op, std::nullopt));
      return drops || !specialize(r, around(op)).empty();
    },
    [](RewriterBase &r, Operation *op) { return !toMatmuls(r, op).empty(); }};

TEST_P(PatternTest, TheListenerHearsOfEveryChange) {
  StrictListener listener(*module);
  int numChanges = 0;
  RewritePatternSet patterns(&context);
  patterns.add<CallingPattern>(&context, GetParam(), listener, numChanges);
  auto config =
      GreedyRewriteConfig()
          .setListener(&listener)
          .enableFolding(false)
          .enableConstantCSE(false)
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
  EXPECT_TRUE(
      succeeded(applyPatternsGreedily(*module, std::move(patterns), config)));
  EXPECT_GT(numChanges, 0);
}

INSTANTIATE_TEST_SUITE_P(Rewrites, PatternTest, testing::ValuesIn(kCalls));

TEST_F(PatternTest, ThePassesHaveFactories) {
  PassManager passes(&context);
  passes.addNestedPass<func::FuncOp>(
      createReshapePropagatePass({/*allowGeneric=*/true}));
  size_t before = countInterior();
  EXPECT_TRUE(succeeded(passes.run(*module)));
  EXPECT_LT(countInterior(), before);
}

TEST_F(PatternTest, AScheduleCanBeBuilt) {
  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  Type anyOp = transform::AnyOpType::get(&context);
  OwningOpRef<ModuleOp> script = ModuleOp::create(loc);
  builder.setInsertionPointToStart(script->getBody());
  auto schedule = transform::SequenceOp::create(
      builder, loc, TypeRange(), transform::FailurePropagationMode::Propagate,
      anyOp, [&](OpBuilder &inside, Location, Value root) {
        PropagateOp::create(inside, loc, anyOp, root, /*barriers=*/Value());
        transform::YieldOp::create(inside, loc);
      });
  size_t before = countInterior();
  EXPECT_TRUE(succeeded(transform::applyTransforms(*module, schedule)));
  EXPECT_LT(countInterior(), before);
}

TEST_F(PatternTest, ExplanationsAreData) {
  Operation *root = *module;
  SmallVector<Explanation, 0> explanations = explain(root, /*barriers=*/root);
  ASSERT_EQ(explanations.size(), countInterior());
  EXPECT_EQ(explanations.front().cause, "it is a barrier");
}

TEST_F(PatternTest, AFlawedRuleGetsAMessage) {
  Operation *op = nullptr;
  module->walk([&](arith::NegFOp negation) { op = negation; });
  EXPECT_EQ(findFlaw(getElementwiseRule(op, 2), op), "");
  EXPECT_EQ(findFlaw(getElementwiseRule(op, 3), op),
            "port 0 lists 3 dims, but its type has 2");
  Rule rule = getElementwiseRule(op, 2);
  rule.ports.back().dims.back() = 2;
  EXPECT_EQ(findFlaw(rule, op), "port 1 names loop 2, but there are 2 loops");
}
