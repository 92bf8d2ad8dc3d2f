//===- ScheduleLibrary.h - The schedules that the tools carry ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_COMMON_SCHEDULELIBRARY_H
#define MLIR_RESHAPE_TOOLS_COMMON_SCHEDULELIBRARY_H

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::reshape {

/// `transform-scripts/library.mlir`, as it was when the tool was built.
OwningOpRef<ModuleOp> parseScheduleLibrary(MLIRContext *context);

/// The first `@__transform_main` in `root`, or null.
transform::NamedSequenceOp findMainSequence(Operation *root);

/// The lines of `cpu-lowering.txt`, as they were then.
SmallVector<StringRef> getLoweringFlags();

/// Runs passes as `mlir-opt` does for these flags.
LogicalResult runPasses(ModuleOp module, ArrayRef<StringRef> flags);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TOOLS_COMMON_SCHEDULELIBRARY_H
