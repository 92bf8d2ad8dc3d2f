//===- Lowerable.cpp - Let stock MLIR lower a scope -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/Edits.h"
#include "Apply/GeneralReshapes.h"
#include "CPU/Bodies.h"
#include "CPU/CPU.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Error reshape::makeLowerable(RewriterBase &rewriter, const Scope &scope) {
  llvm::Error refusals = llvm::Error::success();
  for (Scope::Part &part : scope.getParts()) {
    // Each step may erase what has become dead, so each looks for its own ops.
    ProgramOrder order;
    Edits edits(rewriter, order);
    edits.keepCurrent(&part.tops);
    auto collect = [&](function_ref<bool(Operation *)> isWanted) {
      SmallVector<Operation *> found;
      for (Operation *top : part.sortTops(order))
        top->walk([&](Operation *op) {
          if (isWanted(op) && !isRetired(op))
            found.push_back(op);
        });
      return found;
    };
    // A composite only dies with a later one, which reads it. Packs leave pads.
    for (Operation *op : collect(isComposite))
      refusals = llvm::joinErrors(std::move(refusals), decompose(rewriter, op));
    for (Operation *op : collect(llvm::IsaPred<tensor::PadOp>))
      llvm::cantFail(decompose(rewriter, op));
    // The body of a named op is implied, and so cannot change.
    for (Operation *op : collect([](Operation *each) {
           return isTensorArithmetic(each)
                      ? needsExpansion(each)
                      : isa<linalg::LinalgOp>(each) &&
                            llvm::any_of(llvm::make_pointer_range(
                                             each->getRegion(0).front()),
                                         needsExpansion);
         }))
      exposeBody(rewriter, op);
    for (Operation *op : collect(needsExpansion))
      if (!isa<ShapedType>(op->getResult(0).getType()))
        expandScalarOp(rewriter, op);
    for (Operation *op : collect(isUnlowerableExpand))
      makeExpandLowerable(rewriter, op);
    protectGlobals(rewriter, collect(llvm::IsaPred<ml_program::GlobalLoadOp,
                                                   ml_program::GlobalStoreOp>));
  }
  return refusals;
}
