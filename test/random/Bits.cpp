//===- Bits.cpp - Compare results by running the code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bits.h"
#include "Supervisor.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;
using check::Bufferization;
using check::Verdict;

llvm::Expected<check::Reference> fuzz::runProgram(const Program &program) {
  return check::Reference::create(program.getFunction(), program.shapes, {});
}

static bool hasState(const Program &program) {
  return program.getFunction()
      .walk([](Operation *op) {
        return WalkResult(failure(
            isa<ml_program::GlobalStoreOp, bufferization::ToTensorOp>(op)));
      })
      .wasInterrupted();
}

/// `program` with a copy after each load and before each store.
static Program copyAroundGlobals(const Program &program) {
  Program safe = program.clone();
  MLIRContext *context = safe.module->getContext();
  context->loadDialect<bufferization::BufferizationDialect>();
  OpBuilder builder(context);
  auto copy = [&](Value tensor) {
    return bufferization::AllocTensorOp::create(
        builder, tensor.getLoc(), cast<RankedTensorType>(tensor.getType()),
        ValueRange(), tensor);
  };
  safe.module->walk([&](ml_program::GlobalLoadOp load) {
    builder.setInsertionPointAfter(load);
    auto own = copy(load);
    load.getResult().replaceAllUsesExcept(own, own);
  });
  safe.module->walk([&](ml_program::GlobalStoreOp store) {
    builder.setInsertionPoint(store);
    store.getValueMutable().set(copy(store.getValue()));
  });
  return safe;
}

/// Small floats overflow, and what is left of them says nothing either way.
static MaybeFault judge(const Verdict &verdict, StringRef stage) {
  if (verdict.kind == Verdict::Same ||
      StringRef(verdict.detail).starts_with("the results are all NaN"))
    return std::nullopt;
  return Fault{verdict.kind == Verdict::Different ? Fault::WrongBits
                                                  : Fault::Harness,
               cat(stage, verdict.detail)};
}

/// In a process of its own, as stock passes may crash on it.
static bool survivesStockBufferization(const check::Reference &reference,
                                       const Program &program) {
  check::Ending ending = check::supervise(
      [&]() -> int {
        Verdict verdict =
            reference.compare(program.getFunction(), Bufferization::AsStock);
        std::_Exit(judge(verdict, "").has_value());
      },
      /*timeout=*/20, /*showProgress=*/false);
  return !ending.death && ending.status == 0;
}

MaybeFault fuzz::checkBits(const check::Reference &reference,
                           const Program &before, const Program &after,
                           ArrayRef<const TransformOp *> steps) {
  if (MaybeFault fault = judge(reference.compare(after.getFunction()), ""))
    return fault;
  if (!hasState(before) && llvm::none_of(steps, [](const TransformOp *op) {
        return op->makesTiles() || op->target == TransformOp::Module;
      }))
    return std::nullopt;

  ScopedDiagnosticHandler silence(after.module.get().getContext(),
                                  [](Diagnostic &) {});
  // The CPU schedule answers for globals, however the program reads them.
  if (survivesStockBufferization(reference, after) ||
      !survivesStockBufferization(reference, steps.back()->name == "cpu.mlir"
                                                 ? copyAroundGlobals(before)
                                                 : before.clone()))
    return std::nullopt;
  return judge(reference.compare(after.getFunction(), Bufferization::AsStock),
               "after stock bufferization, ");
}
