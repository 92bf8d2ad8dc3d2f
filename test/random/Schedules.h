//===- Schedules.h - Run the shipped schedules ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_SCHEDULES_H
#define MLIR_RESHAPE_TEST_RANDOM_SCHEDULES_H

#include "Promises.h"

namespace mlir::reshape::fuzz {

/// Where the schedules are: `transform-scripts/`, unless a flag says otherwise.
extern std::string scriptFolder;

/// The text of a file in that folder, or of a script that includes
/// the library's sequence `name`.
std::string readSchedule(StringRef name);

/// Draws one of the schedules among `ops`, if there is one.
std::optional<Step> drawSchedule(const Program &program,
                                 ArrayRef<const TransformOp *> ops,
                                 Random &random);

/// Applies a schedule to a copy of `before`, which must give valid IR.
Outcome applySchedule(const Program &before, const Step &step);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_SCHEDULES_H
