//===- Lowerable.cpp - Let stock MLIR lower a scope -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/CPU.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Error reshape::makeLowerable(RewriterBase &rewriter, const Scope &scope) {
  llvm::Error refusals = llvm::Error::success();
  for (const Scope::Part &part : scope.getParts()) {
    SmallVector<Operation *> composites, accesses;
    auto collect = [&](Operation *op) {
      if (isRetired(op))
        return;
      if (isa<ml_program::GlobalLoadOp, ml_program::GlobalStoreOp>(op))
        accesses.push_back(op);
      else if (isa<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp>(op) ||
               isExpand(op))
        composites.push_back(op);
    };
    for (Operation *root :
         part.ops.empty() ? ArrayRef(part.function) : part.ops)
      root->walk(collect);
    for (Operation *op : composites)
      refusals = llvm::joinErrors(std::move(refusals),
                                  decomposeForLowering(rewriter, op));
    protectGlobals(rewriter, accesses);
  }
  return refusals;
}
