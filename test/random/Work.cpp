//===- Work.cpp - Count the arithmetic that runs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Work.h"
#include "Bits.h"
#include "Random.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

/// The factors of the work of `op`, or none.
static SmallVector<OpFoldResult> getWork(OpBuilder &builder, Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (structured && !isa<linalg::FillOp>(op)) {
    auto factors =
        llvm::map_to_vector(structured.createLoopRanges(builder, op->getLoc()),
                            [](Range range) { return range.size; });
    factors.push_back(builder.getIndexAttr(
        llvm::count_if(*structured.getBlock(), [](Operation &nested) {
          return !isa<linalg::YieldOp, linalg::IndexOp, affine::AffineApplyOp,
                      arith::ConstantOp>(nested);
        })));
    return factors;
  }
  if ((isa<linalg::SoftmaxOp>(op) || op->hasTrait<OpTrait::Elementwise>()) &&
      op->getNumResults() && isa<RankedTensorType>(op->getResult(0).getType()))
    return tensor::getMixedSizes(
        builder, op->getLoc(),
        *llvm::find_if(op->getOperands(), [](Value operand) {
          return isa<TensorType>(operand.getType());
        }));
  return {};
}

/// None if the run stops at an assert.
static std::optional<int64_t> countWork(const Program &original) {
  Program program = original.clone();
  func::FuncOp function = program.getFunction();
  function.getContext()->loadDialect<memref::MemRefDialect>();
  OpBuilder builder(function.getBody());
  Location loc = function.getLoc();
  auto type = MemRefType::get({}, builder.getIndexType());
  Value counter = memref::AllocOp::create(builder, loc, type);
  memref::StoreOp::create(builder, loc, createIndex(builder, loc, 0), counter);
  function.walk([&](Operation *op) {
    if (auto exit = dyn_cast<func::ReturnOp>(op))
      return exit->insertOperands(0, counter);
    builder.setInsertionPoint(op);
    Value work;
    for (OpFoldResult size : getWork(builder, op)) {
      Value factor = getValueOrCreateConstantIndexOp(builder, loc, size);
      work = work ? arith::MulIOp::create(builder, loc, work, factor) : factor;
    }
    if (!work)
      return;
    Value sum = memref::LoadOp::create(builder, loc, counter);
    memref::StoreOp::create(
        builder, loc, arith::AddIOp::create(builder, loc, sum, work), counter);
  });
  (void)function.insertResult(0, type, nullptr);

  auto run = llvm::expectedToOptional(runProgram(program));
  if (!run || run->getResults().empty())
    return std::nullopt;
  return run->getResults().front().getBits(0);
}

MaybeFault fuzz::checkWorkAtRunTime(const Program &before,
                                    const Program &after) {
  std::optional<int64_t> was = countWork(before), is = countWork(after);
  if (!was || !is || *is <= *was)
    return std::nullopt;
  return Fault{Fault::Work,
               cat("it grew from ", *was, " to ", *is, " at run time")};
}
