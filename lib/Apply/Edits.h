//===- Edits.h - Track a rewrite and clean up after it ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_EDITS_H
#define MLIR_RESHAPE_APPLY_EDITS_H

#include "Graph/OpList.h"
#include "Sizes/ProgramOrder.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::reshape {

/// Listens to a rewriter for the length of one rewrite, and knows what became
/// of each op. Ops are erased last, so that the analyses never see a dangling
/// value. The rewriter gets its insertion point back, or the next one that is
/// left.
class Edits : private RewriterBase::ForwardingListener {
public:
  Edits(RewriterBase &rewriter, ProgramOrder &order);
  Edits(const Edits &) = delete;
  Edits &operator=(const Edits &) = delete;
  ~Edits() override;

  /// Erases `op` in `finish` if it is dead by then.
  void mayBecomeDead(Operation *op) { candidates.push_back(op); }
  /// The same for every op that is created from now on. MLIR's utilities leave
  /// some that they had no use for.
  void suspectNewOps() { suspectsNewOps = true; }
  /// Takes values that an op has stopped using.
  void release(ValueRange values);
  /// If `op` is erased, `successor` takes its place in handles. The first one
  /// wins.
  void setSuccessor(Operation *op, Operation *successor) {
    successors.try_emplace(op, successor);
  }
  /// The same for a successor that computes only a part of the results of `op`.
  /// `wholes` take the place of those, if given, and may be null.
  void setPiece(Operation *op, Operation *piece, ValueRange wholes = {});
  /// Erases `op`, which has no uses left, whatever its effects.
  void supersede(Operation *op, Operation *successor);
  /// The same for a successor with other results. Each of `results` is one of
  /// them, or null.
  void supersede(Operation *op, Operation *successor, ValueRange results);
  /// Spares an op that was dead before the rewrite.
  void keep(Operation *op) { kept.insert(op); }

  /// Erases the dead ops, and those that only they used, except for barriers.
  void finish(function_ref<bool(Operation *)> isBarrier = nullptr);

  /// Whether any op has been changed or erased. A new one alone has no use.
  bool isChanged() const { return isModified || !erased.empty(); }

  /// `op`, its successor if it was erased, or null.
  Operation *getSurvivor(Operation *op) const;
  /// From now on, ops that are replaced or erased are so in `lists` too.
  void keepCurrent(ArrayRef<OpList *> lists) {
    llvm::append_range(current, lists);
  }

  /// Counts a view that was changed in place as created.
  void addNewView(Operation *view) { newViews.push_back(view); }

  /// The reshapes, slices and casts created so far.
  ArrayRef<Operation *> getNewViews() const { return newViews; }
  /// The same for the ops that convert indices.
  ArrayRef<Operation *> getNewIndexOps() const { return newIndexOps; }

private:
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, Operation *successor) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
  void updateLists(Operation *op, Operation *successor);
  void erase(Operation *op);

  RewriterBase &rewriter;
  ProgramOrder &order;
  OpBuilder::Listener *outerListener;
  OpBuilder::InsertPoint outerPoint;
  SmallVector<OpList *, 3> current;
  SmallVector<Operation *, 16> candidates;
  SmallVector<Operation *, 2> superseded;
  SmallVector<Operation *, 8> newViews;
  SmallVector<Operation *, 0> newIndexOps;
  llvm::SmallDenseMap<Operation *, Operation *> successors;
  DenseMap<Operation *, SmallVector<Value, 2>> fewerResults;
  DenseMap<Operation *, SmallVector<Value, 1>> pieced;
  llvm::SmallDenseSet<Operation *> kept;
  llvm::SmallDenseSet<Operation *, 16> erased;
  bool isModified = false;
  bool suspectsNewOps = false;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_EDITS_H
