//===- InPlace.cpp - What loops update without a copy ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/InPlace.h"

#include "Analysis/Splats.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::reshape;

Operation *reshape::getEnclosingLoop(Operation *op) {
  while ((op = op->getParentOp()) &&
         !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    if (isa<LoopLikeOpInterface>(op))
      return op;
  return nullptr;
}

Value reshape::getReusedTensor(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result || !isa<TensorType>(value.getType()))
    return nullptr;
  Operation *op = result.getOwner();
  if (isReshapeOrCast(op))
    return op->getOperand(0);
  // An `scf.forall` is a loop too, but only ties its results to its inits.
  if (ValueRange inits = getInits(op); result.getResultNumber() < inits.size())
    return inits[result.getResultNumber()];
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  OpOperand *init = loop ? loop.getTiedLoopInit(result) : nullptr;
  return init ? init->get() : nullptr;
}

Value reshape::getReusedWhenLowered(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !isTensorArithmetic(op))
    return getReusedTensor(value);
  for (Value operand : op->getOperands())
    if (operand.getType() == value.getType())
      return operand;
  return nullptr;
}

bool reshape::mergesStrides(Operation *op) {
  auto collapse = dyn_cast<tensor::CollapseShapeOp>(op);
  return collapse &&
         llvm::any_of(collapse.getReassociationIndices(), [&](auto &group) {
           return llvm::count_if(group, [&](int64_t dim) {
                    return collapse.getSrcType().getDimSize(dim) != 1;
                  }) > 1;
         });
}

/// The first use of `value`, or of a reshape or cast of it, that passes `test`.
static OpOperand *findUse(Value value, function_ref<bool(OpOperand &)> test) {
  SmallVector<Value> views = {value};
  for (size_t i = 0; i < views.size() && i < kMaxLocalChain; ++i) {
    for (OpOperand &use : views[i].getUses()) {
      if (test(use))
        return &use;
      if (isReshapeOrCast(use.getOwner()))
        views.push_back(use.getOwner()->getResult(0));
    }
  }
  return nullptr;
}

bool reshape::keepsLoopContiguous(Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op->getParentOp());
  if (!loop || !mergesStrides(op))
    return false;
  OpOperand *yield = findUse(op->getResult(0), [&](OpOperand &use) {
    return use.getOwner() == loop.getBody()->getTerminator();
  });
  return yield && findUse(loop.getRegionIterArg(yield->getOperandNumber()),
                          [&](OpOperand &use) {
                            return use.getOwner() != op &&
                                   mergesStrides(use.getOwner());
                          });
}

bool reshape::misleadsAboutSize(Value tensor) {
  auto op = tensor.getDefiningOp<linalg::GenericOp>();
  if (!op || cast<ShapedType>(tensor.getType()).hasStaticShape())
    return false;
  AffineMap map = op.getIndexingMapMatchingResult(cast<OpResult>(tensor));
  return llvm::any_of(map.getResults(), llvm::IsaPred<AffineBinaryOpExpr>);
}

bool reshape::statesSizeForCopy(Operation *op) {
  auto mayWrite = [](OpOperand &use) {
    Operation *user = use.getOwner();
    return isa<CallOpInterface>(user) ||
           (!isReshapeOrCast(user) &&
            llvm::any_of(user->getResults(), [&](Value result) {
              return getReusedWhenLowered(result) == use.get();
            }));
  };
  return isReshape(op) && misleadsAboutSize(op->getOperand(0)) &&
         findUse(op->getResult(0), mayWrite);
}

bool reshape::isTakenForDense(OpOperand &use) {
  Operation *op = use.getOwner();
  auto type = dyn_cast<RankedTensorType>(use.get().getType());
  return type && type.getRank() > 1 &&
         ShapedType::isDynamicShape(type.getShape().drop_front()) &&
         (isa<CallOpInterface>(op) ||
          (op->hasTrait<OpTrait::ReturnLike>() &&
           isa<FunctionOpInterface>(op->getParentOp())));
}

/// The end of the chain of parents above `value`. `ends` has the earlier
/// answers.
static Value followChain(Value value, function_ref<Value(Value)> getParent,
                         DenseMap<Value, Value> &ends) {
  // Entering the chain first ends the cycles of graph regions.
  SmallVector<Value> chain;
  while (ends.try_emplace(value, value).second) {
    chain.push_back(value);
    if (Value parent = getParent(value))
      value = parent;
  }
  Value end = ends.lookup(value);
  for (Value link : chain)
    ends[link] = end;
  return end;
}

Value InPlaceFinder::getFirstVersion(Value value) {
  return followChain(value, getReusedWhenLowered, firstVersions);
}

Value InPlaceFinder::getOwner(Value tensor) {
  auto getParent = [&](Value child) -> Value {
    if (auto slice = child.getDefiningOp<tensor::ExtractSliceOp>())
      return slice.getSource();
    Value reused = getDestination(child);
    return reused && reused.getDefiningOp<tensor::EmptyOp>() ? nullptr : reused;
  };
  return followChain(tensor, getParent, owners);
}

void InPlaceFinder::inheritOwner(Value tensor, Value successor) {
  if (Value owner = owners.lookup(tensor))
    owners[successor] = owner;
}

static bool isBranch(Operation *op) {
  return isa_and_present<RegionBranchOpInterface>(op) &&
         !isa<LoopLikeOpInterface>(op);
}

bool InPlaceFinder::isTile(Value value) {
  Operation *op = getFirstVersion(value).getDefiningOp();
  auto slice = dyn_cast_if_present<tensor::ExtractSliceOp>(op);
  // A branch may yield a tile.
  if (!slice)
    return isBranch(op);
  // Writing to a tensor from outside the loop takes a copy in any case.
  Operation *loop = getEnclosingLoop(slice);
  return loop &&
         loop->isAncestor(slice.getSource().getParentRegion()->getParentOp());
}

static bool writesBack(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isInsertion(user))
    return use.getOperandNumber() == 0;
  return user->hasTrait<OpTrait::IsTerminator>() &&
         isBranch(user->getParentOp());
}

/// Whether a use of `value`, or of a tensor that takes over its buffer, passes
/// `test`. `known` has the earlier answers for that test.
static bool bufferReaches(Value value, bool (*test)(OpOperand &),
                          DenseMap<Value, bool> &known) {
  if (auto [entry, isNew] = known.try_emplace(value, false); !isNew)
    return entry->second;
  SmallVector<Value> tree = {value};
  for (size_t i = 0; i < tree.size(); ++i) {
    Value link = tree[i];
    for (OpOperand &use : link.getUses()) {
      known[link] |= test(use);
      for (Value result : use.getOwner()->getResults()) {
        if (getReusedWhenLowered(result) != link)
          continue;
        if (known.try_emplace(result, false).second)
          tree.push_back(result);
        else if (known.lookup(result))
          known[link] = true;
      }
    }
  }
  for (Value link : llvm::reverse(llvm::drop_begin(tree)))
    if (known.lookup(link))
      known[getReusedWhenLowered(link)] = true;
  return known.lookup(value);
}

bool InPlaceFinder::isWrittenBack(Value value) {
  return bufferReaches(value, writesBack, writtenBack);
}

static bool isLoopYield(OpOperand &use) {
  Operation *user = use.getOwner();
  return user->hasTrait<OpTrait::IsTerminator>() &&
         isa<LoopLikeOpInterface>(user->getParentOp());
}

bool InPlaceFinder::isYielded(Value value) {
  return bufferReaches(value, isLoopYield, yielded);
}

Value InPlaceFinder::getDestination(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !isTensorArithmetic(op))
    return getReusedTensor(value);
  if (!getEnclosingLoop(op))
    return nullptr;
  auto owner = dyn_cast<BlockArgument>(getFirstVersion(value));
  bool isCarried =
      owner && isa<LoopLikeOpInterface>(owner.getOwner()->getParentOp());
  bool isHandedOn = isYielded(value) ||
                    ((isCarried || isTile(value)) && isWrittenBack(value));
  return isHandedOn ? getReusedWhenLowered(value) : nullptr;
}

bool InPlaceFinder::isWrittenAndYielded(OpOperand &use, Value root) {
  Operation *loop = getEnclosingLoop(use.getOwner());
  return loop && !loop->isAncestor(root.getParentRegion()->getParentOp()) &&
         llvm::any_of(use.getOwner()->getResults(), [&](Value result) {
           return getReusedWhenLowered(result) == use.get() &&
                  isYielded(result);
         });
}

bool InPlaceFinder::isOnTile(Operation *op) {
  if (!getEnclosingLoop(op))
    return false;
  if (isInsertion(op) && isTile(op->getOperand(0)))
    return true;
  return llvm::any_of(op->getResults(), [&](Value result) {
    return isTile(result) && isWrittenBack(result);
  });
}

bool InPlaceFinder::forbidsReshape(OpOperand &use) {
  Operation *op = use.getOwner();
  if (!getEnclosingLoop(op))
    return false;
  if (isSharedOutput(use))
    return true;
  if (isa<tensor::ExtractSliceOp>(op) || isInsertion(op))
    return isOnTile(op);
  if (op->hasTrait<OpTrait::IsTerminator>())
    return writesBack(use) && isTile(use.get());
  return llvm::any_of(op->getResults(), [&](Value result) {
    return getReusedWhenLowered(result) == use.get() && isTile(result) &&
           isWrittenBack(result);
  });
}

bool InPlaceFinder::isPinnedSlice(Operation *op) {
  if (!isa<tensor::ExtractSliceOp>(op) && !isInsertion(op))
    return false;
  Operation *whole = op->getOperand(isInsertion(op)).getDefiningOp();
  return whole && (isReshapeOrCast(whole) || isUniformSource(whole)) &&
         isOnTile(op);
}

/// Whether `slice` provably takes whole rows that follow each other.
static bool isContiguousSlice(tensor::ExtractSliceOp slice) {
  ArrayRef<int64_t> sizes =
      slice.getStaticSizes().drop_while([](int64_t size) { return size == 1; });
  ArrayRef<int64_t> row = sizes.empty() ? sizes : sizes.drop_front();
  return slice.hasUnitStride() && !ShapedType::isDynamicShape(row) &&
         slice.getSourceType().getShape().take_back(row.size()) == row;
}

InPlaceFinder::Layout InPlaceFinder::getLayout(Value value) {
  if (isa<UnrankedTensorType>(value.getType()))
    return {true, nullptr};
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *op = value.getDefiningOp();
  if (auto slice = dyn_cast_if_present<tensor::ExtractSliceOp>(op))
    return {!isContiguousSlice(slice), slice.getSource()};
  auto loop = dyn_cast<LoopLikeOpInterface>(
      argument ? argument.getOwner()->getParentOp() : op);
  if (!loop && op)
    return {isBranch(op), getReusedWhenLowered(value)};
  if (!loop)
    return {!argument.getOwner()->isEntryBlock(), nullptr};

  // A loop keeps the layout of its init only if it yields the same buffer.
  if (op)
    argument = loop.getTiedLoopRegionIterArg(cast<OpResult>(value));
  OpOperand *init = argument ? loop.getTiedLoopInit(argument) : nullptr;
  if (!init)
    return {true, nullptr};
  OpOperand *yield = loop.getTiedLoopYieldedValue(argument);
  return {yield && getFirstVersion(yield->get()) != argument, init->get()};
}

bool InPlaceFinder::mayHaveGaps(Value value) {
  SmallVector<Value> chain;
  Layout layout{false, value};
  while (!layout.hasGaps && layout.source) {
    auto [entry, isNew] = gaps.try_emplace(layout.source, false);
    if (isNew)
      chain.push_back(layout.source);
    layout = isNew ? getLayout(layout.source) : Layout{entry->second, nullptr};
  }
  for (Value link : chain)
    gaps[link] = layout.hasGaps;
  return layout.hasGaps;
}

Operation *InPlaceFinder::getSliceWithGaps(Value value) {
  auto slice = getFirstVersion(value).getDefiningOp<tensor::ExtractSliceOp>();
  return slice && mayHaveGaps(slice) ? slice : nullptr;
}

Operation *InPlaceFinder::getSliceMadeDense(Operation *op) {
  if (!isa<tensor::CollapseShapeOp>(op))
    return nullptr;
  auto slice = cast_if_present<tensor::ExtractSliceOp>(
      getSliceWithGaps(op->getOperand(0)));
  // Bufferization sees that no other offset fits the dense layout.
  return slice && llvm::all_of(slice.getMixedOffsets(), isZeroInteger) &&
                 bufferReaches(op->getResult(0), isTakenForDense, takenForDense)
             ? slice
             : nullptr;
}
