//===- RegisterTile.cpp - The body of a kernel, on vectors ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each row is one vector whose width is a power of two, as LLVM takes any other
// apart when a loop carries it. What is the same in all lanes stays a scalar.

#include "CPU/RegisterTile.h"

#include "Algebra/Maps.h"
#include "Support/Compat.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::reshape;

RegisterTile::RegisterTile(OpBuilder &builder, const Computation &work,
                           const KernelPlan &plan, const Spans &spans,
                           int64_t fixedWidth)
    : builder(builder), loc(work.loc), work(work), plan(plan), spans(spans),
      width(fixedWidth ? fixedWidth : plan.lanes),
      count(spans[plan.laneLoop].size) {
  if (plan.rowLoop)
    numRows = *getConstantIntValue(spans[*plan.rowLoop].size);
  if (std::optional<int64_t> known = getConstantIntValue(count);
      known && !fixedWidth)
    width = std::clamp<int64_t>(
        llvm::PowerOf2Ceil(
            std::max(*known, work.isReduction[plan.laneLoop] ? 1 : int64_t(2))),
        1, width);
  mask = getMask(count);
}

Value RegisterTile::getMask(OpFoldResult used) {
  if (getConstantIntValue(used).value_or(0) >= width)
    return nullptr;
  return vector::CreateMaskOp::create(
      builder, loc, VectorType::get(width, builder.getI1Type()),
      getValueOrCreateConstantIndexOp(builder, loc, used));
}

Value RegisterTile::broadcast(Value value) {
  if (isa<VectorType>(value.getType()))
    return value;
  return vector::BroadcastOp::create(
      builder, loc, VectorType::get(width, value.getType()), value);
}

SmallVector<Value> RegisterTile::locate(const Stream &stream, int64_t row,
                                        OpFoldResult lane) {
  // Each loop is a sum of constants and of dims that stand for values.
  SmallVector<OpFoldResult> operands;
  auto getTerm = [&](OpFoldResult term) {
    if (!term || isa<Attribute>(term))
      return builder.getAffineConstantExpr(term ? *getConstantIntValue(term)
                                                : 0);
    operands.push_back(term);
    return builder.getAffineDimExpr(operands.size() - 1);
  };
  SmallVector<AffineExpr> point;
  for (auto [loop, span, origin] : llvm::enumerate(spans, stream.origin)) {
    AffineExpr &index = point.emplace_back(builder.getAffineConstantExpr(0));
    if (usesLoop(stream.map, loop))
      index = getTerm(span.start) - getTerm(origin) +
              (loop == plan.rowLoop ? row : 0) +
              getTerm(loop == plan.laneLoop ? lane : nullptr);
  }
  return llvm::map_to_vector(
      stream.map.getResults(), [&](AffineExpr subscript) -> Value {
        AffineExpr index = subscript.replaceDims(point);
        if (auto constant = dyn_cast<AffineConstantExpr>(index))
          return createIndex(builder, loc, constant.getValue());
        if (auto dim = dyn_cast<AffineDimExpr>(index))
          return cast<Value>(operands[dim.getPosition()]);
        return affine::makeComposedAffineApply(
            builder, loc, AffineMap::get(operands.size(), 0, index), operands);
      });
}

static AffineMap getLastDimMap(Value tensor) {
  return AffineMap::getMinorIdentityMap(
      cast<ShapedType>(tensor.getType()).getRank(), 1, tensor.getContext());
}

Value RegisterTile::readVector(const Stream &stream, ValueRange indices,
                               Value used) {
  Type element = getElementTypeOrSelf(stream.tensor);
  Value zero =
      arith::ConstantOp::create(builder, loc, builder.getZeroAttr(element));
  return vector::TransferReadOp::create(
      builder, loc, VectorType::get(width, element), stream.tensor, indices,
      getLastDimMap(stream.tensor), zero, used, builder.getBoolArrayAttr(true));
}

/// Reads from the first element to the last, and drops those between.
Value RegisterTile::readEverySecond(const Stream &stream, int64_t row) {
  RegisterTile wide = *this;
  wide.width *= 2;
  Value used = wide.getMask(affine::makeComposedFoldedAffineApply(
      builder, loc, builder.getAffineDimExpr(0) * 2 - 1, count));
  Value all = wide.readVector(stream, locate(stream, row), used);
  return vector::DeinterleaveOp::create(builder, loc, all).getRes1();
}

/// Runs `step` for each lane below `count`, on a value that it updates.
static Value forEachLane(OpBuilder &builder, Location loc, OpFoldResult count,
                         Value start,
                         function_ref<Value(Value lane, Value)> step) {
  Value zero = createIndex(builder, loc, 0), one = createIndex(builder, loc, 1);
  return scf::ForOp::create(
             builder, loc, zero,
             getValueOrCreateConstantIndexOp(builder, loc, count), one, start,
             [&](OpBuilder &, Location, Value lane, ValueRange carried) {
               scf::YieldOp::create(builder, loc, step(lane, carried.front()));
             })
      .getResult(0);
}

Value RegisterTile::gather(
    Value tensor, function_ref<SmallVector<Value>(Value lane)> getIndices) {
  auto type = VectorType::get(width, getElementTypeOrSelf(tensor));
  Value zeros =
      arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
  return forEachLane(builder, loc, count, zeros, [&](Value lane, Value vector) {
    Value element =
        tensor::ExtractOp::create(builder, loc, tensor, getIndices(lane));
    return vector::InsertOp::create(builder, loc, element, vector,
                                    OpFoldResult(lane));
  });
}

Value RegisterTile::lookUp(Value table, ValueRange indices) {
  return gather(table, [&](Value lane) {
    return llvm::map_to_vector(indices, [&](Value index) -> Value {
      if (!isa<VectorType>(index.getType()))
        return index;
      return vector::ExtractOp::create(builder, loc, index, OpFoldResult(lane));
    });
  });
}

/// Reads the columns, and swaps ever smaller blocks across the diagonal:
///
///   a0 a1 a2 a3      a0 a1 c0 c1      a0 b0 c0 d0
///   b0 b1 b2 b3  ->  b0 b1 d0 d1  ->  a1 b1 c1 d1
///   c0 c1 c2 c3      a2 a3 c2 c3      a2 b2 c2 d2
///   d0 d1 d2 d3      b2 b3 d2 d3      a3 b3 c3 d3
SmallVector<Value> RegisterTile::readTransposed(const Stream &stream) {
  Value used = getMask(builder.getIndexAttr(numRows));
  AffineExpr last = builder.getAffineDimExpr(0) - 1;
  SmallVector<Value> vectors;
  for (int64_t lane : llvm::seq(width)) {
    OpFoldResult column = affine::makeComposedFoldedAffineMin(
        builder, loc,
        AffineMap::get(1, 0, {last, builder.getAffineConstantExpr(lane)},
                       builder.getContext()),
        count);
    vectors.push_back(readVector(stream, locate(stream, 0, column), used));
  }
  for (int64_t side = width / 2; side != 0; side /= 2) {
    SmallVector<int64_t> upper, lower;
    for (int64_t lane : llvm::seq(width)) {
      upper.push_back(lane & side ? width + lane - side : lane);
      lower.push_back(upper.back() + side);
    }
    for (int64_t row : llvm::seq(width)) {
      if (row & side)
        continue;
      Value first = vectors[row], second = vectors[row + side];
      vectors[row] =
          vector::ShuffleOp::create(builder, loc, first, second, upper);
      vectors[row + side] =
          vector::ShuffleOp::create(builder, loc, first, second, lower);
    }
  }
  vectors.truncate(numRows);
  return vectors;
}

SmallVector<Value> RegisterTile::read(const Stream &stream) {
  if (!isa<TensorType>(stream.tensor.getType()))
    return SmallVector<Value>(numRows, stream.tensor);
  bool hasLanes = usesLoop(stream.map, plan.laneLoop);
  bool isVector = hasLanes && stream.isContiguous(plan.laneLoop);
  if (hasLanes && !isVector && numRows > 1 && numRows <= width &&
      plan.sums.empty() && stream.isContiguous(*plan.rowLoop))
    return readTransposed(stream);
  SmallVector<Value> values;
  for (int64_t row : llvm::seq(numRows)) {
    if (row != 0 && !usesLoop(stream.map, *plan.rowLoop))
      values.push_back(values.front());
    else if (isVector)
      values.push_back(readVector(stream, locate(stream, row), mask));
    else if (hasLanes && stream.getStepInRow(plan.laneLoop) == 2)
      values.push_back(readEverySecond(stream, row));
    else if (hasLanes)
      values.push_back(gather(stream.tensor, [&](Value lane) {
        return locate(stream, row, lane);
      }));
    else
      values.push_back(tensor::ExtractOp::create(builder, loc, stream.tensor,
                                                 locate(stream, row)));
  }
  return values;
}

/// Bufferization holds a write at the origin against the first dim alone, and
/// ignores its mask. It would take this one for a write of the whole tensor.
static bool seemsToCover(Value tensor, ValueRange indices, int64_t width,
                         OpFoldResult count) {
  auto type = cast<ShapedType>(tensor.getType());
  return type.hasStaticShape() && type.getDimSize(0) <= width &&
         getConstantIntValue(count) != type.getNumElements() &&
         llvm::all_of(indices, isZeroInteger) &&
         !tensor.getDefiningOp<tensor::EmptyOp>();
}

Value RegisterTile::writeVector(Value vector, Value tensor,
                                ValueRange indices) {
  auto writeTo = [&](Value target) {
    return vector::TransferWriteOp::create(
               builder, loc, vector, target, indices,
               AffineMapAttr::get(getLastDimMap(target)), mask,
               builder.getBoolArrayAttr(true))
        .getResult();
  };
  if (!seemsToCover(tensor, indices, width, count))
    return writeTo(tensor);
  SmallVector<OpFoldResult> zeros(indices.size(), builder.getIndexAttr(0)),
      ones(indices.size(), builder.getIndexAttr(1)), sizes = ones;
  sizes.back() = count;
  Value row =
      tensor::ExtractSliceOp::create(builder, loc, tensor, zeros, sizes, ones);
  return tensor::InsertSliceOp::create(builder, loc, writeTo(row), tensor,
                                       zeros, sizes, ones);
}

Value RegisterTile::write(const Stream &stream, Value tensor,
                          ValueRange values) {
  if (!usesLoop(stream.map, plan.laneLoop)) {
    for (auto [row, value] : llvm::enumerate(values))
      tensor = tensor::InsertOp::create(builder, loc, value, tensor,
                                        locate(stream, row));
    return tensor;
  }
  auto vectors = llvm::map_to_vector(
      values, [&](Value value) { return broadcast(value); });
  if (stream.isContiguous(plan.laneLoop)) {
    for (auto [row, vector] : llvm::enumerate(vectors))
      tensor = writeVector(vector, tensor, locate(stream, row));
    return tensor;
  }
  // One loop for all rows, as each in a chain doubles the time of
  // bufferization.
  return forEachLane(
      builder, loc, count, tensor, [&](Value lane, Value updated) {
        for (auto [row, vector] : llvm::enumerate(vectors)) {
          Value element = vector::ExtractOp::create(builder, loc, vector,
                                                    OpFoldResult(lane));
          updated = tensor::InsertOp::create(builder, loc, element, updated,
                                             locate(stream, row, lane));
        }
        return updated;
      });
}

Value RegisterTile::getIndex(unsigned loop, int64_t row) {
  Value index = getValueOrCreateConstantIndexOp(
      builder, loc,
      affine::makeComposedFoldedAffineApply(
          builder, loc,
          builder.getAffineDimExpr(0) + (loop == plan.rowLoop ? row : 0),
          spans[loop].start));
  if (loop != plan.laneLoop)
    return index;
  Value first = broadcast(index);
  Value steps = arith::ConstantOp::create(
      builder, loc,
      DenseIntElementsAttr::get(cast<ShapedType>(first.getType()),
                                llvm::to_vector(llvm::seq(width))));
  return arith::AddIOp::create(builder, loc, first, steps);
}

void RegisterTile::computeOp(Operation &op, int64_t row, IRMapping &values) {
  if (auto index = dyn_cast<linalg::IndexOp>(op))
    return values.map(index.getResult(), getIndex(index.getDim(), row));
  auto operands = llvm::map_to_vector(op.getOperands(), [&](Value operand) {
    return values.lookupOrDefault(operand);
  });
  Type type = op.getResult(0).getType();
  if (llvm::any_of(ValueRange(operands).getTypes(),
                   llvm::IsaPred<VectorType>)) {
    if (isa<tensor::ExtractOp>(op))
      return values.map(
          op.getResult(0),
          lookUp(operands.front(), ValueRange(operands).drop_front()));
    type = VectorType::get(width, type);
    for (Value &operand : operands)
      operand = broadcast(operand);
  }
  Operation *copy = op.clone(values);
  copy->setOperands(operands);
  copy->getResult(0).setType(type);
  builder.insert(copy);
}

SmallVector<Value> RegisterTile::compute(ArrayRef<Value> old) {
  if (!work.body)
    return read(work.inputs.front());
  SmallVector<SmallVector<Value>> arguments(work.body->getNumArguments());
  for (auto [number, input] : llvm::enumerate(work.inputs))
    if (!work.body->getArgument(number).use_empty())
      arguments[number] = read(input);
  for (size_t number : llvm::seq(work.results.size()))
    llvm::append_range(arguments[work.inputs.size() + number],
                       old.slice(number * numRows, numRows));

  SmallVector<Value> updated(old.size());
  for (int64_t row : llvm::seq(numRows)) {
    IRMapping values;
    for (auto [argument, rows] :
         llvm::zip_equal(work.body->getArguments(), arguments))
      if (!argument.use_empty())
        values.map(argument, rows[row]);
    for (Operation &op : work.body->without_terminator())
      computeOp(op, row, values);
    for (auto [number, result] :
         llvm::enumerate(work.body->getTerminator()->getOperands())) {
      Value &value = updated[number * numRows + row];
      value = broadcast(values.lookupOrDefault(result));
      if (mask && work.isReduction[plan.laneLoop])
        value = arith::SelectOp::create(builder, loc, mask, value,
                                        old[number * numRows + row]);
    }
  }
  return updated;
}
