//===- Motion.cpp - May this op move there? -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"

#include "Models/Carried.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SubsetOpInterface.h"
#include "mlir/Interfaces/VectorInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;

//===----------------------------------------------------------------------===//
// What an op does
//===----------------------------------------------------------------------===//

bool reshape::cannotTrap(Operation *op) {
  if (isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp>(op)) {
    APInt divisor;
    return matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
           divisor.isStrictlyPositive();
  }
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return apply.getMap().getResult(0).isPureAffine();
  return isa<linalg::IndexOp>(op) ||
         (isa_and_present<arith::ArithDialect, math::MathDialect>(
              op->getDialect()) &&
          isPure(op));
}

/// Whether `op`, without the ops inside it, may write to memory.
static bool writesByItself(Operation *op) {
  if (isa_and_present<arith::ArithDialect, math::MathDialect,
                      tensor::TensorDialect>(op->getDialect()) ||
      (op->getNumResults() &&
       isa_and_present<linalg::LinalgDialect>(op->getDialect())) ||
      isa<linalg::YieldOp, cf::AssertOp, bufferization::AllocTensorOp>(op))
    return false;
  // Between tensors it declares no effect, but may write to a `to_tensor`.
  if (isa<bufferization::MaterializeInDestinationOp>(op))
    return true;
  if (!isa<MemoryEffectOpInterface>(op))
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  return hasEffect<MemoryEffects::Write, MemoryEffects::Free>(op);
}

static bool writes(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return WalkResult(failure(writesByItself(nested)));
      })
      .wasInterrupted();
}

static auto getTensorOperands(Operation *op) {
  return llvm::make_filter_range(op->getOperands(), [](Value operand) {
    return isa<TensorType>(operand.getType());
  });
}

static bool computes(Operation *op) {
  if (isa<linalg::FillOp, tensor::EmptyOp, arith::ConstantOp>(op))
    return false;
  return !isa<linalg::LinalgOp>(op) ||
         !llvm::hasSingleElement(op->getRegion(0).front());
}

//===----------------------------------------------------------------------===//
// The writers of a block
//===----------------------------------------------------------------------===//

const Aliases::Class &Motion::getAliases(Value tensor) {
  if (!aliases)
    aliases.emplace(getOwner(tensor));
  return aliases->get(tensor);
}

bool Motion::mayBeBuffer(Value tensor) {
  Value owner = inPlace.getOwner(tensor);
  Operation *op = getOwner(owner);
  bool isChoice =
      isa<arith::SelectOp>(op) || isControlFlow(op) ||
      (isa<BlockArgument>(owner) && !owner.getParentBlock()->isEntryBlock());
  return isChoice ? getAliases(owner).isBuffer
                  : isa<bufferization::ToTensorOp>(op);
}

void Motion::forEachDestination(Operation *op,
                                function_ref<void(Value)> visit) {
  op->walk([&](Operation *nested) {
    ValueRange destinations;
    if (auto loop = dyn_cast<LoopLikeOpInterface>(nested))
      destinations = loop.getInits();
    else if (auto writer = dyn_cast<DestinationStyleOpInterface>(nested))
      destinations = writer.getDpsInits();
    else if (isa<CallOpInterface>(nested))
      destinations = nested->getOperands();
    for (Value destination : destinations)
      if (isa<TensorType>(destination.getType()))
        visit(destination);
    if (isTensorArithmetic(nested))
      for (Value result : nested->getResults())
        if (Value destination = inPlace.getDestination(result))
          visit(destination);
  });
}

void Motion::addWrites(Operation *op, unsigned position, Writers &all) {
  if (isa<ml_program::GlobalStoreOp, ml_program::GlobalStoreGraphOp>(op)) {
    all.ofAnyGlobal.insert(position);
    all.ofGlobal[op->getAttr("global")].insert(position);
    for (Value tensor : getTensorOperands(op))
      all.storing[&getAliases(tensor)].insert(position);
    return;
  }
  bool isUnknown = !isa<MemoryEffectOpInterface>(op);
  if (isUnknown) {
    all.ofUnknown.insert(position);
    for (Value tensor : getTensorOperands(op))
      all.passing[&getAliases(tensor)].insert(position);
  }
  bool takesMemrefs = llvm::any_of(op->getOperandTypes(), [](Type type) {
    return !isa<TensorType, VectorType, ComplexType>(type) &&
           !type.isIntOrIndexOrFloat();
  });
  if (takesMemrefs ||
      (!isUnknown && !isa<bufferization::MaterializeInDestinationOp,
                          bufferization::ToBufferOp>(op)))
    all.ofMemrefs.insert(position);
}

Motion::Writers &Motion::getWriters(Block *block) {
  std::unique_ptr<Writers> &known = writers[block];
  if (known)
    return *known;
  Writers &all = *(known = std::make_unique<Writers>());
  for (auto [index, op] : llvm::enumerate(*block)) {
    unsigned position = index;
    positions[&op] = position;
    op.walk([&](Operation *nested) {
      if (writesByItself(nested))
        addWrites(nested, position, all);
    });
    if (ignored.contains(&op))
      continue;
    forEachDestination(&op, [&](Value destination) {
      all.ofOwner[inPlace.getOwner(destination)].insert(position);
      if (mayBeBuffer(destination))
        all.ofBuffers.insert(position);
    });
  }
  return all;
}

bool Motion::hasWrite(Block *block) {
  auto [entry, isNew] = blockWrites.try_emplace(block);
  if (isNew)
    entry->second = llvm::any_of(llvm::make_pointer_range(*block), writes);
  return entry->second;
}

bool Motion::hasWrite(Region *region) {
  return llvm::any_of(*region, [&](Block &block) { return hasWrite(&block); });
}

bool Motion::mayHaveWrite(Operation *from, Operation *last) {
  for (Operation *op = from; looksLeft; --looksLeft) {
    if (op == last)
      return false;
    op = op->getNextNode();
    if (writes(op))
      return true;
  }
  return hasWrite(from->getBlock());
}

bool Motion::isBetween(const Positions &some, Operation *from, Operation *last,
                       bool includesLast) const {
  auto next = some.upper_bound(positions.at(from));
  return next != some.end() && *next < positions.at(last) + includesLast;
}

void Motion::place(Operation *newOp, Operation *op) {
  if (writers.contains(op->getBlock()))
    positions.insert({newOp, positions.at(op)});
}

void Motion::inherit(ValueRange tensors, ValueRange successors) {
  for (auto [tensor, successor] : llvm::zip_equal(tensors, successors)) {
    if (!successor)
      continue;
    inPlace.inheritOwner(tensor, successor);
    if (aliases)
      aliases->inherit(tensor, successor);
  }
}

void Motion::ignore(Operation *op) {
  ignored.insert(op);
  if (auto known = writers.find(op->getBlock()); known != writers.end())
    forEachDestination(op, [&](Value destination) {
      known->second->ofOwner[inPlace.getOwner(destination)].erase(
          positions.at(op));
    });
}

//===----------------------------------------------------------------------===//
// Questions
//===----------------------------------------------------------------------===//

bool Motion::isOverwritten(Value tensor, Operation *from, Operation *last,
                           bool includesLast) {
  return isBetween(
      getWriters(from->getBlock()).ofOwner[inPlace.getOwner(tensor)], from,
      last, includesLast);
}

bool Motion::isOverwritten(Value tensor, Operation *from, Operation *to) {
  Operation *last = from->getBlock()->findAncestorOpInBlock(*to);
  assert(last && "`to` is in the block of `from`, or below it");
  return isOverwritten(tensor, from, last, /*includesLast=*/last != to);
}

bool Motion::isDisturbed(Value tensor, Operation *from, Operation *last) {
  if (!mayHaveWrite(from, last))
    return false;
  Writers &all = getWriters(from->getBlock());
  const Aliases::Class &own = getAliases(tensor);
  auto has = [&](const Positions &some) { return isBetween(some, from, last); };
  if (has(all.storing[&own]) ||
      (has(all.passing[&own]) && aliases->hasMutableGlobals()))
    return true;
  if (own.isBuffer)
    return has(all.ofMemrefs) || has(all.ofAnyGlobal) || has(all.ofUnknown);
  // A caller may pass what it has loaded, and a callee may return that.
  if (own.isForeign)
    return has(all.ofMemrefs) || has(all.ofAnyGlobal) ||
           (has(all.ofUnknown) && aliases->hasMutableGlobals());
  return llvm::any_of(own.globals, [&](Attribute global) {
    return has(all.ofGlobal[global]) || has(all.ofUnknown);
  });
}

bool Motion::isMemoryWritten(Operation *from, Operation *last) {
  const Writers &all = getWriters(from->getBlock());
  return llvm::any_of(
      std::array{&all.ofMemrefs, &all.ofAnyGlobal, &all.ofUnknown,
                 &all.ofBuffers},
      [&](const Positions *some) { return isBetween(*some, from, last); });
}

bool Motion::mayOverwrite(OpOperand &use) {
  bool isWritten = isTensorArithmetic(use.getOwner());
  forEachDestination(use.getOwner(),
                     [&](Value each) { isWritten |= each == use.get(); });
  return isWritten;
}

bool Motion::isOverwrittenUnseen(Value tensor) {
  ArrayRef<Value> members = getAliases(tensor).members;
  auto isWrittenOutside = [&](Block *block, OpOperand &use) {
    return mayOverwrite(use) && !block->findAncestorOpInBlock(*use.getOwner());
  };
  return llvm::any_of(members, [&](Value argument) {
    return isa<BlockArgument>(argument) &&
           !argument.getParentRegion()->hasOneBlock() &&
           llvm::any_of(members, [&](Value member) {
             return llvm::any_of(member.getUses(), [&](OpOperand &use) {
               return isWrittenOutside(argument.getParentBlock(), use);
             });
           });
  });
}

bool Motion::mayReadLater(Value tensor, Operation *from, Operation *to) {
  Operation *last = from->getBlock()->findAncestorOpInBlock(*to);
  if (!from->getParentRegion()->hasOneBlock() && isOverwrittenUnseen(tensor))
    return false;
  // Another block of the region may be reached on any path.
  if (!last)
    return !hasWrite(from->getParentRegion()) && !mayBeBuffer(tensor);
  // The copy that would keep the old elements would get the write in place of
  // the user's buffer.
  return !isDisturbed(tensor, from, last) &&
         !(mayBeBuffer(tensor) && isOverwritten(tensor, from, to));
}

bool Motion::mayRunBodyIn(Operation *from, Operation *to) {
  Operation *last = from->getBlock()->findAncestorOpInBlock(*to);
  if (!last || (last != to && computes(from)))
    return false;
  auto mayRun = [&](Operation *nested) {
    if (nested == from)
      return true;
    if (!isMemoryEffectFree(nested) &&
        (writes(nested) || mayNotReturn(nested) || isMemoryWritten(from, last)))
      return false;
    return llvm::all_of(getTensorOperands(nested), [&](Value tensor) {
      return !isDisturbed(tensor, from, last) &&
             !isOverwritten(tensor, from, last, /*includesLast=*/true);
    });
  };
  return !from->walk([&](Operation *nested) {
                return WalkResult(success(mayRun(nested)));
              })
              .wasInterrupted();
}

bool Motion::maySink(Operation *from, Operation *to) {
  Operation *last = from->getBlock()->findAncestorOpInBlock(*to);
  if (!last || !from->isBeforeInBlock(last) ||
      (!isa<linalg::LinalgOp>(from) && !isMemoryEffectFree(from)) ||
      writesByItself(from))
    return false;
  return mayRunBodyIn(from, to) &&
         llvm::none_of(getInits(from),
                       [&](Value init) { return mayBeBuffer(init); }) &&
         llvm::all_of(getTensorOperands(from), [&](Value tensor) {
           return tensor.getDefiningOp<tensor::EmptyOp>() ||
                  mayReadLater(tensor, from, to);
         });
}

bool Motion::isFence(Operation *op) {
  bool overwritesBuffer = false;
  forEachDestination(
      op, [&](Value tensor) { overwritesBuffer |= mayBeBuffer(tensor); });
  return overwritesBuffer || writes(op);
}

bool Motion::mayShareBuffer(Value source, OpResult result) {
  Operation *op = result.getOwner();
  // From a branch, a call or a store on, there is no telling who reads it.
  auto mayEscape = [&] {
    Region *body = op->getParentRegion();
    while (!body->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           body->getParentRegion())
      body = body->getParentRegion();
    bool isBuffer = getAliases(source).isBuffer;
    return !aliases->hasMutableGlobals() && !(isBuffer && hasWrite(body));
  };
  for (SmallVector<Value> views = {result}; !views.empty();) {
    for (Operation *user : views.pop_back_val().getUsers()) {
      if (isReshapeOrCast(user) || isa<tensor::ExtractSliceOp>(user))
        views.push_back(user->getResult(0));
      else if (passesBufferOn(user) || writesByItself(user)
                   ? !mayEscape()
                   : !isa<tensor::DimOp>(user) &&
                         !mayReadLater(source, op, user))
        return false;
    }
  }
  return true;
}

bool Motion::isSureToRun(Operation *op, scf::ForOp loop) {
  std::optional<int64_t> start = getConstantInteger(loop.getLowerBound()),
                         end = getConstantInteger(loop.getUpperBound());
  if (!start || !end || *start < 0 || *start >= *end)
    return false;
  auto [entry, isNew] = firstGuards.try_emplace(loop.getBody());
  if (isNew)
    entry->second = &*llvm::find_if(*loop.getBody(), [](Operation &each) {
      return !each.getNextNode() || mayNotReturn(&each);
    });
  return !entry->second->isBeforeInBlock(op);
}

bool Motion::mayHoist(Operation *op, scf::ForOp loop) {
  if (!isPure(op) || !(cannotTrap(op) || isSureToRun(op, loop)))
    return false;
  auto isSteady = [&](Value value) {
    if (!isa<TensorType>(value.getType()) || !hasWrite(loop.getBody()))
      return true;
    const Aliases::Class &own = getAliases(value);
    return !own.isBuffer && !own.isForeign && !aliases->hasMutableGlobals();
  };
  auto check = [&](Operation *nested) {
    return WalkResult(success(llvm::all_of(nested->getOperands(), isSteady) &&
                              llvm::all_of(nested->getResults(), isSteady)));
  };
  return llvm::none_of(getInits(op),
                       [&](Value init) { return mayBeBuffer(init); }) &&
         !op->walk(check).wasInterrupted();
}

/// Whether `subset` provably lies inside its tensor.
static bool isInBounds(SubsetOpInterface subset) {
  auto type = cast<ShapedType>(subset.getTensorContainer().getType());
  auto transfer = dyn_cast<VectorTransferOpInterface>(*subset);
  if (!type.hasStaticShape() || type.getNumElements() == 0)
    return false;
  // The verifier has checked a static slice.
  if (!transfer)
    return llvm::all_of(subset->getOperandTypes(), llvm::IsaPred<TensorType>);
  return llvm::all_of(transfer.getIndices(), [](Value index) {
    return getConstantInteger(index) == 0;
  });
}

bool Motion::mayHoistSubsets(scf::ForOp loop) {
  auto isOutside = [&](Value value) {
    return loop.isDefinedOutsideOfLoop(value);
  };
  auto check = [&](SubsetOpInterface subset) {
    bool isCandidate =
        isa<SubsetExtractionOpInterface>(*subset) &&
        !isOutside(subset->getOperand(0)) &&
        llvm::all_of(subset->getOperands().drop_front(), isOutside);
    // MLIR takes one from an inner loop too, and makes invalid IR of that.
    return WalkResult(
        success(!isCandidate ||
                (subset->getParentOp() == loop &&
                 (isInBounds(subset) ||
                  isSureToRun(loop.getBody()->getTerminator(), loop)))));
  };
  return !hasWrite(loop.getBody()) && !loop->walk(check).wasInterrupted();
}
