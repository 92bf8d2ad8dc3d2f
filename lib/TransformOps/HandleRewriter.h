//===- HandleRewriter.h - Keep handles valid --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_HANDLEREWRITER_H
#define MLIR_RESHAPE_TRANSFORMOPS_HANDLEREWRITER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::reshape {

class RemovedOps;

/// The rewriter of one transform op. Handles follow a replaced op whatever its
/// new name, and lose an erased one.
///
/// Removed ops stay allocated for as long as the rewriter lives, so that their
/// addresses can be looked up. Those that were in a handle stay until the
/// script ends, because `transform.foreach` keeps raw pointers to them.
class HandleRewriter : public IRRewriter {
public:
  HandleRewriter(MLIRContext *context, transform::TransformState &state);
  ~HandleRewriter() override;

  using IRRewriter::replaceOp;
  void replaceOp(Operation *op, Operation *replacement) override;
  void eraseOp(Operation *op) override;

  /// `op`, the op that took its place, or null if it is gone.
  Operation *follow(Operation *op) const;
  /// The ops that `ops` have become, each once.
  SmallVector<Operation *> follow(ArrayRef<Operation *> ops) const;
  /// The ops of `handle`, which may be null, each once.
  SmallVector<Operation *> getOps(Value handle) const;

private:
  void remove(Operation *op, Operation *replacement);

  transform::TransformState &state;
  RemovedOps &removed;
  SmallVector<Operation *> unreferenced;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_HANDLEREWRITER_H
