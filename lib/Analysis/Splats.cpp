//===- Splats.cpp - Tensors whose elements are all alike ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Splats.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;

static SplatElementsAttr getSplatAttr(Operation *op) {
  auto constant = dyn_cast<arith::ConstantOp>(op);
  return constant && isa<RankedTensorType>(constant.getType())
             ? dyn_cast<SplatElementsAttr>(constant.getValue())
             : nullptr;
}

/// Whether `op` is a fill that yields its scalar, or a cast of it. A pass may
/// have given it any other body.
static bool isTrueFill(Operation *op) {
  if (!isa<linalg::FillOp>(op) || op->getNumResults() != 1)
    return false;
  Block &body = op->getRegion(0).front();
  Operation &first = body.front();
  return llvm::equal(first.getOperands(), body.getArguments().take_front()) &&
         (&first == &body.back() ||
          (isa<CastOpInterface>(first) && first.getNextNode() == &body.back() &&
           body.back().getOperand(0) == first.getResult(0)));
}

bool reshape::isUniformSource(Operation *op) {
  if (SplatElementsAttr splat = getSplatAttr(op))
    return splat.getElementType().isSignlessIntOrIndexOrFloat() ||
           isa<ComplexType>(splat.getElementType());
  if (!isTrueFill(op))
    return isa<tensor::EmptyOp, tensor::SplatOp>(op);
  Operation *init = op->getOperand(1).getDefiningOp();
  for (size_t left = kMaxLocalChain; left && init && isReshapeOrCast(init);
       --left)
    init = init->getOperand(0).getDefiningOp();
  return isa_and_present<tensor::EmptyOp>(init);
}

OpFoldResult reshape::getRepeatedElement(Operation *op) {
  if (SplatElementsAttr splat = getSplatAttr(op))
    return splat.getElementType().isSignlessIntOrIndexOrFloat()
               ? splat.getSplatValue<Attribute>()
               : nullptr;
  if (auto splat = dyn_cast<tensor::SplatOp>(op))
    return splat.getInput();
  if (!isa<linalg::FillOp, linalg::GenericOp>(op) || op->getNumResults() != 1)
    return nullptr;
  Block &body = op->getRegion(0).front();
  if (!llvm::hasSingleElement(body))
    return nullptr;
  Value element =
      isTrueFill(op) ? op->getOperand(0) : body.back().getOperand(0);
  return element.getParentBlock() != &body &&
                 element.getType() == getElementTypeOrSelf(op->getResult(0))
             ? element
             : nullptr;
}

Value reshape::createElement(OpBuilder &builder, Location loc,
                             OpFoldResult element) {
  if (auto value = dyn_cast<Value>(element))
    return value;
  return arith::ConstantOp::create(builder, loc,
                                   cast<TypedAttr>(cast<Attribute>(element)));
}

bool reshape::takesDynamicDims(Operation *source) {
  return !getSplatAttr(source) || getRepeatedElement(source);
}

Operation *reshape::fillLike(OpBuilder &builder, Operation *source,
                             Value destination) {
  Location loc = source->getLoc();
  if (!isa<linalg::FillOp>(source))
    return linalg::FillOp::create(
        builder, loc, createElement(builder, loc, getRepeatedElement(source)),
        destination);
  Operation *fill = source->clone();
  fill->setOperand(1, destination);
  fill->getResult(0).setType(destination.getType());
  return insertWithBody(builder, fill);
}

Operation *reshape::remakeUniform(OpBuilder &builder, Operation *source,
                                  RankedTensorType type, ValueRange sizes) {
  assert(isUniformSource(source) &&
         (type.hasStaticShape() || takesDynamicDims(source)));
  Location loc = source->getLoc();
  if (isa<linalg::FillOp>(source))
    return fillLike(builder, source,
                    tensor::EmptyOp::create(builder, loc, type, sizes));

  // The listener is to see the op with its attributes.
  OpBuilder apart(builder.getContext());
  Operation *copy = nullptr;
  if (isa<tensor::EmptyOp>(source))
    copy = tensor::EmptyOp::create(apart, loc, type, sizes);
  else if (SplatElementsAttr splat = getSplatAttr(source);
           splat && type.hasStaticShape())
    copy = arith::ConstantOp::create(apart, loc, splat.resizeSplat(type));
  else
    copy = tensor::SplatOp::create(
        apart, loc, type,
        createElement(builder, loc, getRepeatedElement(source)), sizes);
  copy->setDiscardableAttrs(source->getDiscardableAttrDictionary());
  return builder.insert(copy);
}
