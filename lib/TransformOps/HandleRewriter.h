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

template <typename Extension>
Extension &getOrAddExtension(transform::TransformState &state) {
  auto *known = state.getExtension<Extension>();
  return known ? *known : state.addExtension<Extension>();
}

/// The rewriter of one transform op. Handles follow a replaced op whatever its
/// new name, and lose an erased one.
///
/// A removed op that was in a handle or is watched stays allocated until the
/// script ends, so that its address can be looked up: `transform.foreach` keeps
/// raw pointers to the ops of a handle.
class HandleRewriter : public IRRewriter {
public:
  HandleRewriter(Operation *transformOp, transform::TransformState &state);

  using IRRewriter::replaceOp;
  void replaceOp(Operation *op, Operation *replacement) override;
  void eraseOp(Operation *op) override;

  /// Allows `op` to be followed although it is in no handle.
  void watch(Operation *op) { watched.insert(op); }

  /// `op`, the op that took its place, or null if it is gone.
  Operation *follow(Operation *op) const;
  /// The ops that `ops` have become, each once.
  SmallVector<Operation *> follow(ArrayRef<Operation *> ops) const;
  /// The ops of `handle`, which may be null, each once.
  SmallVector<Operation *> getOps(Value handle) const;

private:
  void remove(Operation *op, Operation *replacement);
  bool isLive(Value handle);
  /// Updates the handles to `op` and its values. Returns whether there are any.
  bool updateHandles(Operation *op, Operation *replacement);

  Operation *transformOp;
  transform::TransformState &state;
  RemovedOps &removed;
  llvm::SmallDenseMap<Value, bool> liveness;
  DenseSet<Operation *> watched;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMOPS_HANDLEREWRITER_H
