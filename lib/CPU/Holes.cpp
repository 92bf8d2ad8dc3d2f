//===- Holes.cpp - Skip the zeros in a dilated operand --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A transposed convolution, like the gradient of a strided one, reads an input
// that was spread over zeros. With a stride of 2 and a window of 3:
//
//   input    x0  0 x1  0 x2        y[a] += input[a + b] * w[b]
//
// the even `a` need only b = 0 and 2, and the odd ones only b = 1. Each of
// these phases becomes an op on strided slices. A zero times infinity is NaN,
// so the whole op stays for weights that are not finite.

#include "Algebra/Maps.h"
#include "Analysis/Splats.h"
#include "CPU/CPU.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::reshape;

/// Each phase has code of its own.
static constexpr int64_t kMaxPhases = 16;

namespace {
/// A dim of an input with an element at each `stride` from `offset`. Its
/// subscript is the reduction `window`, plus the parallel `position` if any.
struct Dilation {
  int64_t offset, stride;
  unsigned window;
  std::optional<unsigned> position;
};

/// The steps of one loop that a phase takes.
struct Steps {
  int64_t first, stride, count;
};
} // namespace

static bool repeatsZero(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  OpFoldResult element = op ? getRepeatedElement(op) : nullptr;
  Attribute constant = dyn_cast_if_present<Attribute>(element);
  if (auto value = dyn_cast_if_present<Value>(element))
    matchPattern(value, m_Constant(&constant));
  return constant && matchPattern(constant, m_PosZeroFloat());
}

static bool sumsProducts(linalg::LinalgOp op) {
  auto isMultiplyAdd = [](Operation *multiply, Operation *add) {
    return isa<arith::MulFOp>(multiply) && isa<arith::AddFOp>(add);
  };
  return op.getNumDpsInputs() == 2 && op->getNumResults() == 1 &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>) &&
         isa<Float32Type, Float64Type>(
             getElementTypeOrSelf(op->getResult(0))) &&
         llvm::hasNItems(op.getBlock()->without_terminator(), 2) &&
         linalg::detail::isContractionBody(*op.getBlock(), isMultiplyAdd);
}

static SmallVector<Dilation> findDilations(linalg::LinalgOp op,
                                           OpOperand &input) {
  auto spread = input.get().getDefiningOp<tensor::InsertSliceOp>();
  if (!spread || !repeatsZero(spread.getDest()) ||
      !isUniformSource(spread.getDest().getDefiningOp()))
    return {};
  SmallVector<utils::IteratorType> types = op.getIteratorTypesArray();
  llvm::SmallBitVector isTaken(types.size());
  auto getFreeLoop = [&](AffineExpr term,
                         utils::IteratorType type) -> std::optional<unsigned> {
    auto dim = dyn_cast<AffineDimExpr>(term);
    if (!dim || types[dim.getPosition()] != type || isTaken[dim.getPosition()])
      return std::nullopt;
    return dim.getPosition();
  };

  SmallVector<Dilation> dilations;
  int64_t numPhases = 1;
  for (auto [subscript, offset, stride] :
       llvm::zip_equal(op.getMatchingIndexingMap(&input).getResults(),
                       spread.getStaticOffsets(), spread.getStaticStrides())) {
    if (stride < 2 || stride > kMaxPhases || ShapedType::isDynamic(offset))
      continue;
    std::optional<unsigned> position,
        window = getFreeLoop(subscript, utils::IteratorType::reduction);
    if (subscript.getKind() == AffineExprKind::Add) {
      auto sum = cast<AffineBinaryOpExpr>(subscript);
      AffineExpr first = sum.getLHS(), second = sum.getRHS();
      if (!getFreeLoop(first, utils::IteratorType::parallel))
        std::swap(first, second);
      position = getFreeLoop(first, utils::IteratorType::parallel);
      if (position && numPhases * stride <= kMaxPhases)
        window = getFreeLoop(second, utils::IteratorType::reduction);
    }
    if (!window)
      continue;
    isTaken.set(*window);
    if (position) {
      isTaken.set(*position);
      numPhases *= stride;
    }
    dilations.push_back({offset, stride, *window, position});
  }
  return dilations;
}

/// Adds to `result` what `op` computes in these steps of its loops.
static Value createPhase(OpBuilder &builder, linalg::LinalgOp op,
                         ArrayRef<Steps> loops, Value result,
                         SmallVectorImpl<Operation *> &kernels) {
  Location loc = op.getLoc();
  SmallVector<AffineExpr> scaled;
  for (auto [loop, steps] : llvm::enumerate(loops))
    scaled.push_back(builder.getAffineDimExpr(loop) * steps.stride +
                     steps.first);

  SmallVector<Value> operands = op.getDpsInputs();
  operands.push_back(result);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [operand, map] : llvm::zip_equal(operands, maps)) {
    SmallVector<AffineExpr> subscripts;
    SmallVector<OpFoldResult> offsets, sizes, strides;
    for (auto [subscript, size] :
         llvm::zip_equal(map.getResults(),
                         cast<ShapedType>(operand.getType()).getShape())) {
      // A plain subscript gives its loop's extent, and so needs the slice.
      auto dim = dyn_cast<AffineDimExpr>(subscript);
      Steps steps = dim ? loops[dim.getPosition()] : Steps{0, 1, size};
      subscripts.push_back(dim ? dim : subscript.replaceDims(scaled));
      offsets.push_back(builder.getIndexAttr(steps.first));
      sizes.push_back(builder.getIndexAttr(steps.count));
      strides.push_back(
          builder.getIndexAttr(steps.count > 1 ? steps.stride : 1));
    }
    map = AffineMap::get(loops.size(), 0, subscripts, builder.getContext());
    operand = tensor::ExtractSliceOp::create(builder, loc, operand, offsets,
                                             sizes, strides);
  }

  auto slice = operands.pop_back_val().getDefiningOp<tensor::ExtractSliceOp>();
  auto phase = linalg::GenericOp::create(builder, loc, slice.getType(),
                                         operands, slice.getResult(), maps,
                                         op.getIteratorTypesArray());
  IRMapping values;
  op->getRegion(0).cloneInto(&phase.getRegion(), values);
  kernels.push_back(phase);
  return tensor::InsertSliceOp::create(
      builder, loc, phase.getResult(0), result, slice.getMixedOffsets(),
      slice.getMixedSizes(), slice.getMixedStrides());
}

static Value createPhases(OpBuilder &builder, linalg::LinalgOp op,
                          ArrayRef<Dilation> dilations,
                          SmallVectorImpl<Operation *> &kernels) {
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  auto counts = llvm::map_to_vector(dilations, [](const Dilation &dilation) {
    return dilation.position ? dilation.stride : 1;
  });
  Value result = op.getDpsInits().front();
  for (int64_t number : llvm::seq(computeProduct(counts))) {
    auto loops = llvm::map_to_vector(
        extents, [](int64_t extent) { return Steps{0, 1, extent}; });
    auto thinOut = [&](unsigned loop, int64_t first, int64_t stride) {
      loops[loop] = {first, stride,
                     llvm::divideCeilSigned(extents[loop] - first, stride)};
    };
    for (auto [dilation, phase] : llvm::zip_equal(
             dilations, delinearize(number, computeStrides(counts)))) {
      thinOut(dilation.window,
              llvm::mod(dilation.offset - phase, dilation.stride),
              dilation.stride);
      if (dilation.position)
        thinOut(*dilation.position, phase, dilation.stride);
    }
    if (llvm::all_of(loops, [](Steps steps) { return steps.count > 0; }))
      result = createPhase(builder, op, loops, result, kernels);
  }
  return result;
}

static Value createIsFinite(OpBuilder &builder, Location loc, Value tensor,
                            SmallVectorImpl<Operation *> &kernels) {
  auto type = cast<RankedTensorType>(tensor.getType());
  Value zero = arith::ConstantOp::create(
      builder, loc, builder.getZeroAttr(type.clone(ArrayRef<int64_t>())));
  auto largest = linalg::ReduceOp::create(
      builder, loc, tensor, zero, llvm::to_vector(llvm::seq(type.getRank())),
      [](OpBuilder &body, Location loc, ValueRange arguments) {
        Value size = math::AbsFOp::create(body, loc, arguments.front());
        Value larger =
            arith::MaximumFOp::create(body, loc, size, arguments.back());
        linalg::YieldOp::create(body, loc, larger);
      });
  kernels.push_back(largest);
  auto element = cast<FloatType>(type.getElementType());
  Value infinity = arith::ConstantOp::create(
      builder, loc,
      FloatAttr::get(element, APFloat::getInf(element.getFloatSemantics())));
  return arith::CmpFOp::create(builder, loc, arith::CmpFPredicate::OLT,
                               tensor::ExtractOp::create(builder, loc,
                                                         largest.getResult(0),
                                                         ValueRange()),
                               infinity);
}

SmallVector<Operation *> reshape::skipHoles(RewriterBase &rewriter,
                                            linalg::LinalgOp op, bool isFast) {
  // A sum that starts at -0 would show that a term of +0 is missing.
  if (!sumsProducts(op) || op.hasDynamicShape() ||
      !(isFast || repeatsZero(op.getDpsInits().front())))
    return {op};
  Value weights = op->getOperand(1);
  SmallVector<Dilation> dilations = findDilations(op, op->getOpOperand(0));
  if (dilations.empty()) {
    weights = op->getOperand(0);
    dilations = findDilations(op, op->getOpOperand(1));
  }
  if (dilations.empty())
    return {op};

  Location loc = op.getLoc();
  SmallVector<Operation *> kernels;
  rewriter.setInsertionPoint(op);
  Value isSafe = createIsFinite(rewriter, loc, weights, kernels);
  auto branch = scf::IfOp::create(rewriter, loc, op->getResultTypes(), isSafe,
                                  /*withElseRegion=*/true);
  rewriter.replaceAllUsesWith(op->getResults(), branch.getResults());
  rewriter.setInsertionPointToStart(branch.thenBlock());
  scf::YieldOp::create(rewriter, loc,
                       createPhases(rewriter, op, dilations, kernels));
  rewriter.setInsertionPointToStart(branch.elseBlock());
  rewriter.moveOpBefore(op,
                        scf::YieldOp::create(rewriter, loc, op->getResults()));
  kernels.push_back(op);
  return kernels;
}
