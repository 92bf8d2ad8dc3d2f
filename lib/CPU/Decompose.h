//===- Decompose.h - The parts of composite ops -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_DECOMPOSE_H
#define MLIR_RESHAPE_CPU_DECOMPOSE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::reshape {

// Each builds ops that compute what `op` does, and returns the last of them.

Operation *createParts(RewriterBase &rewriter, linalg::PackOp op);
Operation *createParts(RewriterBase &rewriter, linalg::UnPackOp op);
Operation *createParts(RewriterBase &rewriter, linalg::SoftmaxOp op);
Operation *createParts(RewriterBase &rewriter, tensor::PadOp op);
Operation *createParts(RewriterBase &rewriter, tensor::ConcatOp op);
Operation *createParts(RewriterBase &rewriter, tensor::GatherOp op);
Operation *createParts(RewriterBase &rewriter, tensor::ScatterOp op);
Operation *createParts(RewriterBase &rewriter, tensor::BitcastOp op);

/// `tensor`, with a cast if it has another type.
Value castTo(OpBuilder &builder, Value tensor, Type type);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_DECOMPOSE_H
