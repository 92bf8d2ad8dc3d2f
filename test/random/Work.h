//===- Work.h - Count the arithmetic that runs ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_WORK_H
#define MLIR_RESHAPE_TEST_RANDOM_WORK_H

#include "Fault.h"
#include "Program.h"

namespace mlir::reshape::fuzz {

/// Runs both programs, and fails if `after` does more arithmetic on elements.
MaybeFault checkWorkAtRunTime(const Program &before, const Program &after);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_WORK_H
