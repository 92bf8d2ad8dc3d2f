//===- ScheduleLibrary.h - The schedules that the tools carry ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_COMMON_SCHEDULELIBRARY_H
#define MLIR_RESHAPE_TOOLS_COMMON_SCHEDULELIBRARY_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::reshape {

/// `transform-scripts/library.mlir`, as it was when the tool was built.
OwningOpRef<ModuleOp> parseScheduleLibrary(MLIRContext *context);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TOOLS_COMMON_SCHEDULELIBRARY_H
