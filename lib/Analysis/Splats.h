//===- Splats.h - Tensors whose elements are all alike ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_SPLATS_H
#define MLIR_RESHAPE_ANALYSIS_SPLATS_H

#include "mlir/IR/Builders.h"

namespace mlir::reshape {

/// Whether `op` gives a tensor whose elements are all alike, so that it can be
/// made again in any shape: an empty tensor, a splat, or a fill of an empty
/// tensor. Any other destination says where the elements are to live.
bool isUniformSource(Operation *op);

/// The scalar, or the constant, that `op` repeats as it is: as a splat, a fill,
/// or a generic that yields a value from outside. Otherwise null.
OpFoldResult getRepeatedElement(Operation *op);

/// `element` as a value.
Value createElement(OpBuilder &builder, Location loc, OpFoldResult element);

/// Whether the uniform `source` can be made again with dynamic dims. `arith`
/// has no scalar of a complex type to splat over them.
bool takesDynamicDims(Operation *source);

/// Makes the uniform `source` again, with its attributes, as a tensor of `type`
/// with the dynamic `sizes`.
Operation *remakeUniform(OpBuilder &builder, Operation *source,
                         RankedTensorType type, ValueRange sizes);

/// Fills `destination` with the elements of the uniform `source`, which is no
/// empty tensor and takes dynamic dims.
Operation *fillLike(OpBuilder &builder, Operation *source, Value destination);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_SPLATS_H
