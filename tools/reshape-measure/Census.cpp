//===- Census.cpp - The quality of IR, in numbers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

static bool isKernel(Operation *op) {
  if (isa<linalg::LinalgOp, linalg::SoftmaxOp, linalg::PackOp, linalg::UnPackOp,
          tensor::PadOp, tensor::ConcatOp>(op))
    return true;
  return op->getNumResults() && isa<TensorType>(op->getResult(0).getType()) &&
         OpTrait::hasElementwiseMappableTraits(op);
}

/// Zero if a dim is dynamic.
static int64_t countPoints(ArrayRef<int64_t> extents) {
  return ShapedType::isDynamicShape(extents)
             ? 0
             : ShapedType::getNumElements(extents);
}

static int64_t countBytes(Operation *kernel) {
  DataLayout layout;
  int64_t bytes = 0;
  for (Type result : kernel->getResultTypes())
    if (auto type = dyn_cast<RankedTensorType>(result))
      bytes += countPoints(type.getShape()) *
               static_cast<int64_t>(layout.getTypeSize(type.getElementType()));
  return bytes;
}

/// Loop points times the arithmetic ops in the body.
static int64_t countWork(Operation *kernel) {
  auto structured = dyn_cast<linalg::LinalgOp>(kernel);
  if (!structured)
    return OpTrait::hasElementwiseMappableTraits(kernel)
               ? countPoints(cast<ShapedType>(kernel->getResult(0).getType())
                                 .getShape())
               : 0;
  int64_t steps = 0;
  structured.getBlock()->walk(
      [&](Operation *op) { steps += op->hasTrait<OpTrait::Elementwise>(); });
  return steps * countPoints(structured.getStaticLoopRanges());
}

/// How often `op` runs, as far as the bounds of its loops are constant.
static int64_t countTrips(Operation *op) {
  int64_t trips = 1;
  for (auto loop = op->getParentOfType<LoopLikeOpInterface>(); loop;
       loop = loop->getParentOfType<LoopLikeOpInterface>()) {
    auto getConstants = [](std::optional<SmallVector<OpFoldResult>> values) {
      return values ? getConstantIntValues(*values) : std::nullopt;
    };
    auto starts = getConstants(loop.getLoopLowerBounds()),
         ends = getConstants(loop.getLoopUpperBounds()),
         steps = getConstants(loop.getLoopSteps());
    if (starts && ends && steps)
      for (auto [start, end, step] : llvm::zip_equal(*starts, *ends, *steps))
        trips *=
            llvm::divideCeilSigned(std::max<int64_t>(end - start, 0), step);
  }
  return trips;
}

llvm::json::Object reshape::measure::takeCensus(ModuleOp module) {
  int64_t ops = 0, named = 0, matmuls = 0, loops = 0, unitLoops = 0;
  int64_t kernels = 0, dynamic = 0, bytes = 0, work = 0;
  int64_t outerBytes = 0, repeatedWork = 0;
  module.walk([&](Operation *op) {
    ++ops;
    // A fill may be made again for each use, so their number says nothing.
    if (isa<linalg::FillOp>(op))
      return;
    if ((isKernel(op) || isa<LoopLikeOpInterface>(op)) &&
        isa<FunctionOpInterface>(op->getParentOp()))
      outerBytes += countBytes(op);
    if (isKernel(op)) {
      repeatedWork += countWork(op) * countTrips(op);
      ++kernels;
      dynamic += llvm::any_of(op->getOperandTypes(), [](Type type) {
        return isa<ShapedType>(type) &&
               !cast<ShapedType>(type).hasStaticShape();
      });
      bytes += countBytes(op);
      work += countWork(op);
    }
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
      {"kernels", kernels},
      {"dynamic", dynamic},
      {"bytes", bytes},
      {"outer_bytes", outerBytes},
      {"work", work},
      {"repeated_work", repeatedWork},
      {"loops", loops},
      {"unit_loops", unitLoops}};
}
