//===- Carried.cpp - The tensors that loops and branches pass on ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Carried.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::isControlFlow(Operation *op) {
  return isa<RegionBranchOpInterface, LoopLikeOpInterface>(op);
}

namespace {
class CarriedFinder {
public:
  explicit CarriedFinder(Operation *op);

  void followBranches();
  void followLoop();
  SmallVector<Carried, 0> getClasses();

private:
  void tie(OpOperand &source, Value value);
  void tie(OperandRange operands, ValueRange inputs);

  Operation *op;
  /// The numbers of all tensors at the edges of the op and its regions.
  llvm::MapVector<OpOperand *, unsigned> sources;
  llvm::MapVector<Value, unsigned> values;
  llvm::IntEqClasses classes;
};
} // namespace

CarriedFinder::CarriedFinder(Operation *op) : op(op) {
  unsigned count = 0;
  auto addSources = [&](Operation *owner) {
    for (OpOperand &operand : owner->getOpOperands())
      if (isa<TensorType>(operand.get().getType()))
        sources[&operand] = count++;
  };
  auto addValues = [&](ValueRange range) {
    for (Value value : range)
      if (isa<TensorType>(value.getType()))
        values[value] = count++;
  };
  addSources(op);
  for (Region &region : op->getRegions()) {
    addValues(region.getArguments());
    for (Block &block : region)
      if (!block.empty() && block.back().hasTrait<OpTrait::IsTerminator>() &&
          block.hasNoSuccessors())
        addSources(&block.back());
  }
  addValues(op->getResults());
  classes.grow(count);
}

void CarriedFinder::tie(OpOperand &source, Value value) {
  if (sources.contains(&source) && values.contains(value))
    classes.join(sources[&source], values[value]);
}

void CarriedFinder::tie(OperandRange operands, ValueRange inputs) {
  for (auto [index, input] : llvm::enumerate(inputs))
    if (operands.size() == inputs.size())
      tie(operands.getBase()[index], input);
}

void CarriedFinder::followBranches() {
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch)
    return;
  SmallVector<RegionSuccessor> successors;
  branch.getSuccessorRegions(RegionBranchPoint::parent(), successors);
  for (RegionSuccessor next : successors)
    tie(branch.getEntrySuccessorOperands(next), next.getSuccessorInputs());
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      auto exit = dyn_cast_if_present<RegionBranchTerminatorOpInterface>(
          block.empty() ? nullptr : &block.back());
      if (!exit || exit->getNumOperands() == 0)
        continue;
      successors.clear();
      exit.getSuccessorRegions(SmallVector<Attribute>(exit->getNumOperands()),
                               successors);
      for (RegionSuccessor next : successors)
        tie(exit.getSuccessorOperands(next), next.getSuccessorInputs());
    }
  }
}

/// The branches leave out what a known trip count rules out, and all of a
/// `forall`.
void CarriedFinder::followLoop() {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return;
  MutableArrayRef<OpOperand> inits = loop.getInitsMutable();
  for (auto [init, argument] : llvm::zip(inits, loop.getRegionIterArgs()))
    tie(init, argument);
  if (auto yields = loop.getYieldedValuesMutable())
    for (auto [yield, argument] : llvm::zip(*yields, loop.getRegionIterArgs()))
      tie(yield, argument);
  if (std::optional<ResultRange> results = loop.getLoopResults())
    for (auto [init, result] : llvm::zip(inits, *results))
      tie(init, result);
  if (auto writer = dyn_cast<DestinationStyleOpInterface>(op))
    for (OpResult result : op->getResults())
      tie(*writer.getTiedOpOperand(result), result);
}

SmallVector<Carried, 0> CarriedFinder::getClasses() {
  classes.compress();
  SmallVector<Carried, 0> found(classes.getNumClasses(), {op, {}, {}});
  for (auto [source, number] : sources)
    found[classes[number]].sources.push_back(source);
  for (auto [value, number] : values)
    found[classes[number]].values.push_back(value);
  if (llvm::any_of(found, [](const Carried &carried) {
        return carried.sources.empty() || carried.values.empty();
      }))
    return {};
  llvm::erase_if(found, [](const Carried &carried) {
    SmallVector<Type> types(ValueRange(carried.values).getTypes());
    for (OpOperand *source : carried.sources)
      types.push_back(source->get().getType());
    return !llvm::all_equal(types);
  });
  return found;
}

SmallVector<Carried, 0> reshape::findCarried(Operation *op) {
  if (!isControlFlow(op))
    return {};
  CarriedFinder finder(op);
  finder.followBranches();
  finder.followLoop();
  return finder.getClasses();
}
