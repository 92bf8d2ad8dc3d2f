//===- Normalize.cpp - Annotations and fresh memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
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

static void passCopies(Operation *op,
                       function_ref<bool(RankedTensorType)> needsCopy) {
  OpBuilder builder(op);
  for (OpOperand &operand : op->getOpOperands())
    if (auto type = dyn_cast<RankedTensorType>(operand.get().getType());
        type && needsCopy(type))
      operand.set(bufferization::AllocTensorOp::create(
          builder, op->getLoc(), type, ValueRange(), operand.get()));
}

/// Bufferization does not see that a block argument, or the result of an
/// `scf.index_switch`, aliases what is passed.
static void copyAlongBranch(Operation *terminator) {
  passCopies(terminator, [](RankedTensorType) { return true; });
}

/// Between functions, bufferization casts a slice to a dense type if that has
/// dynamic strides, although the slice may have gaps.
static void copyBetweenFunctions(Operation *op) {
  passCopies(op, [](RankedTensorType type) {
    return type.getRank() > 1 &&
           ShapedType::isDynamicShape(type.getShape().drop_front());
  });
}

/// MLIR takes a dynamic dim with a constant subscript to end before it. A copy
/// measures the buffer instead.
static void copyOddResults(linalg::LinalgOp op) {
  OpBuilder builder(op->getNextNode());
  for (OpResult result : op->getResults()) {
    auto type = cast<RankedTensorType>(result.getType());
    if (type.hasStaticShape() ||
        op.getIndexingMapMatchingResult(result).isProjectedPermutation())
      continue;
    auto copy = bufferization::AllocTensorOp::create(builder, op.getLoc(), type,
                                                     ValueRange(), result);
    result.replaceAllUsesExcept(copy, copy);
  }
}

/// Bufferization misses reads in later blocks. So those read copies of a copy,
/// which nothing writes.
static void copyForLaterBlocks(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || value.getDefiningOp<tensor::EmptyOp>())
    return;
  OpBuilder builder(value.getContext());
  auto copy = [&](Value source) -> Value {
    return bufferization::AllocTensorOp::create(builder, value.getLoc(), type,
                                                ValueRange(), source);
  };
  Value kept;
  for (OpOperand *use :
       llvm::to_vector(llvm::make_pointer_range(value.getUses()))) {
    Operation *user =
        value.getParentRegion()->findAncestorOpInRegion(*use->getOwner());
    if (user->getBlock() == value.getParentBlock())
      continue;
    builder.setInsertionPointAfterValue(value);
    kept = kept ? kept : copy(value);
    builder.setInsertionPoint(user);
    use->set(copy(kept));
  }
}

void check::separateFreshMemory(ModuleOp module) {
  SmallVector<Value> values;
  module.walk([&](Block *block) {
    if (block->getParent()->hasOneBlock())
      return;
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  });
  llvm::for_each(values, copyForLaterBlocks);
  module.walk([](Operation *op) {
    if (auto empty = dyn_cast<tensor::EmptyOp>(op))
      giveEachUseItsOwn(empty);
    else if (auto alloca = dyn_cast<memref::AllocaOp>(op))
      moveToHeap(alloca);
    else if (isa<BranchOpInterface>(op) ||
             (isa<scf::YieldOp>(op) &&
              isa<scf::IndexSwitchOp>(op->getParentOp())))
      copyAlongBranch(op);
    else if (isa<func::CallOp, func::ReturnOp>(op))
      copyBetweenFunctions(op);
    else if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      copyOddResults(structured);
  });
}

void check::lowerClamps(ModuleOp module) {
  module.walk([](Operation *op) {
    // MLIR 21 has no such class.
    if (op->getName().getStringRef() != "math.clampf")
      return;
    OpBuilder b(op);
    Value capped = arith::MinimumFOp::create(b, op->getLoc(), op->getOperand(0),
                                             op->getOperand(2));
    op->replaceAllUsesWith(
        arith::MaximumFOp::create(b, op->getLoc(), capped, op->getOperand(1)));
    op->erase();
  });
}
