//===- Reducer.h - Shrinks a program that shows a fault ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_REDUCER_H
#define MLIR_RESHAPE_TEST_RANDOM_REDUCER_H

#include "Program.h"

namespace mlir::reshape::fuzz {

/// Cuts away ops and marks for as long as `stillFails`.
Program reduceProgram(Program program,
                      function_ref<bool(const Program &)> stillFails);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_REDUCER_H
