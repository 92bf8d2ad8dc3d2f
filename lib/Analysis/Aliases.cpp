//===- Aliases.cpp - Tensors that may be one buffer -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Aliases.h"

#include "Analysis/InPlace.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;

static bool holdsTensor(Value value) {
  return isa<TensorType>(value.getType());
}

bool reshape::passesBufferOn(Operation *op) {
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return !holdsTensor(select.getCondition());
  if (isReshapeOrCast(op) || isa<tensor::ExtractSliceOp, tensor::BitcastOp>(op))
    return true;
  return !isTensorArithmetic(op) &&
         !isa_and_present<linalg::LinalgDialect, tensor::TensorDialect,
                          bufferization::BufferizationDialect,
                          ml_program::MLProgramDialect, vector::VectorDialect>(
             op->getDialect());
}

/// Of a loop or a branch, any tensor that goes in may come out anywhere.
void Aliases::joinAround(Operation *op) {
  Value first;
  auto join = [&](ValueRange values) {
    for (Value value : llvm::make_filter_range(values, holdsTensor))
      first = *sets.unionSets(first ? first : value, value);
  };
  join(isReshape(op) ? op->getOperands().take_front() : op->getOperands());
  join(op->getResults());
  for (Block *successor : op->getSuccessors())
    join(successor->getArguments());
  for (Region &region : op->getRegions()) {
    join(region.getArguments());
    for (Block &block : region)
      if (block.mightHaveTerminator())
        join(block.back().getOperands());
  }
}

/// An op that overwrites a writable buffer leaves its result there.
void Aliases::joinWritesToBuffers(Operation *function) {
  SmallVector<Value> pending;
  function->walk([&](bufferization::ToTensorOp op) {
    if (op.getWritable())
      pending.push_back(op.getResult());
  });
  for (DenseSet<Value> seen; !pending.empty();) {
    Value next = pending.pop_back_val();
    if (seen.contains(next))
      continue;
    sets.insert(next);
    for (Value member : llvm::to_vector(sets.members(next))) {
      if (!seen.insert(member).second)
        continue;
      for (Operation *user : member.getUsers())
        for (Value result : user->getResults())
          if (getReusedWhenLowered(result) == member) {
            sets.unionSets(member, result);
            pending.push_back(result);
          }
    }
  }
}

void Aliases::describe(Value tensor, Class &own,
                       SymbolTableCollection &symbols) {
  own.members.push_back(tensor);
  Operation *op = getOwner(tensor);
  if (auto buffer = dyn_cast<bufferization::ToTensorOp>(op)) {
    own.isBuffer = true;
    own.isWritableBuffer |= buffer.getWritable();
  } else if (isa<ml_program::GlobalLoadOp, ml_program::GlobalLoadGraphOp>(op)) {
    auto name = op->getAttrOfType<SymbolRefAttr>("global");
    auto global =
        symbols.lookupNearestSymbolFrom<ml_program::GlobalOp>(op, name);
    if (!global || global.getIsMutable())
      own.globals.push_back(name);
    own.isReadOnly = true;
  } else {
    own.isReadOnly |= isa<arith::ConstantOp, ml_program::GlobalLoadConstOp>(op);
    own.isForeign |= isa<CallOpInterface>(op) ||
                     (op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
                      tensor.getParentBlock()->isEntryBlock());
  }
}

Aliases::Aliases(Operation *op) : classes(1) {
  Operation *function = op;
  while (!function->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         function->getParentOp())
    function = function->getParentOp();
  module = function->getParentWithTrait<OpTrait::SymbolTable>();
  SmallVector<Value> tensors;
  function->walk([&](Block *block) {
    llvm::copy_if(block->getArguments(), std::back_inserter(tensors),
                  holdsTensor);
    for (Operation &each : *block) {
      llvm::copy_if(each.getResults(), std::back_inserter(tensors),
                    holdsTensor);
      if ((each.getNumResults() || each.getNumSuccessors()) &&
          passesBufferOn(&each))
        joinAround(&each);
    }
  });
  joinWritesToBuffers(function);

  SymbolTableCollection symbols;
  for (Value tensor : tensors) {
    auto [entry, isNew] = numbers.try_emplace(
        sets.getOrInsertLeaderValue(tensor), classes.size());
    unsigned number = entry->second;
    if (isNew)
      classes.emplace_back();
    numbers[tensor] = number;
    describe(tensor, classes[number], symbols);
  }
}

const Aliases::Class &Aliases::get(Value tensor) const {
  return classes[numbers.lookup(tensor)];
}

void Aliases::inherit(Value model, Value tensor) {
  unsigned number = numbers.lookup(model);
  numbers[tensor] = number;
}

bool Aliases::hasMutableGlobals() {
  auto isMutable = [](Operation &op) {
    if (auto global = dyn_cast<memref::GlobalOp>(op))
      return !global.getConstant();
    auto global = dyn_cast<ml_program::GlobalOp>(op);
    return global && global.getIsMutable();
  };
  if (!isStateful)
    isStateful =
        !module || llvm::any_of(module->getRegion(0).getOps(), isMutable);
  return *isStateful;
}
