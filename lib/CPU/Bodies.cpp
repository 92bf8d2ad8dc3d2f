//===- Bodies.cpp - Rewrite the scalar ops of a kernel --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Bodies.h"

#include "Analysis/InPlace.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::reshape;

static linalg::GenericOp createGeneric(RewriterBase &rewriter, Operation *op) {
  Location loc = op->getLoc();
  int64_t rank = cast<ShapedType>(op->getResult(0).getType()).getRank();
  Value model = *llvm::find_if(op->getOperands(), [](Value operand) {
    return isa<TensorType>(operand.getType());
  });
  InPlaceFinder inPlace;
  SmallVector<Value> inits;
  for (Value result : op->getResults()) {
    auto type = cast<RankedTensorType>(result.getType());
    SmallVector<Value> sizes;
    for (int64_t dim : llvm::seq(rank))
      if (type.isDynamicDim(dim))
        sizes.push_back(tensor::DimOp::create(rewriter, loc, model, dim));
    Value destination = inPlace.getDestination(result);
    inits.push_back(destination
                        ? destination
                        : tensor::EmptyOp::create(rewriter, loc, type, sizes));
  }
  SmallVector<AffineMap> maps;
  for (Value operand :
       llvm::concat<Value>(llvm::to_vector(op->getOperands()), inits))
    maps.push_back(isa<TensorType>(operand.getType())
                       ? rewriter.getMultiDimIdentityMap(rank)
                       : AffineMap::get(rank, 0, op->getContext()));
  return linalg::GenericOp::create(
      rewriter, loc, op->getResultTypes(), op->getOperands(), inits, maps,
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [&](OpBuilder &body, Location, ValueRange elements) {
        Operation *scalar = op->clone();
        scalar->setDiscardableAttrs(body.getDictionaryAttr({}));
        scalar->setOperands(elements.take_front(op->getNumOperands()));
        for (Value result : scalar->getResults())
          result.setType(getElementTypeOrSelf(result));
        linalg::YieldOp::create(body, loc, body.insert(scalar)->getResults());
      });
}

linalg::LinalgOp reshape::exposeBody(RewriterBase &rewriter, Operation *op) {
  if (isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op))
    return cast<linalg::LinalgOp>(op);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  linalg::GenericOp generic;
  if (auto named = dyn_cast<linalg::LinalgOp>(op)) {
    generic = linalg::GenericOp::create(
        rewriter, op->getLoc(), op->getResultTypes(), named.getDpsInputs(),
        named.getDpsInits(), named.getIndexingMapsArray(),
        named.getIteratorTypesArray());
    rewriter.cloneRegionBefore(op->getRegion(0), generic.getRegion(),
                               generic.getRegion().end());
  } else {
    generic = createGeneric(rewriter, op);
  }
  if (!hasDormantAttr(op))
    rewriter.modifyOpInPlace(generic, [&] { inheritAttributes(op, generic); });
  rewriter.replaceOp(op, generic);
  return generic;
}

bool reshape::isApproximated(Operation *op) {
  if (!isa<math::ExpOp, math::ExpM1Op, math::LogOp, math::Log1pOp, math::TanhOp,
           math::ErfOp>(op))
    return false;
  Type element = getElementTypeOrSelf(op->getResult(0));
  return element.isF32() || element.isF16() || element.isBF16();
}

/// MLIR's polynomial takes a denormal for the least normal number. So those get
/// `log(x * 2^24) - log(2^24)`. Gives that difference.
static Value scaleDenormals(math::LogOp log) {
  ImplicitLocOpBuilder b(log.getLoc(), log);
  auto constant = [&](float value) -> Value {
    return arith::ConstantOp::create(b, b.getLoc(), b.getF32FloatAttr(value));
  };
  Value isTiny = arith::CmpFOp::create(b, b.getLoc(), arith::CmpFPredicate::OLT,
                                       log.getOperand(), constant(0x1p-126F));
  auto ifTiny = [&](float value, float otherwise) -> Value {
    return arith::SelectOp::create(b, b.getLoc(), isTiny, constant(value),
                                   constant(otherwise));
  };
  log->setOperand(0, arith::MulFOp::create(b, b.getLoc(), log.getOperand(),
                                           ifTiny(0x1p24F, 1)));
  b.setInsertionPointAfter(log);
  return arith::SubFOp::create(b, b.getLoc(), log,
                               ifTiny(24 * llvm::numbers::ln2f, 0));
}

/// MLIR's patterns, without the folds of its drivers.
static void approximate(RewriterBase &rewriter, Block &body) {
  auto findFunction = [&] {
    auto found = llvm::find_if(body, [](Operation &op) {
      return isApproximated(&op) && isa<FloatType>(op.getResult(0).getType()) &&
             !isRetired(&op);
    });
    return found == body.end() ? nullptr : &*found;
  };
  if (!findFunction())
    return;
  RewritePatternSet patterns(rewriter.getContext());
  auto takesAll = [](StringRef) { return true; };
  populateMathF32ExpansionPatterns(patterns, takesAll);
  populateMathPolynomialApproximationPatterns(patterns, takesAll);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();

  // The patterns erase what they replace, and only `rewriter` may erase an op
  // that a handle could hold. So they get a copy.
  PatternRewriter copies(rewriter.getContext());
  while (Operation *op = findFunction()) {
    copies.setInsertionPoint(op);
    Operation *copy = copies.clone(*op);
    Value result = copy->getResult(0);
    if (isa<math::LogOp>(copy) && result.getType().isF32())
      result = scaleDenormals(cast<math::LogOp>(copy));
    rewriter.replaceAllUsesWith(op->getResult(0), result);
    rewriter.eraseOp(op);
    copies.setInsertionPoint(copy);
    [[maybe_unused]] LogicalResult applied =
        applicator.matchAndRewrite(copy, copies);
    assert(succeeded(applied) &&
           "MLIR approximates these on f32, and widens the rest");
  }
}

void reshape::relaxBody(RewriterBase &rewriter, Block &body,
                        const CPUTarget &target) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto sum : llvm::make_early_inc_range(body.getOps<arith::AddFOp>())) {
    if (!target.hasFMA || !(sum.getType().isF32() || sum.getType().isF64()))
      continue;
    for (unsigned side : {1, 0}) {
      auto product = sum->getOperand(side).getDefiningOp<arith::MulFOp>();
      if (!product || !product->hasOneUse() || product->getBlock() != &body)
        continue;
      rewriter.setInsertionPoint(sum);
      Value fused =
          math::FmaOp::create(rewriter, sum.getLoc(), product.getLhs(),
                              product.getRhs(), sum->getOperand(1 - side));
      rewriter.replaceAllOpUsesWith(sum, ValueRange(fused));
      rewriter.eraseOp(sum);
      rewriter.eraseOp(product);
      break;
    }
  }
  approximate(rewriter, body);
}
