//===- UnusedResults.cpp - Drop results that nothing reads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %max, %where = generic (%x) {    =>   %max = generic (%x) { maximumf }
//     cmpf, select, maximumf
//   }

#include "Fusion/UnusedResults.h"

#include "Fusion/Merge.h"

using namespace mlir;
using namespace mlir::reshape;

/// The results that are read, and those whose accumulators they depend on.
static llvm::SmallBitVector findNeededResults(Sweep &sweep,
                                              const Kernel &kernel) {
  llvm::SmallBitVector isNeeded(kernel.op->getNumResults());
  SetVector<Value> needed;
  auto need = [&](unsigned number) {
    isNeeded.set(number);
    needed.insert(kernel.body->back().getOperand(number));
  };
  for (auto [number, output] : llvm::enumerate(kernel.getOutputs()))
    if (sweep.hasFixedPlace(output.value) ||
        !llvm::all_of(kernel.op->getResult(number).getUses(),
                      [&](OpOperand &use) { return sweep.isSizeQuery(use); }))
      need(number);
  for (size_t next = 0; next < needed.size() && !isNeeded.all(); ++next) {
    Value value = needed[next];
    if (value.getParentBlock() != kernel.body)
      continue;
    if (Operation *op = value.getDefiningOp())
      op->walk(
          [&](Operation *each) { needed.insert_range(each->getOperands()); });
    else if (unsigned number = cast<BlockArgument>(value).getArgNumber();
             number >= kernel.numInputs)
      need(number - kernel.numInputs);
  }
  return isNeeded;
}

static bool isOnlyMeasured(Sweep &sweep, Operation *op) {
  return !op->use_empty() &&
         llvm::all_of(op->getUses(),
                      [&](OpOperand &use) { return sweep.isSizeQuery(use); }) &&
         sweep.mayDissolve(op) && wouldOpBeTriviallyDead(op);
}

void reshape::dropUnusedResults(Sweep &sweep) {
  for (Operation *op : llvm::reverse(sweep.ops)) {
    if (isOnlyMeasured(sweep, op)) {
      for (Value result : op->getResults())
        sweep.answerSizeQueries(result);
      sweep.edits.mayBecomeDead(op);
      sweep.noteChange(op);
      continue;
    }
    if (op->getNumResults() < 2 || !op->getNumRegions() || !sweep.mayRename(op))
      continue;
    std::optional<Kernel> kernel = Kernel::get(op);
    if (!kernel || kernel->hasSideEffects())
      continue;
    llvm::SmallBitVector isNeeded = findNeededResults(sweep, *kernel);
    if (isNeeded.all() || isNeeded.none())
      continue;
    Merger merger(*kernel);
    merger.dropsResult = ~isNeeded;
    Operation *smaller = buildMerged(sweep, merger);
    SmallVector<Value> results(isNeeded.size());
    for (auto [number, result] :
         llvm::zip_equal(isNeeded.set_bits(), smaller->getResults()))
      results[number] = result;
    for (unsigned number : merger.dropsResult.set_bits())
      sweep.answerSizeQueries(op->getResult(number));
    sweep.replace(op, smaller, results);
  }
}
