//===- OpTracker.h - Follow a scope through several rewrites ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_OPTRACKER_H
#define MLIR_RESHAPE_APPLY_OPTRACKER_H

#include "Graph/Scope.h"
#include "Sizes/ProgramOrder.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::reshape {

/// Listens to a rewriter, and keeps one part of a scope, and a list of the ops
/// that have changed in it, up to date.
class OpTracker : private RewriterBase::ForwardingListener {
public:
  OpTracker(RewriterBase &rewriter, Scope &scope, const Scope::Part &part);
  OpTracker(const OpTracker &) = delete;
  OpTracker &operator=(const OpTracker &) = delete;
  ~OpTracker() override;

  /// The function or the listed ops that are left, in program order.
  SmallVector<Operation *> getRoots(ProgramOrder &order) const;

  void noteChanges(ArrayRef<Operation *> ops);
  SmallVector<Operation *> getChanged() const { return changed.getOps(); }

private:
  /// A list from which an op is taken in constant time.
  class OpList {
  public:
    void add(Operation *op);
    /// Lists `heir`, unless it is null, in place of `op`, if that is listed.
    void replace(Operation *op, Operation *heir);
    SmallVector<Operation *> getOps() const;

  private:
    SmallVector<Operation *> ops;
    DenseMap<Operation *, unsigned> positions;
  };

  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationReplaced(Operation *op, Operation *heir) override;
  void notifyOperationErased(Operation *op) override;
  void replace(Operation *op, Operation *heir);

  RewriterBase &rewriter;
  OpBuilder::Listener *outerListener;
  Scope &scope;
  OpList roots;
  OpList changed;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_OPTRACKER_H
