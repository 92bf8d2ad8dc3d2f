//===- Steps.h - The lowering's own steps -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_LOWERING_STEPS_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_LOWERING_STEPS_H

#include "Guards/GuardOps.h"
#include "Lowering/Lowering.h"

namespace mlir::reshape::check {

/// A fresh tensor of exactly `type`.
Value createEmpty(GuardBuilder &b, Type type, ArrayRef<OpFoldResult> sizes);

// In the order in which they run. None shares code with the rewrites that they
// check, and none runs a folder or a canonicalizer of a reshape.

/// Drops what does not change a value: encodings, memory spaces and fast-math
/// flags.
void dropAnnotations(ModuleOp module);

/// Rewrites `tensor.gather` and `scatter` as loops over their elements.
void lowerGathers(ModuleOp module, GuardMessages &messages);

/// Rewrites the tensor ops that MLIR does not bufferize: softmax, concat, pack,
/// unpack, bitcast and the elementwise ops.
void decomposeTensorOps(ModuleOp module, GuardMessages &messages);

/// Makes all globals `memref.global`s, and lists those that the host has to set
/// before each run.
std::vector<Global> lowerGlobals(ModuleOp module);

/// Guards every reshape, and replaces it with ops that MLIR lowers for any
/// shape and layout.
void lowerReshapes(ModuleOp module, GuardMessages &messages);

/// Makes every undefined value come from memory that nothing has written, and
/// gives each tensor that a branch or call passes on memory of its own.
void separateFreshMemory(ModuleOp module);

/// Replaces every `memref.subview`. MLIR's own lowering tells by the strides
/// which unit dims are dropped, and crashes when they mislead it.
void lowerSubviews(ModuleOp module, GuardMessages &messages);

/// Replaces every `math.clampf`, which MLIR does not lower.
void lowerClamps(ModuleOp module);

/// Computes in f64 what scalar ops do with 8-bit floats, and rounds the result.
void emulateSmallFloats(ModuleOp module);

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_LOWERING_STEPS_H
