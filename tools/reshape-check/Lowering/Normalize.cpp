//===- Normalize.cpp - Annotations and fresh memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::reshape;

void check::dropAnnotations(ModuleOp module) {
  auto plain = [](RankedTensorType type) { return type.dropEncoding(); };
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](RankedTensorType type) -> Type { return plain(type); });
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace({});
  });
  replacer.addReplacement([&](DenseElementsAttr constant) -> Attribute {
    auto type = dyn_cast<RankedTensorType>(constant.getType());
    return type ? constant.reshape(plain(type)) : constant;
  });
  replacer.addReplacement([](arith::FastMathFlagsAttr flags) -> Attribute {
    return arith::FastMathFlagsAttr::get(flags.getContext(),
                                         arith::FastMathFlags::none);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);

  module.walk([](Operation *op) {
    if (auto allocation = dyn_cast<bufferization::AllocTensorOp>(op))
      allocation.removeMemorySpaceAttr();
    if (isa<memref::MemorySpaceCastOp>(op)) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

/// Bufferization would let one user see what another has written.
static void giveEachUseItsOwn(tensor::EmptyOp empty) {
  OpBuilder builder(empty);
  for (OpOperand &use : llvm::make_early_inc_range(empty->getUses()))
    use.set(bufferization::AllocTensorOp::create(
        builder, empty.getLoc(), empty.getType(), empty.getDynamicSizes()));
  empty.erase();
}

/// The runtime poisons the heap, not the stack.
static void moveToHeap(memref::AllocaOp alloca) {
  OpBuilder builder(alloca);
  Value buffer = memref::AllocOp::create(
      builder, alloca.getLoc(), alloca.getType(), alloca.getDynamicSizes(),
      alloca.getSymbolOperands(), alloca.getAlignmentAttr());
  Operation *end = alloca->getBlock()->getTerminator();
  bool mayEscape =
      end->hasSuccessors() ||
      llvm::any_of(end->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
  if (!mayEscape) {
    builder.setInsertionPoint(end);
    memref::DeallocOp::create(builder, alloca.getLoc(), buffer);
  }
  alloca.replaceAllUsesWith(buffer);
  alloca.erase();
}

/// Bufferization does not see that a block argument aliases what is passed.
static void passCopies(BranchOpInterface branch) {
  OpBuilder builder(branch);
  for (OpOperand &operand : branch->getOpOperands())
    if (auto type = dyn_cast<RankedTensorType>(operand.get().getType()))
      operand.set(bufferization::AllocTensorOp::create(
          builder, branch.getLoc(), type, ValueRange(), operand.get()));
}

void check::separateFreshMemory(ModuleOp module) {
  module.walk([](Operation *op) {
    if (auto empty = dyn_cast<tensor::EmptyOp>(op))
      giveEachUseItsOwn(empty);
    else if (auto alloca = dyn_cast<memref::AllocaOp>(op))
      moveToHeap(alloca);
    else if (auto branch = dyn_cast<BranchOpInterface>(op))
      passCopies(branch);
  });
}
