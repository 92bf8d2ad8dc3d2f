//===- Promises.h - The promises, checked for one step ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_PROMISES_H
#define MLIR_RESHAPE_TEST_RANDOM_PROMISES_H

#include "Bits.h"

namespace mlir::reshape::fuzz {

struct Outcome {
  MaybeFault fault;
  /// Without marks. Its module is null only after a fault.
  Program after;
  bool wasRefused = false;
  bool changedPayload = false;
  size_t interiorBefore = 0, interiorAfter = 0;
};

/// Applies `step` to a copy of `before`, and checks every promise that needs no
/// code to be run.
Outcome applyStep(const Program &before, const Step &step);

/// Checks every promise. Tells a supervisor which fault a crash would be.
Outcome checkStep(const Program &before, const Step &step);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_PROMISES_H
