//===- ForeignOpTest.cpp - The size relations of a third party's op -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Interfaces/RegroupOpInterface.h"
#include "mlir-reshape/Registration.h"
#include "mlir-reshape/Transforms/Rewrites.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::reshape;

static constexpr StringLiteral kCollapseAndTwice = R"mlir(
func.func @f(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %flat = tensor.collapse_shape %x [[0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
  %0 = "foreign.twice"(%flat) : (tensor<?x6xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
})mlir";

namespace {
/// Puts a tensor after itself. Its attribute `dim` says which dim that doubles.
struct TwiceOp : Op<TwiceOp, OpTrait::OneOperand, OpTrait::OneResult,
                    RegroupOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TwiceOp)
  using Op::Op;
  static StringRef getOperationName() { return "foreign.twice"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  FailureOr<Rule> getRule() {
    Rule rule = getElementwiseRule(
        *this, cast<ShapedType>(getOperand().getType()).getRank());
    rule.unitDims = UnitDimPolicy::DropOnly;
    rule.loops.front().kind = LoopKind::Frozen;
    rule.loops.front().reason = "it is doubled";
    if (auto doubled = (*this)->getAttrOfType<IntegerAttr>("dim")) {
      unsigned dim = doubled.getInt();
      rule.sizes.push_back({{1, dim}, {{0, dim}}, {}, 2});
    }
    return rule;
  }

  Operation *rebuild(RewriterBase &, const Regrouping &, SizeProvider &) {
    return *this;
  }
};

struct ForeignDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ForeignDialect)
  static StringRef getDialectNamespace() { return "foreign"; }
  explicit ForeignDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ForeignDialect>()) {
    addOperations<TwiceOp>();
  }
};

class ForeignOpTest : public testing::Test {
protected:
  ForeignOpTest() {
    DialectRegistry registry;
    registry.insert<ForeignDialect, func::FuncDialect, linalg::LinalgDialect>();
    registerExtensions(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    module = parseSourceString<ModuleOp>(kCollapseAndTwice, &context);
    module->walk([&](TwiceOp op) { twice = op; });
  }

  /// Moves the collapse below the op. Returns the refusal, if there is one.
  std::string fuse() {
    return toString(
        fuseByExpansion(rewriter, twice->getOperand(0).getDefiningOp())
            .takeError());
  }

  MLIRContext context;
  IRRewriter rewriter{&context};
  OwningOpRef<ModuleOp> module;
  Operation *twice = nullptr;
};
} // namespace

TEST_F(ForeignOpTest, ARelationSizesADynamicResult) {
  twice->setAttr("dim", rewriter.getIndexAttr(0));
  ASSERT_EQ(fuse(), "");
  EXPECT_EQ(twice->getResult(0).getType(),
            RankedTensorType::get({ShapedType::kDynamic, 2, 3},
                                  rewriter.getF32Type()));
  EXPECT_TRUE(succeeded(verify(*module)));
}

TEST_F(ForeignOpTest, WithoutOneTheOpIsLeftAlone) {
  std::string refusal = fuse();
  EXPECT_TRUE(StringRef(refusal).contains("is not known before it runs"))
      << refusal;
}

TEST_F(ForeignOpTest, AFlawedRelationIsTheCause) {
  twice->setAttr("dim", rewriter.getIndexAttr(2));
  std::string refusal = fuse();
  EXPECT_TRUE(StringRef(refusal).contains("size 0 names a port or dim"))
      << refusal;
}

TEST_F(ForeignOpTest, ARelationAddsOnlyWhatComesBeforeTheOp) {
  auto getFlaw = [&](const SizeRelation &relation) {
    Rule rule = getElementwiseRule(twice, 2);
    rule.sizes = {relation};
    return findFlaw(rule, twice);
  };
  EXPECT_EQ(getFlaw({{1, 0}, {{0, 1}}, {rewriter.getIndexAttr(1)}}), "");
  EXPECT_EQ(getFlaw({{1, 0}, {{1, 1}}, {}}), "size 0 adds a dim of a result");
  EXPECT_EQ(
      getFlaw({{1, 0}, {}, {twice->getOperand(0)}}),
      "size 0 adds what is neither an integer attribute nor an index operand");
  EXPECT_EQ(getFlaw({{1, 0}, {{0, 0}}, {}, 0}), "size 0 has a scale below 1");
}
