//===- Measure.h - What utils/benchmark measures ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_MEASURE_MEASURE_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_MEASURE_MEASURE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/JSON.h"

#include <ctime>

namespace mlir::reshape::measure {

/// Seconds on `clock`. The default one stands still while others have the core.
inline double readClock(clockid_t clock = CLOCK_PROCESS_CPUTIME_ID) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) +
         static_cast<double>(time.tv_nsec) * 1e-9;
}

struct PassTime {
  double cpuSeconds = 0;
  double wallSeconds = 0;
  /// The CPU time between a script's remarks "start" and "stop".
  double markedSeconds = 0;
};

/// Runs the comma-separated passes of `pipeline`. The time leaves out
/// verifying, loading dialects and preloading scripts.
FailureOr<PassTime> timePasses(ModuleOp module, StringRef pipeline);

/// Counts the ops, interior reshapes, named ops, loops and unit loops.
llvm::json::Object takeCensus(ModuleOp module);

/// `stock-patterns`: sets of MLIR's patterns that have no pass of their own.
void registerStockPatternsPass();

} // namespace mlir::reshape::measure

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_MEASURE_MEASURE_H
