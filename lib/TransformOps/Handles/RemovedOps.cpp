//===- RemovedOps.cpp - Ops that outlive their removal --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/Handles/RemovedOps.h"

#include "Models/OpKinds.h"
#include "Sizes/ProgramOrder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::reshape;

/// Leaves out discardable attributes, which a new view may inherit at any time.
static Attribute getInherentAttrs(Operation *op) {
  return op->getPropertiesStorageSize() ? op->getPropertiesAsAttribute()
                                        : op->getAttrDictionary();
}

TypeSnapshot::TypeSnapshot(Operation *op)
    : attributes(getInherentAttrs(op)), operands(op->getOperandTypes()),
      results(op->getResultTypes()) {}

void RemovedOps::locate(Operation *op, Operation *root) {
  for (; op; op = op->getParentOp())
    path.push_back(op);
  // A rewrite may reach the neighbors of the root, but no further.
  auto *last =
      std::find_if(llvm::find(path, root), path.end(), [](Operation *outer) {
        return outer->hasTrait<OpTrait::IsIsolatedFromAbove>();
      });
  path.erase(path.begin(), std::min(last, path.end() - 1));
  std::reverse(path.begin(), path.end());
}

// Other threads may be at work beside the op that the interpreter runs on, but
// that op cannot be replaced. So this only compares pointers on its way there.
Operation *RemovedOps::getPayload() const {
  assert(isLocated() && "an op was removed from no payload");
  Operation *payload = path.front();
  for (Operation *inner : llvm::drop_begin(path)) {
    if (llvm::none_of(payload->getRegions(), [&](Region &region) {
          return llvm::is_contained(llvm::make_pointer_range(region.getOps()),
                                    inner);
        }))
      break;
    payload = inner;
  }
  return payload;
}

RemovedOps::~RemovedOps() {
  sweep(nullptr, [](Operation *op) { op->erase(); }, /*isInCopy=*/false);
  for (Operation *op : detached)
    op->destroy();
}

void RemovedOps::setSuccessor(Operation *op, Operation *successor,
                              bool givesResults) {
  if (successor)
    successors.insert_or_assign(op, Successor{successor, successor->getName(),
                                              successor->getLoc(), step,
                                              givesResults});
  else
    successors.erase(op);
}

bool RemovedOps::successorGivesResults(Operation *op) const {
  // The chain of successors ends where `follow` does.
  for (auto successor = successors.find(op);
       successor != successors.end() && has(successor->first);
       successor = successors.find(successor->second.op))
    if (!successor->second.givesResults)
      return false;
  return true;
}

void RemovedOps::detach(Operation *op) {
  op->walk([&](Operation *nested) { gone.insert(nested); });
  op->dropAllReferences();
  op->remove();
  detached.push_back(op);
}

static void markRetired(Operation *op) {
  op->setDiscardableAttr(kRetiredAttr, UnitAttr::get(op->getContext()));
}

/// Any value of `type`, from an op that stock passes can bufferize and erase.
static Value createStandIn(OpBuilder &builder, Location loc, Type type) {
  Operation *op = nullptr;
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    SmallVector<Value> sizes(tensor.getNumDynamicDims());
    for (Value &size : sizes)
      size = createStandIn(builder, loc, builder.getIndexType());
    op = tensor::EmptyOp::create(builder, loc, tensor, sizes);
  } else if (type.isSignlessIntOrIndexOrFloat()) {
    op = arith::ConstantOp::create(builder, loc, builder.getOneAttr(type));
  } else {
    op = UnrealizedConversionCastOp::create(builder, loc, type, ValueRange());
  }
  markRetired(op);
  return op->getResult(0);
}

/// Gives `nested` the types that it was valid with, and stand-ins for what it
/// takes from outside `op`.
static void isolate(Operation *nested, Operation *op,
                    const TypeSnapshots &snapshots) {
  // An op whose attributes have changed was rebuilt, and is valid as it is.
  auto old = snapshots.find(nested);
  bool isOutdated = old != snapshots.end() &&
                    old->second.attributes == getInherentAttrs(nested) &&
                    old->second.operands.size() == nested->getNumOperands();
  OpBuilder builder(op);
  for (OpOperand &operand : nested->getOpOperands())
    if (!op->isAncestor(operand.get().getParentRegion()->getParentOp()))
      operand.set(createStandIn(
          builder, op->getLoc(),
          isOutdated ? old->second.operands[operand.getOperandNumber()]
                     : operand.get().getType()));
  if (isOutdated && nested == op)
    for (auto [result, type] :
         llvm::zip_equal(op->getResults(), old->second.results))
      result.setType(type);
  if (auto index = dyn_cast<linalg::IndexOp>(nested))
    index.setDim(0);
}

void RemovedOps::retire(Operation *op, Operation *successor, Place place,
                        const TypeSnapshots &snapshots) {
  // A renamed op has handed its body on.
  if (successor)
    for (auto [mine, theirs] :
         llvm::zip(op->getRegions(), successor->getRegions()))
      if (IRMapping mapping; mine.empty())
        theirs.cloneInto(&mine, mapping);

  if (place == Place::Attic) {
    if (!attic)
      attic = ModuleOp::create(op->getLoc());
    auto builder = OpBuilder::atBlockEnd(attic->getBody());
    auto function = func::FuncOp::create(
        builder, op->getLoc(),
        ("retired_" + Twine(reinterpret_cast<uintptr_t>(op))).str(),
        builder.getFunctionType({}, {}));
    builder.setInsertionPointToEnd(function.addEntryBlock());
    Operation *end = func::ReturnOp::create(builder, op->getLoc());
    // Unlike a move, this keeps the numbering of the old block.
    op->remove();
    OpBuilder(end).insert(op);
  }
  op->walk([&](Operation *nested) {
    isolate(nested, op, snapshots);
    markRetired(nested);
    retired.insert(nested);
    for (Value result : nested->getResults())
      retiredResults[result] = nested;
  });
  hasRetiredOps = true;
}

bool RemovedOps::exists(const Successor &successor, Operation *op,
                        function_ref<bool(Operation *)> isHeld) {
  if (successor.step == step || gone.contains(successor.op))
    return true;
  auto isInside = [&](Operation *root) {
    return root && root->walk([&](Operation *each) {
                         return each == successor.op ? WalkResult::interrupt()
                                                     : WalkResult::advance();
                       })
                       .wasInterrupted();
  };
  return (isHeld(successor.op) ||
          (op->getBlock() && isShortlyBefore(successor.op, op)) ||
          isInside(getPayload()) || isInside(attic.get())) &&
         successor.op->getName() == successor.name &&
         successor.op->getLoc() == successor.location;
}

Operation *RemovedOps::follow(Operation *op,
                              function_ref<bool(Operation *)> isHeld) {
  while (gone.contains(op) || isRetired(op)) {
    auto successor = successors.find(op);
    if (successor == successors.end() || !exists(successor->second, op, isHeld))
      return nullptr;
    op = successor->second.op;
  }
  return op;
}

void RemovedOps::sweep(function_ref<void(Operation *, Operation *)> release,
                       function_ref<void(Operation *)> erase, bool isInCopy) {
  if (!hasRetiredOps)
    return;
  hasRetiredOps = isInCopy;
  DenseSet<Operation *> all;
  // With the retired ops goes what stock ops have made of them.
  SetVector<Operation *> leftovers;
  auto isLeftover = [&](Value value) {
    return leftovers.contains(value.getDefiningOp());
  };
  getPayload()->walk([&](Operation *op) {
    all.insert(op);
    if (isRetired(op) || llvm::any_of(op->getOperands(), isLeftover))
      leftovers.insert(op);
  });

  if (release) {
    SmallVector<Operation *> found =
        llvm::filter_to_vector(leftovers, isRetired);
    if (attic) {
      attic->walk([&](Operation *op) {
        all.insert(op);
        if (isRetired(op))
          found.push_back(op);
      });
      detached.push_back(attic.release());
    }
    for (Operation *op : found)
      release(op, follow(op, [&](Operation *successor) {
                return all.contains(successor);
              }));
  }
  retired.clear();
  retiredResults.clear();

  // Later ops come first, and an op comes before those inside it.
  DenseSet<Operation *> erased;
  for (Operation *op : llvm::reverse(leftovers)) {
    if (erased.contains(op))
      continue;
    if (isRetired(op) ? op->use_empty() : isOpTriviallyDead(op)) {
      op->walk([&](Operation *nested) { erased.insert(nested); });
      erase(op);
    } else {
      // Folding has put a stand-in constant to use.
      op->removeDiscardableAttr(kRetiredAttr);
    }
  }
}
