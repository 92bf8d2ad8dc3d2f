//===- IndexArithmetic.cpp - Cancel divisions of indices ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// With loops t, h and d of extents 256, 4 and 16:
//
//   %i = affine.apply (64 * t + 16 * h + d)      =>   %row = t
//   %row, %column = delinearize %i into (64)          %column = 16 * h + d
//
// since 64 divides the first term, and the others stay below 64.

#include "Apply/IndexArithmetic.h"

#include "Models/Indices.h"
#include "Models/OpKinds.h"
#include "Sizes/Magnitude.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;
using affine::AffineApplyOp;
using affine::AffineDelinearizeIndexOp;
using affine::AffineLinearizeIndexOp;

namespace {
/// Writes an index as an expression of the values that it is computed from.
class IndexTracer {
public:
  explicit IndexTracer(MLIRContext *context) : context(context) {}

  AffineExpr trace(Value index);
  AffineExpr simplify(AffineExpr expression) const {
    return simplifyAffineExpr(expression, leaves.size(), /*numSymbols=*/0);
  }

  SetVector<Value> leaves;
  bool hasMetDivision = false;

private:
  AffineExpr traceDigit(AffineDelinearizeIndexOp op, unsigned number);
  AffineExpr divide(AffineExpr dividend, int64_t divisor);

  MLIRContext *context;
  size_t stepsLeft = kMaxLocalChain;
};
} // namespace

/// The last value of `index`, if it counts through a static loop.
static std::optional<int64_t> getLastValue(Value index) {
  int64_t extent = ShapedType::kDynamic;
  if (auto loop = index.getDefiningOp<linalg::IndexOp>())
    extent = cast<linalg::LinalgOp>(loop->getParentOp())
                 .getStaticLoopRanges()[loop.getDim()];
  else if (auto generate = dyn_cast<tensor::GenerateOp>(getOwner(index)))
    extent = generate.getType().getDimSize(
        cast<BlockArgument>(index).getArgNumber());
  return extent > 0 ? std::optional(extent - 1) : std::nullopt;
}

AffineExpr IndexTracer::divide(AffineExpr dividend, int64_t divisor) {
  AffineExpr quotient = getAffineConstantExpr(0, context), rest = quotient;
  for (SmallVector<AffineExpr> terms = {simplify(dividend)}; !terms.empty();) {
    AffineExpr term = terms.pop_back_val();
    if (auto sum = dyn_cast<AffineBinaryOpExpr>(term);
        sum && sum.getKind() == AffineExprKind::Add)
      terms.append({sum.getLHS(), sum.getRHS()});
    else if (term.isMultipleOf(divisor))
      quotient = quotient + term.floorDiv(divisor);
    else
      rest = rest + term;
  }
  auto lasts = llvm::map_to_vector(leaves, getLastValue);
  auto firsts = llvm::map_to_vector(lasts, [](std::optional<int64_t> last) {
    return last ? std::optional<int64_t>(0) : std::nullopt;
  });
  auto bound = [&](bool isUpper) {
    return getBoundForAffineExpr(rest, leaves.size(), 0, firsts, lasts,
                                 isUpper);
  };
  return bound(false).value_or(-1) >= 0 &&
                 bound(true).value_or(divisor) < divisor
             ? quotient
             : dividend.floorDiv(divisor);
}

/// A digit is a difference of quotients, so that neighbors cancel in a sum.
AffineExpr IndexTracer::traceDigit(AffineDelinearizeIndexOp op,
                                   unsigned number) {
  hasMetDivision = true;
  ArrayRef<int64_t> basis =
      op.getStaticBasis().take_back(op.getNumResults() - 1);
  int64_t weight = 1;
  for (int64_t size : basis.drop_front(number))
    weight *= size;
  AffineExpr whole = trace(op.getLinearIndex());
  if (number == 0)
    return divide(whole, weight);
  int64_t size = basis[number - 1];
  return divide(whole, weight) - divide(whole, weight * size) * size;
}

static Magnitude getMagnitude(Value index, size_t &stepsLeft) {
  if (std::optional<int64_t> constant = getConstantInteger(index))
    return Magnitude::ofConstant(*constant);
  Operation *op = index.getDefiningOp();
  if (op ? isa<AffineDelinearizeIndexOp, AffineLinearizeIndexOp>(op)
         : isa<tensor::GenerateOp>(getOwner(index)))
    return Magnitude::ofSize();
  if (stepsLeft == 0)
    return {};
  --stepsLeft;
  auto ofOperand = [&](Value operand) {
    return getMagnitude(operand, stepsLeft);
  };
  // A map over positions in tensors gives another one.
  if (isa_and_present<AffineApplyOp>(op) &&
      llvm::all_of(op->getOperands(),
                   [&](Value operand) { return ofOperand(operand).fits(); }))
    return Magnitude::ofSize();
  return inferMagnitude(index, ofOperand);
}

/// A sum or product that wraps is not the number that its expression says.
static bool cannotWrap(Value index) {
  size_t stepsLeft = kMaxLocalChain;
  return index.getDefiningOp<arith::ArithIntegerOverflowFlagsInterface>()
             .hasNoSignedWrap() ||
         getMagnitude(index, stepsLeft).fits();
}

AffineExpr IndexTracer::trace(Value index) {
  if (std::optional<int64_t> constant = getConstantInteger(index);
      constant && llvm::isInt<32>(*constant))
    return getAffineConstantExpr(*constant, context);
  Operation *op = stepsLeft ? index.getDefiningOp() : nullptr;
  stepsLeft -= op != nullptr;
  auto traceOperands = [&] {
    return llvm::map_to_vector(op->getOperands(),
                               [&](Value operand) { return trace(operand); });
  };
  if (auto apply = dyn_cast_if_present<AffineApplyOp>(op);
      apply && apply.getMap().getResult(0).isPureAffine()) {
    SmallVector<AffineExpr> operands = traceOperands();
    unsigned numDims = apply.getMap().getNumDims();
    return apply.getMap().getResult(0).replaceDimsAndSymbols(
        ArrayRef(operands).take_front(numDims),
        ArrayRef(operands).drop_front(numDims));
  }
  if (auto digits = dyn_cast_if_present<AffineDelinearizeIndexOp>(op);
      digits && digits.getDynamicBasis().empty())
    return traceDigit(digits, cast<OpResult>(index).getResultNumber());
  if (isa_and_present<arith::AddIOp, arith::MulIOp>(op) && cannotWrap(index)) {
    SmallVector<AffineExpr> operands = traceOperands();
    if (isa<arith::AddIOp>(op))
      return operands[0] + operands[1];
    if (llvm::any_of(operands, llvm::IsaPred<AffineConstantExpr>))
      return operands[0] * operands[1];
  }
  leaves.insert(index);
  return getAffineDimExpr(llvm::find(leaves, index) - leaves.begin(), context);
}

/// `index` computed with no division, if it has one and needs none.
static Value rebuildWithoutDivision(OpBuilder &builder, Value index) {
  IndexTracer tracer(builder.getContext());
  AffineExpr traced = tracer.trace(index);
  if (!tracer.hasMetDivision)
    return nullptr;
  AffineExpr sum = tracer.simplify(traced);
  if (sum.walk([](AffineExpr part) {
           return WalkResult(
               success(part.getKind() != AffineExprKind::Mod &&
                       part.getKind() != AffineExprKind::FloorDiv));
         })
          .wasInterrupted())
    return nullptr;
  if (auto leaf = dyn_cast<AffineDimExpr>(sum))
    return tracer.leaves[leaf.getPosition()];
  SmallVector<Value> used;
  for (auto [position, leaf] : llvm::enumerate(tracer.leaves))
    if (sum.isFunctionOfDim(position))
      used.push_back(leaf);
  return AffineApplyOp::create(
      builder, index.getLoc(),
      compressUnusedDims(AffineMap::get(tracer.leaves.size(), 0, sum)), used);
}

/// Whether the two ops count in the same inner sizes. A divisor has been raised
/// to one, which makes no difference where there is an element to look up.
static bool haveOneBasis(AffineLinearizeIndexOp join,
                         AffineDelinearizeIndexOp split) {
  return llvm::equal(
      join.getEffectiveBasis(), split.getEffectiveBasis(),
      [](OpFoldResult size, OpFoldResult divisor) {
        auto value = dyn_cast<Value>(divisor);
        auto raised = value ? value.getDefiningOp<arith::MaxSIOp>() : nullptr;
        return size == divisor ||
               (raised && size == OpFoldResult(raised.getLhs()) &&
                getConstantInteger(raised.getRhs()) == 1);
      });
}

/// What `index` was before it was joined and split again, or the reverse, with
/// dynamic sizes.
static Value findUnconverted(OpResult index) {
  if (auto split = dyn_cast<AffineDelinearizeIndexOp>(index.getOwner())) {
    auto join = split.getLinearIndex().getDefiningOp<AffineLinearizeIndexOp>();
    return join && join.getDisjoint() && haveOneBasis(join, split)
               ? join.getMultiIndex()[index.getResultNumber()]
               : Value();
  }
  auto join = dyn_cast<AffineLinearizeIndexOp>(index.getOwner());
  auto split = join ? join.getMultiIndex()
                          .front()
                          .getDefiningOp<AffineDelinearizeIndexOp>()
                    : nullptr;
  return split && llvm::equal(join.getMultiIndex(), split.getResults()) &&
                 haveOneBasis(join, split)
             ? Value(split.getLinearIndex())
             : Value();
}

void reshape::cancelDivisions(RewriterBase &rewriter, Edits &edits,
                              function_ref<bool(Operation *)> isBarrier) {
  SetVector<Operation *> ops(llvm::from_range, edits.getNewIndexOps());
  for (size_t next = 0; next < ops.size(); ++next) {
    Operation *op = ops[next];
    if (isBarrier(op))
      continue;
    ops.insert_range(llvm::make_filter_range(op->getUsers(), convertsIndices));
    rewriter.setInsertionPoint(op);
    for (OpResult index : op->getResults()) {
      if (index.use_empty())
        continue;
      Value simpler = findUnconverted(index);
      if (!simpler && !isa<AffineLinearizeIndexOp>(op))
        simpler = rebuildWithoutDivision(rewriter, index);
      if (!simpler)
        continue;
      rewriter.replaceAllUsesWith(index, simpler);
      edits.mayBecomeDead(op);
    }
  }
  // MLIR's canonicalizer may crash when it cancels a part of such a pair.
  for (Operation *op : ops) {
    auto split = dyn_cast<AffineDelinearizeIndexOp>(op);
    if (!split || split->use_empty())
      continue;
    auto join = split.getLinearIndex().getDefiningOp<AffineLinearizeIndexOp>();
    if (join && !join.hasOuterBound() && !isBarrier(join))
      rewriter.modifyOpInPlace(join, [&] { join.setDisjoint(false); });
  }
}
