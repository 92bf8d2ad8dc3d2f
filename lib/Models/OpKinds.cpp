//===- OpKinds.cpp - Reshapes, compute ops and the rest -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/OpKinds.h"

#include "mlir-reshape/Interfaces/RegroupOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::isExpand(Operation *op) {
  return isa<tensor::ExpandShapeOp, memref::ExpandShapeOp>(op);
}

bool reshape::isCollapse(Operation *op) {
  return isa<tensor::CollapseShapeOp, memref::CollapseShapeOp>(op);
}

bool reshape::isReshape(Operation *op) {
  return isExpand(op) || isCollapse(op) || isa<tensor::ReshapeOp>(op);
}

bool reshape::isReshapeOrCast(Operation *op) {
  return isReshape(op) || isa<tensor::CastOp>(op);
}

bool reshape::isBoundary(Operation *op) {
  return isa<bufferization::ToTensorOp, bufferization::ToBufferOp,
             bufferization::MaterializeInDestinationOp,
             ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp,
             ml_program::GlobalLoadGraphOp, ml_program::GlobalStoreOp,
             ml_program::GlobalStoreGraphOp>(op);
}

bool reshape::isInsertion(Operation *op) {
  return isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op);
}

bool reshape::isSharedOutput(OpOperand &use) {
  return isa<tensor::ParallelInsertSliceOp>(use.getOwner()) &&
         use.getOperandNumber() == 1;
}

bool reshape::isWritten(OpOperand &use) {
  return isa<bufferization::MaterializeInDestinationOp>(use.getOwner()) &&
         use.getOperandNumber() == 0;
}

bool reshape::readsNothing(Operation *op) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  return slice && llvm::is_contained(slice.getStaticSizes(), 0) &&
         slice.getSourceType().hasStaticShape() &&
         whyNotPlain(slice.getSourceType()).empty();
}

bool reshape::isCompute(Operation *op) {
  if (llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>) &&
      llvm::none_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
    return false;
  if (isReshapeOrCast(op) || isa<tensor::DimOp, tensor::EmptyOp>(op) ||
      isBoundary(op))
    return false;
  if (op->getNumResults() == 0)
    return !op->hasTrait<OpTrait::ReturnLike>() ||
           !isa_and_present<FunctionOpInterface>(op->getParentOp());
  return op->getNumOperands() != 0 || !op->hasTrait<OpTrait::ConstantLike>();
}

/// Judges `op` without the ops inside it.
static bool mayStopByItself(Operation *op) {
  if (isa_and_present<tensor::TensorDialect, linalg::LinalgDialect,
                      bufferization::BufferizationDialect>(op->getDialect()))
    return false;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op);
      loop && !loop.getLoopUpperBounds())
    return true;
  if (op->getNumSuccessors())
    return true;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effects)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  // An assert declares a write to nothing in particular.
  SmallVector<MemoryEffects::EffectInstance> all;
  effects.getEffects(all);
  return llvm::any_of(all, [](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) &&
           !effect.getValue() && !effect.getSymbolRef();
  });
}

bool reshape::mayNotReturn(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return mayStopByItself(nested) ? WalkResult::interrupt()
                                       : WalkResult::advance();
      })
      .wasInterrupted();
}

ArrayAttr reshape::getReassociationAttr(Operation *op) {
  return TypeSwitch<Operation *, ArrayAttr>(op)
      .Case<tensor::ExpandShapeOp, tensor::CollapseShapeOp,
            memref::ExpandShapeOp, memref::CollapseShapeOp>(
          [](auto reshape) { return reshape.getReassociation(); })
      .Default([](Operation *) { return nullptr; });
}

SmallVector<SmallVector<int64_t, 2>, 4>
reshape::getReassociation(Operation *op) {
  // The groups count through the dims, so their sizes say it all.
  SmallVector<ReassociationIndices, 4> groups;
  int64_t next = 0;
  for (Attribute members : getReassociationAttr(op)) {
    ReassociationIndices &group = groups.emplace_back();
    for (size_t left = cast<ArrayAttr>(members).size(); left; --left)
      group.push_back(next++);
  }
  return groups;
}

ArrayRef<int64_t> reshape::getStaticOutputShape(Operation *expand) {
  return TypeSwitch<Operation *, ArrayRef<int64_t>>(expand)
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [](auto op) { return op.getStaticOutputShape(); });
}

std::optional<int64_t> reshape::getConstantInteger(Value value) {
  // MLIR's function would fold the op to find its attribute.
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  if (!constant)
    return getConstantIntValue(value);
  auto integer = dyn_cast<IntegerAttr>(constant.getValue());
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

bool reshape::isTensorArithmetic(Operation *op) {
  return isa_and_present<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         op->getNumResults() &&
         isa<RankedTensorType>(op->getResult(0).getType()) &&
         OpTrait::hasElementwiseMappableTraits(op);
}

ValueRange reshape::getInits(Operation *op) {
  // The interface looks up an attribute in the context to find them.
  if (op->getNumResults() && op->getNumRegions() &&
      isa_and_present<linalg::LinalgDialect>(op->getDialect()))
    return op->getOperands().take_back(op->getNumResults());
  auto writer = dyn_cast<DestinationStyleOpInterface>(op);
  return writer ? ValueRange(writer.getDpsInits()) : ValueRange();
}

std::optional<unsigned> reshape::getQueriedDim(Operation *op) {
  if (!isa<tensor::DimOp, memref::DimOp>(op))
    return std::nullopt;
  auto type = cast<ShapedType>(op->getOperand(0).getType());
  std::optional<int64_t> dim = getConstantInteger(op->getOperand(1));
  if (!dim || !type.hasRank() || *dim < 0 || *dim >= type.getRank())
    return std::nullopt;
  return *dim;
}

StringRef reshape::whyNotPlain(Type type) {
  ArrayRef<int64_t> shape;
  Type element = type;
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    if (tensor.getEncoding())
      return "it has a tensor with an encoding";
    shape = tensor.getShape();
    element = tensor.getElementType();
  } else if (auto memref = dyn_cast<MemRefType>(type)) {
    if (!memref.getLayout().isIdentity() && !memref.isStrided())
      return "it has a memref whose layout is not strided";
    shape = memref.getShape();
    element = memref.getElementType();
  } else if (isa<TensorType, BaseMemRefType>(type)) {
    return "it has an unranked type";
  }
  if (isa<quant::UniformQuantizedPerAxisType,
          quant::UniformQuantizedSubChannelType>(element))
    return "it has an element type that refers to an axis";
  int64_t numElements = 1;
  for (int64_t size : shape) {
    if (size == 0)
      return "it has a dim of extent zero";
    if (!ShapedType::isDynamic(size) &&
        llvm::MulOverflow(numElements, size, numElements))
      return "it has a type whose number of elements overflows 64 bits";
  }
  return {};
}

std::optional<Rule> reshape::getRule(Operation *op) {
  auto isPlain = [](Type type) { return whyNotPlain(type).empty(); };
  auto regroupable = dyn_cast<RegroupOpInterface>(op);
  // The rule of a concat leaves out the pieces that are empty.
  bool mayHaveRule = regroupable &&
                     (isa<tensor::ConcatOp>(op) ||
                      llvm::all_of(op->getOperandTypes(), isPlain)) &&
                     llvm::all_of(op->getResultTypes(), isPlain);
  std::optional<Rule> rule =
      mayHaveRule ? regroupable.getRule() : FailureOr<Rule>();
  if (rule && !findFlaw(*rule, op).empty())
    rule.reset();
  return rule;
}

Operation *reshape::getAnchor(Operation *op) {
  if (isa<tensor::ParallelInsertSliceOp>(op))
    return op->getParentOp();
  if (!isa<tensor::ExtractOp>(op))
    return op;
  auto parent = op->getParentOfType<linalg::LinalgOp>();
  bool readsOuterTensor = parent && !parent->getRegion(0).isAncestor(
                                        op->getOperand(0).getParentRegion());
  return readsOuterTensor ? parent : op;
}

Operation *reshape::insertWithBody(OpBuilder &builder, Operation *op) {
  builder.insert(op);
  if (OpBuilder::Listener *listener = builder.getListener())
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
      if (nested != op)
        listener->notifyOperationInserted(nested, {});
    });
  return op;
}
