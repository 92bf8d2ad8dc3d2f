//===- Computation.cpp - A kernel, apart from its op ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Computation.h"

#include "Algebra/Maps.h"
#include "Tiling/TileChoice.h"
#include "Tiling/Tileable.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::reshape;

/// The vector instructions of a function such as `exp`, roughly.
static constexpr int64_t kOpsPerFunction = 16;

/// How far `subscript` moves with one step of `loop`. That is `kScattered` or
/// more where it moves back, or not the same for all steps.
static int64_t getSlope(AffineExpr subscript, unsigned loop) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(subscript);
  if (!binary || !subscript.isFunctionOfDim(loop))
    return isLoop(subscript, loop);
  int64_t left = getSlope(binary.getLHS(), loop);
  if (binary.getKind() == AffineExprKind::Add)
    return left + getSlope(binary.getRHS(), loop);
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  bool isScaled = binary.getKind() == AffineExprKind::Mul && factor &&
                  factor.getValue() > 0;
  return left * (isScaled ? std::min(factor.getValue(), kAssumedExtent)
                          : KernelShape::kScattered);
}

std::optional<int64_t> Stream::getStepInRow(unsigned loop) const {
  if (panelLoop)
    return loop == panelLoop ? std::optional(1) : std::nullopt;
  ArrayRef<AffineExpr> subscripts = map.getResults();
  if (subscripts.empty() ||
      llvm::any_of(
          subscripts.drop_back(),
          [&](AffineExpr outer) { return outer.isFunctionOfDim(loop); }) ||
      isInStridedSlice(tensor, /*alongRowsOnly=*/true))
    return std::nullopt;
  return getSlope(subscripts.back(), loop);
}

static int64_t getBytes(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIntOrFloat()
             ? llvm::divideCeil(element.getIntOrFloatBitWidth(), 8)
             : sizeof(int64_t);
}

static KernelShape::Operand describeStream(const Stream &stream) {
  KernelShape::Operand operand;
  operand.elementBytes = getBytes(stream.tensor.getType());
  operand.strides.resize(stream.map.getNumDims());
  if (stream.map.getNumResults() == 0)
    return operand;
  Value buffer = stream.tensor;
  if (auto slice = buffer.getDefiningOp<tensor::ExtractSliceOp>();
      slice && slice.getDroppedDims().none())
    buffer = slice.getSource();
  constexpr int64_t farApart = int64_t(1) << 32;
  int64_t pitch = 1;
  for (auto [subscript, size] : llvm::reverse(
           llvm::zip_equal(stream.map.getResults(),
                           cast<ShapedType>(buffer.getType()).getShape()))) {
    for (auto [loop, stride] : llvm::enumerate(operand.strides))
      stride += pitch * getSlope(subscript, loop);
    pitch = std::min<double>(
        double(pitch) * (ShapedType::isDynamic(size) ? kAssumedExtent : size),
        farApart);
  }
  for (auto [loop, stride] : llvm::enumerate(operand.strides))
    if (stride != 0)
      stride = stream.getStepInRow(loop).value_or(
          std::max(stride, KernelShape::kScattered));
  return operand;
}

KernelShape Computation::getShape() const {
  KernelShape shape{extents, isReduction,
                    llvm::map_to_vector<2>(inputs, describeStream),
                    llvm::map_to_vector<2>(results, describeStream)};
  shape.sumOrder = sumOrder;
  shape.elementBytes = 1;
  for (const KernelShape::Operand &operand :
       llvm::concat<KernelShape::Operand>(shape.inputs, shape.results))
    shape.elementBytes = std::max(shape.elementBytes, operand.elementBytes);
  if (!body)
    return shape;
  for (Operation &op : body->without_terminator()) {
    if (op.getNumOperands() != 0)
      shape.numOps += isa<math::MathDialect>(op.getDialect()) &&
                              !isa<math::AbsFOp, math::FmaOp>(op)
                          ? kOpsPerFunction
                          : 1;
    if (Type type = op.getResult(0).getType(); !type.isIndex())
      shape.elementBytes = std::max(shape.elementBytes, getBytes(type));
  }
  return shape;
}

/// The op that alone joins each term to the old value of result `number`.
static Operation *findCombiner(linalg::LinalgOp op, unsigned number) {
  Value old = op.getRegionOutputArgs()[number];
  Operation *combiner =
      op.getBlock()->getTerminator()->getOperand(number).getDefiningOp();
  return combiner && combiner->hasOneUse() && old.hasOneUse() &&
                 *old.user_begin() == combiner
             ? combiner
             : nullptr;
}

static SumOrder getSumOrder(Operation *combiner, bool isFast) {
  Type type = combiner->getResult(0).getType();
  // For these, any order gives the same bits.
  if (isFast || isa<IntegerType>(type) ||
      isa<arith::MaximumFOp, arith::MinimumFOp>(combiner))
    return SumOrder::Any;
  // LLVM need not round a smaller float after each term.
  return isa<arith::AddFOp, arith::MulFOp>(combiner) &&
                 (type.isF32() || type.isF64())
             ? SumOrder::TermsAhead
             : SumOrder::Fixed;
}

Computation reshape::getComputation(linalg::LinalgOp op, bool isFast) {
  Computation work{op.getLoc(), op.getBlock()};
  for (auto [operand, map] :
       llvm::zip_equal(op->getOpOperands(), op.getIndexingMapsArray()))
    (op.isDpsInput(&operand) ? work.inputs : work.results)
        .emplace_back(operand.get(), map);
  work.starts.resize(work.results.size());
  for (utils::IteratorType type : op.getIteratorTypesArray())
    work.isReduction.push_back(type == utils::IteratorType::reduction);
  llvm::append_range(work.extents, op.getStaticLoopRanges());

  work.sumOrder = SumOrder::Any;
  for (unsigned number : llvm::seq(work.results.size())) {
    Operation *combiner = findCombiner(op, number);
    auto kind = linalg::getCombinerOpKind(combiner);
    std::optional<TypedAttr> neutral =
        kind ? arith::getNeutralElement(combiner) : std::nullopt;
    work.sumOrder =
        std::min(work.sumOrder,
                 neutral ? getSumOrder(combiner, isFast) : SumOrder::Fixed);
    if (work.sumOrder == SumOrder::Fixed)
      break;
    if (isa<arith::AddFOp>(combiner))
      neutral = FloatAttr::get(neutral->getType(), -0.0);
    work.combiners.emplace_back(*kind, *neutral);
  }
  return work;
}
