//===- ReshapeTransformOps.h - The transform ops ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_RESHAPETRANSFORMOPS_H
#define MLIR_RESHAPE_TRANSFORMOPS_RESHAPETRANSFORMOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::reshape {
/// The operand of `tile_and_fuse` or `tile_sizes` after the keyword `name`, or
/// null.
Value getClause(Operation *op, StringRef name);
} // namespace mlir::reshape

#define GET_OP_CLASSES
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h.inc"

namespace mlir::reshape {
/// The part of `registerExtensions` that adds these ops.
void registerTransformOps(DialectRegistry &registry);
} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_RESHAPETRANSFORMOPS_H
