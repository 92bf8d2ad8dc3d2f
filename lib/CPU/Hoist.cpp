//===- Hoist.cpp - Take invariant work out of a loop ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Apply/RewriteState.h"
#include "CPU/CPU.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Expected<Rewritten> reshape::hoistInvariants(RewriterBase &rewriter,
                                                   Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op);
  if (!loop)
    return refuse("expected an scf.for, but got '" +
                      op->getName().getStringRef() + "'",
                  op, "this is the target");
  Motion motion;
  size_t numHoisted = moveLoopInvariantCode(
      &loop.getRegion(),
      [&](Value value, Region *) { return loop.isDefinedOutsideOfLoop(value); },
      [&](Operation *each, Region *) { return motion.mayHoist(each, loop); },
      [&](Operation *each, Region *) { rewriter.moveOpBefore(each, loop); });
  OpBuilder::InsertionGuard guard(rewriter);
  Operation *last =
      motion.mayHoistSubsets(loop)
          ? hoistLoopInvariantSubsets(rewriter, loop).getOperation()
          : op;
  return Rewritten{{last}, {}, numHoisted != 0 || last != op};
}
