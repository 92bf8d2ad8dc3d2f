//===- WriteOrder.cpp - Whether a read may move down ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/WriteOrder.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::reshape;

Value WriteOrder::getParentTensor(Value tensor) {
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    return slice.getSource();
  Value reused = getDestination(tensor);
  return reused && reused.getDefiningOp<tensor::EmptyOp>() ? nullptr : reused;
}

Value WriteOrder::getOwner(Value tensor) {
  SmallVector<Value> chain;
  while (owners.try_emplace(tensor, tensor).second) {
    chain.push_back(tensor);
    if (Value parent = getParentTensor(tensor))
      tensor = parent;
  }
  Value owner = owners.lookup(tensor);
  for (Value link : chain)
    owners[link] = owner;
  return owner;
}

void WriteOrder::forEachDestination(Operation *op,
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
        if (Value destination = getDestination(result))
          visit(destination);
  });
}

static bool mayWriteMemory(Operation *op) {
  auto effects = getEffectsRecursively(op);
  return !effects ||
         llvm::any_of(*effects, [](const MemoryEffects::EffectInstance &each) {
           return isa<MemoryEffects::Write, MemoryEffects::Free>(
               each.getEffect());
         });
}

void WriteOrder::index(Block *block) {
  if (!indexed.insert(block).second)
    return;
  for (auto [index, op] : llvm::enumerate(*block)) {
    unsigned position = index;
    positions[&op] = position;
    if (mayWriteMemory(&op))
      writers[{block, Value()}].insert(position);
    if (!ignored.contains(&op))
      forEachDestination(&op, [&](Value destination) {
        writers[{block, getOwner(destination)}].insert(position);
      });
  }
}

bool WriteOrder::hasWriter(Value owner, Operation *first, Operation *last,
                           bool includesLast) {
  auto all = writers.find({first->getBlock(), owner});
  if (all == writers.end())
    return false;
  auto next = all->second.upper_bound(positions.at(first));
  return next != all->second.end() && *next < positions.at(last) + includesLast;
}

bool WriteOrder::isOverwritten(Value tensor, Operation *first, Operation *last,
                               bool includesLast) {
  index(first->getBlock());
  return hasWriter(getOwner(tensor), first, last, includesLast);
}

bool WriteOrder::isMemoryWritten(Operation *first, Operation *last) {
  index(first->getBlock());
  return hasWriter(nullptr, first, last, /*includesLast=*/true);
}

void WriteOrder::place(Operation *newOp, Operation *op) {
  if (indexed.contains(op->getBlock()))
    positions.insert({newOp, positions.at(op)});
}

void WriteOrder::inherit(ValueRange tensors, ValueRange heirs) {
  for (auto [tensor, heir] : llvm::zip_equal(tensors, heirs))
    if (Value owner = owners.lookup(tensor))
      owners[heir] = owner;
}

void WriteOrder::ignore(Operation *op) {
  ignored.insert(op);
  if (indexed.contains(op->getBlock()))
    forEachDestination(op, [&](Value destination) {
      writers[{op->getBlock(), getOwner(destination)}].erase(positions.at(op));
    });
}
