//===- Snapshots.cpp - Copies that bufferization would forget -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Bufferization lets a load be the global itself, and takes a store for an op
// that overwrites its operand unread. See Analysis/Motion.h.
//
//   store @state = %new    =>   %own = alloc_tensor copy(%new)
//   matmul (%q, %new)           store @state = %own
//                               matmul (%q, %new)

#include "Analysis/Motion.h"
#include "CPU/CPU.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::reshape;

/// Whether the buffer that `store` is given lasts until there, and may be
/// overwritten there.
static bool endsItsBuffer(ml_program::GlobalStoreOp store, Motion &motion) {
  const Aliases::Class &own = motion.getAliases(store.getValue());
  if (own.isForeign || own.isBuffer || own.isReadOnly)
    return false;
  Block *block = store->getBlock();
  auto comesBefore = [&](Operation *op) {
    Operation *step = block->findAncestorOpInBlock(*op);
    return step && !store->isBeforeInBlock(step);
  };
  return llvm::all_of(own.members, [&](Value member) {
    Operation *op = member.getDefiningOp();
    return comesBefore(op ? op : member.getParentBlock()->getParentOp()) &&
           llvm::all_of(member.getUses(), [&](OpOperand &use) {
             return comesBefore(use.getOwner()) && !motion.mayOverwrite(use);
           });
  });
}

static Value createSnapshot(OpBuilder &builder, Location loc, Value tensor) {
  return bufferization::AllocTensorOp::create(
      builder, loc, cast<RankedTensorType>(tensor.getType()), ValueRange(),
      tensor);
}

void reshape::protectGlobals(RewriterBase &rewriter,
                             ArrayRef<Operation *> ops) {
  OpBuilder::InsertionGuard guard(rewriter);
  auto isRanked = [](Value value) {
    return isa<RankedTensorType>(value.getType());
  };
  // A loaded copy may be stored as it is, so the stores are judged anew.
  Motion before;
  for (Operation *load : llvm::filter_to_vector(ops, [&](Operation *op) {
         return isa<ml_program::GlobalLoadOp>(op) &&
                isRanked(op->getResult(0)) &&
                !before.getAliases(op->getResult(0)).globals.empty() &&
                !before.mayShareBuffer(op->getResult(0), op->getResult(0));
       })) {
    rewriter.setInsertionPointAfter(load);
    Value copy = createSnapshot(rewriter, load->getLoc(), load->getResult(0));
    rewriter.replaceAllUsesExcept(load->getResult(0), copy,
                                  copy.getDefiningOp());
  }

  Motion after;
  for (Operation *store : llvm::filter_to_vector(ops, [&](Operation *op) {
         auto store = dyn_cast<ml_program::GlobalStoreOp>(op);
         return store && isRanked(store.getValue()) &&
                !endsItsBuffer(store, after);
       })) {
    rewriter.setInsertionPoint(store);
    Value copy =
        createSnapshot(rewriter, store->getLoc(), store->getOperand(0));
    rewriter.modifyOpInPlace(store, [&] { store->setOperand(0, copy); });
  }
}

void reshape::protectBlockArguments(RewriterBase &rewriter, Region &region) {
  OpBuilder::InsertionGuard guard(rewriter);
  Motion motion;
  SmallVector<BlockArgument> atRisk;
  for (Block &block : region)
    for (BlockArgument argument : block.getArguments())
      if (isa<RankedTensorType>(argument.getType()) &&
          motion.isOverwrittenUnseen(argument))
        atRisk.push_back(argument);
  for (BlockArgument argument : atRisk) {
    rewriter.setInsertionPointToStart(argument.getOwner());
    Value copy = createSnapshot(rewriter, argument.getLoc(), argument);
    rewriter.replaceAllUsesExcept(argument, copy, copy.getDefiningOp());
  }
}

void reshape::protectSlices(RewriterBase &rewriter, ArrayRef<Operation *> ops) {
  OpBuilder::InsertionGuard guard(rewriter);
  InPlaceFinder inPlace;
  for (Operation *op : ops) {
    rewriter.setInsertionPoint(op);
    for (OpOperand &use : op->getOpOperands()) {
      if (!isTakenForDense(use) || !inPlace.getSliceWithGaps(use.get()))
        continue;
      Value copy = createSnapshot(rewriter, op->getLoc(), use.get());
      rewriter.modifyOpInPlace(op, [&] { use.set(copy); });
    }
  }
}
