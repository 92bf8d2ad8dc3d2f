//===- ShapeTensors.cpp - Trace the elements of a shape -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/OpKinds.h"
#include "Sizes/SizeTracer.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// A place in a tensor of rank 0 or 1. The tensor is null if it is not known.
struct Element {
  Value tensor;
  int64_t position = 0;
};
} // namespace

static bool isStaticList(Value tensor) {
  auto type = cast<ShapedType>(tensor.getType());
  return type.hasStaticShape() && type.getRank() <= 1;
}

static int64_t getLength(Value tensor) {
  return cast<ShapedType>(tensor.getType()).getNumElements();
}

static std::optional<int64_t> getPosition(ValueRange indices) {
  return indices.empty() ? 0 : getConstantInteger(indices.front());
}

/// Where `op` copies the element at `position` of its result from.
static Element getSourceElement(Operation *op, int64_t position) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  bool isWideningCast = isa<arith::IndexCastOp, arith::ExtSIOp>(op) &&
                        (type.isIndex() || type.isInteger(64));
  if (isReshapeOrCast(op) || isWideningCast)
    return {op->getOperand(0), position};
  if (auto insert = dyn_cast<tensor::InsertOp>(op);
      insert && getPosition(insert.getIndices()))
    return {insert.getDest(), position};
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
      slice && slice.getSourceType().getRank() == 1 && slice.hasUnitStride() &&
      slice.getOffsets().empty())
    return {slice.getSource(), slice.getStaticOffset(0) + position};
  if (isa<tensor::ConcatOp>(op) &&
      llvm::all_of(op->getOperands(), isStaticList))
    for (Value piece : op->getOperands()) {
      if (position < getLength(piece))
        return {piece, position};
      position -= getLength(piece);
    }
  return {};
}

Extent SizeTracer::traceElement(Value tensor, int64_t position) {
  constexpr unsigned kMaxCopies = 64;
  for (unsigned step = 0; step < kMaxCopies && tensor; ++step) {
    Operation *op = tensor.getDefiningOp();
    if (!op || !isStaticList(tensor) || position < 0 ||
        position >= getLength(tensor))
      break;
    if (isa<tensor::FromElementsOp>(op))
      return getExtent(op->getOperand(position));
    if (auto splat = dyn_cast<tensor::SplatOp>(op))
      return getExtent(splat.getInput());
    if (auto insert = dyn_cast<tensor::InsertOp>(op);
        insert && getPosition(insert.getIndices()) == position)
      return getExtent(insert.getScalar());
    if (DenseIntElementsAttr constant; matchPattern(op, m_Constant(&constant)))
      return constant.getValues<APInt>()[position].trySExtValue().value_or(
          Extent::getInvalid().getCoefficient());
    Element source = getSourceElement(op, position);
    tensor = source.tensor;
    position = source.position;
  }
  return Extent::getInvalid();
}

Extent SizeTracer::traceExtract(Value tensor, ValueRange indices) {
  std::optional<int64_t> position = getPosition(indices);
  return position ? traceElement(tensor, *position) : Extent::getInvalid();
}
