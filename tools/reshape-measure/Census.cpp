//===- Census.cpp - The quality of IR, in numbers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

llvm::json::Object reshape::measure::takeCensus(ModuleOp module) {
  int64_t ops = 0, named = 0, matmuls = 0, loops = 0, unitLoops = 0;
  module.walk([&](Operation *op) {
    ++ops;
    // A fill may be made again for each use, so their number says nothing.
    if (isa<linalg::FillOp>(op))
      return;
    named += isa<linalg::LinalgOp, linalg::SoftmaxOp>(op) &&
             !isa<linalg::GenericOp>(op);
    matmuls += isa<linalg::ContractionOpInterface>(op);
    if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
      loops += structured.getNumLoops();
      unitLoops += llvm::count(structured.getStaticLoopRanges(), 1);
    }
  });
  return llvm::json::Object{
      {"ops", ops},
      {"interior", findInteriorReshapes(module.getOperation()).size()},
      {"named", named},
      {"matmuls", matmuls},
      {"loops", loops},
      {"unit_loops", unitLoops}};
}
