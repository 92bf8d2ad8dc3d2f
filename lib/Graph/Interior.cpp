//===- Interior.cpp - Which reshapes are interior -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Interior.h"

#include "Models/Carried.h"
#include "Models/OpKinds.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::reshape;

bool InteriorFinder::isComputed(Value tensor) {
  // Entering the chain as false first ends the cycles of graph regions.
  SmallVector<Operation *> chain;
  Operation *op = tensor.getDefiningOp();
  while (op && isReshapeOrCast(op) && above.try_emplace(op, false).second) {
    chain.push_back(op);
    tensor = op->getOperand(0);
    op = tensor.getDefiningOp();
  }
  if (!op ? !isControlFlow(getOwner(tensor))
          : !(isReshapeOrCast(op) ? above.lookup(op) : isCompute(op)))
    return false;
  for (Operation *link : chain)
    above[link] = true;
  return true;
}

/// Whether `use` is the source of a reshape or cast, rather than its shape.
static bool isChainLink(OpOperand &use) {
  return use.getOperandNumber() == 0 && isReshapeOrCast(use.getOwner());
}

bool InteriorFinder::hasComputeBelow(Operation *op) {
  if (auto [entry, isNew] = below.try_emplace(op, false); !isNew)
    return entry->second;
  SmallVector<Operation *> tree = {op};
  for (size_t i = 0; i < tree.size(); ++i)
    for (OpOperand &use : tree[i]->getUses())
      if (isChainLink(use) && below.try_emplace(use.getOwner(), false).second)
        tree.push_back(use.getOwner());
  for (Operation *link : llvm::reverse(tree))
    below[link] = llvm::any_of(link->getUses(), [&](OpOperand &use) {
      return isChainLink(use) ? below.lookup(use.getOwner())
                              : isCompute(use.getOwner());
    });
  return below.lookup(op);
}

/// Adds the chains of reshapes and casts that lead into and out of `op`.
static void addAdjacentChains(Operation *op, SetVector<Operation *> &found,
                              DenseSet<Operation *> &descended) {
  for (Value operand : op->getOperands())
    for (Operation *link = operand.getDefiningOp();
         link && isReshapeOrCast(link) && found.insert(link);)
      link = link->getOperand(0).getDefiningOp();
  for (SmallVector<Operation *> pending = {op}; !pending.empty();) {
    for (OpOperand &use : pending.pop_back_val()->getUses()) {
      if (!isChainLink(use) || !descended.insert(use.getOwner()).second)
        continue;
      found.insert(use.getOwner());
      pending.push_back(use.getOwner());
    }
  }
}

SmallVector<Operation *>
reshape::findInteriorReshapes(ArrayRef<Operation *> scope) {
  SetVector<Operation *> candidates;
  DenseSet<Operation *> descended;
  for (Operation *op : scope) {
    op->walk([&](Operation *nested) {
      if (isReshape(nested))
        candidates.insert(nested);
    });
    if (isCompute(op) && !isa<RegionBranchOpInterface>(op))
      addAdjacentChains(op, candidates, descended);
  }
  InteriorFinder finder;
  return llvm::filter_to_vector(candidates, [&](Operation *op) {
    return isReshape(op) && isa<TensorType>(op->getResult(0).getType()) &&
           finder.isComputed(op->getResult(0)) && finder.hasComputeBelow(op);
  });
}
