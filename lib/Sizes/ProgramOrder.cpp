//===- ProgramOrder.cpp - What runs before what ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/ProgramOrder.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::reshape;

Operation *reshape::getOriginOp(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : &value.getParentBlock()->front();
}

Operation *reshape::getFirstOpAfter(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op->getNextNode() : &value.getParentBlock()->front();
}

Block *reshape::getEnclosingBlock(Block *block) {
  Operation *parent = block->getParentOp();
  if (!parent || parent->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return nullptr;
  return parent->getBlock();
}

bool reshape::encloses(Block *outer, Block *inner) {
  while (inner && inner != outer)
    inner = getEnclosingBlock(inner);
  return inner;
}

bool reshape::isShortlyBefore(Operation *lhs, Operation *rhs) {
  constexpr unsigned kWindow = 32;
  for (unsigned step = 0; step < kWindow && rhs; ++step) {
    rhs = rhs->getPrevNode();
    if (rhs == lhs)
      return true;
  }
  return false;
}

/// `isBeforeInBlock` may renumber the whole block if either op is new, so
/// look around first.
static bool isBefore(Operation *lhs, Operation *rhs) {
  return isShortlyBefore(lhs, rhs) ||
         (lhs != rhs && !isShortlyBefore(rhs, lhs) &&
          lhs->isBeforeInBlock(rhs));
}

bool ProgramOrder::isOrdered(Block *block) {
  if (!block || block == lastOrderedBlock)
    return block;
  // Its ops have no results, so their order cannot matter.
  if (isa_and_present<scf::InParallelOp>(block->getParentOp()))
    return isOrdered(block->getParentOp()->getBlock());
  for (Block *outer = block; outer; outer = getEnclosingBlock(outer))
    if (!outer->getParentOp() || mayBeGraphRegion(*outer->getParent()) ||
        (!outer->isEntryBlock() && !dominance.isReachableFromEntry(outer)))
      return false;
  lastOrderedBlock = block;
  return true;
}

bool ProgramOrder::isAvailable(Value value, Operation *at) {
  Operation *ancestor = value.getParentBlock()->findAncestorOpInBlock(*at);
  if (!ancestor)
    return dominance.properlyDominates(value, at);
  Operation *definition = value.getDefiningOp();
  return !definition || isBefore(definition, ancestor);
}

ArrayRef<Operation *> ProgramOrder::getGuards(Block *block) {
  auto [entry, isNew] = guards.try_emplace(block);
  if (isNew) {
    for (Operation &op : block->without_terminator())
      if (mayNotReturn(&op))
        entry->second.push_back(&op);
    allGuards.insert_range(entry->second);
  }
  return entry->second;
}

bool ProgramOrder::isSureToRun(Operation *op, Operation *at) {
  if (op == at)
    return true;
  if (looksLeft && !guards.contains(op->getBlock())) {
    if (isBefore(op, at))
      return true;
    for (Operation *next = at; looksLeft; next = next->getNextNode()) {
      --looksLeft;
      if (next == op || mayNotReturn(next))
        return next == op;
    }
  }
  ArrayRef<Operation *> all = getGuards(op->getBlock());
  const auto *next = llvm::partition_point(
      all, [&](Operation *guard) { return guard->isBeforeInBlock(at); });
  return next == all.end() || !(*next)->isBeforeInBlock(op);
}

void ProgramOrder::forget(Operation *op) {
  if (allGuards.erase(op))
    guards.erase(op->getBlock());
  for (Region &region : op->getRegions()) {
    dominance.invalidate(&region);
    for (Block &block : region)
      guards.erase(&block);
  }
}

Value ProgramOrder::getLater(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  if (lhs.getParentBlock() != rhs.getParentBlock())
    return dominance.dominates(lhs.getParentBlock(), rhs.getParentBlock())
               ? rhs
               : lhs;
  Operation *lhsOp = lhs.getDefiningOp(), *rhsOp = rhs.getDefiningOp();
  return rhsOp && (!lhsOp || isBefore(lhsOp, rhsOp)) ? rhs : lhs;
}

bool ProgramOrder::precedes(Operation *lhs, Operation *rhs) {
  Operation *other = nullptr;
  Operation *ancestor = lhs;
  while (!(other = ancestor->getParentRegion()->findAncestorOpInRegion(*rhs))) {
    Region *region = ancestor->getParentRegion();
    ancestor = ancestor->getParentOp();
    for (Region &sibling : ancestor->getRegions())
      if (sibling.isAncestor(rhs->getParentRegion()))
        return region->getRegionNumber() < sibling.getRegionNumber();
  }
  if (ancestor == other)
    return ancestor != lhs;
  if (ancestor->getBlock() == other->getBlock())
    return isBefore(ancestor, other);
  auto &tree = dominance.getDomTree(ancestor->getParentRegion());
  tree.updateDFSNumbers();
  return tree.getNode(ancestor->getBlock())->getDFSNumIn() <
         tree.getNode(other->getBlock())->getDFSNumIn();
}

void ProgramOrder::sort(MutableArrayRef<Operation *> ops) {
  llvm::sort(
      ops, [&](Operation *lhs, Operation *rhs) { return precedes(lhs, rhs); });
}
