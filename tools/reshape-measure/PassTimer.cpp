//===- PassTimer.cpp - The time in passes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// --mlir-timing has steps of 0.1 ms, and counts time lost to other processes.
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class Stopwatch : public PassInstrumentation {
public:
  explicit Stopwatch(measure::PassTime &total) : total(total) {}

  void runBeforePass(Pass *pass, Operation *op) override { add(pass, op, -1); }
  void runAfterPass(Pass *pass, Operation *op) override { add(pass, op, 1); }

private:
  void add(Pass *pass, Operation *op, double sign) {
    // Nested passes run within a pass on the root.
    if (op->getParentOp() || pass->getArgument() == "transform-preload-library")
      return;
    total.cpuSeconds += sign * measure::readClock();
    total.wallSeconds += sign * measure::readClock(CLOCK_MONOTONIC);
  }

  measure::PassTime &total;
};
} // namespace

FailureOr<measure::PassTime> measure::timePasses(ModuleOp module,
                                                 StringRef pipeline) {
  PassTime time;
  ScopedDiagnosticHandler marks(module.getContext(), [&](Diagnostic &mark) {
    std::string text = mark.str();
    if (text != "start" && text != "stop")
      return failure();
    time.markedSeconds += (text == "start" ? -1 : 1) * readClock();
    return success();
  });
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.enableVerifier(false);
  passes.addInstrumentation(std::make_unique<Stopwatch>(time));
  if (failed(parsePassPipeline(pipeline, passes)) || failed(passes.run(module)))
    return failure();
  return time;
}
