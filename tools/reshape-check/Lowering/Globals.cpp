//===- Globals.cpp - Globals that the host can reach ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Array.h"
#include "Lowering/Steps.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;

/// The buffer for a static tensor or a scalar. Null for other types.
static MemRefType getBufferType(Type type) {
  if (check::isSupportedElement(type))
    return MemRefType::get({}, type);
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape())
    return nullptr;
  return MemRefType::get(tensor.getShape(), tensor.getElementType());
}

static void lowerDefinition(ml_program::GlobalOp global, MemRefType type) {
  OpBuilder builder(global);
  Attribute value = global.getValueAttr();
  if (isa_and_present<IntegerAttr, FloatAttr>(value))
    value = DenseElementsAttr::get(RankedTensorType::get({}, global.getType()),
                                   value);
  bool hasValue = isa_and_present<ElementsAttr>(value);
  memref::GlobalOp::create(builder, global.getLoc(), global.getSymName(),
                           /*sym_visibility=*/nullptr, type,
                           hasValue ? value : builder.getUnitAttr(),
                           hasValue && !global.getIsMutable(),
                           /*alignment=*/nullptr);
  global.erase();
}

/// A load copies, so that no later store shows through it.
static void lowerAccess(Operation *op, Type type, SymbolRefAttr name) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  MemRefType bufferType = getBufferType(type);
  Value buffer = memref::GetGlobalOp::create(b, b.getLoc(), bufferType,
                                             name.getLeafReference());
  bool isScalar = !isa<TensorType>(type);
  if (op->getNumOperands() && isScalar) {
    memref::StoreOp::create(b, b.getLoc(), op->getOperand(0), buffer);
  } else if (op->getNumOperands()) {
    bufferization::MaterializeInDestinationOp::create(
        b, b.getLoc(), Type(), op->getOperand(0), buffer, /*restrict=*/false,
        /*writable=*/true);
  } else if (isScalar) {
    op->replaceAllUsesWith(memref::LoadOp::create(b, b.getLoc(), buffer));
  } else {
    Value copy = memref::AllocOp::create(b, b.getLoc(), bufferType);
    memref::CopyOp::create(b, b.getLoc(), buffer, copy);
    op->replaceAllUsesWith(bufferization::ToTensorOp::create(
        b, b.getLoc(), type, copy, /*restrict=*/true, /*writable=*/true));
  }
  op->erase();
}

static bool hasData(memref::GlobalOp global) {
  Attribute value = global.getInitialValueAttr();
  auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(value);
  return isa_and_present<ElementsAttr>(value) &&
         (!resource || resource.getRawHandle().getBlob());
}

std::vector<check::Global> check::lowerGlobals(ModuleOp module) {
  module.walk([](Operation *op) {
    if (auto global = dyn_cast<ml_program::GlobalOp>(op)) {
      if (MemRefType type = getBufferType(global.getType()))
        lowerDefinition(global, type);
    } else if (isa<ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp,
                   ml_program::GlobalStoreOp>(op)) {
      Type type = op->getNumResults() ? op->getResult(0).getType()
                                      : op->getOperand(0).getType();
      if (getBufferType(type))
        lowerAccess(op, type, op->getAttrOfType<SymbolRefAttr>("global"));
    }
  });

  std::vector<Global> globals;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    bool isSeeded = !hasData(global);
    if ((global.getConstant() && !isSeeded) ||
        !isSupportedElement(global.getType().getElementType()))
      continue;
    if (isSeeded)
      global.setInitialValueAttr(UnitAttr::get(module.getContext()));
    global.setConstant(false);
    global.setPublic();
    globals.push_back({global.getSymName().str(), global.getType(), isSeeded});
  }
  return globals;
}
