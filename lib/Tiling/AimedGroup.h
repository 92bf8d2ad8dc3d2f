//===- AimedGroup.h - The group around one target ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_AIMEDGROUP_H
#define MLIR_RESHAPE_TILING_AIMEDGROUP_H

#include "Analysis/Motion.h"
#include "Tiling/TileGroup.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::reshape {

/// Grows a group from a target whose tiles are given.
class AimedGroup {
public:
  using Filter = function_ref<bool(Operation *)>;

  /// `sizes` has one entry for each loop of `target`, which is zero for some.
  AimedGroup(Member target, ArrayRef<int64_t> sizes, SizeTracer &tracer);

  void addConsumers(Filter isWanted);
  void addProducers(Filter isWanted);

  /// The op that the loop follows.
  Operation *getLast() const { return last; }
  /// The ops above that one which must move below the loop, in order.
  SmallVector<Operation *> findBetween() const;

  GroupPlan takePlan();

  /// Why wanted ops stay outside, as the end of "... because".
  llvm::MapVector<Operation *, std::string> causes;
  /// The wanted producers of which the tiles read overlapping parts.
  SmallVector<Operation *> windowed;

private:
  using Entry = GroupPlan::Entry;

  ViewedTensor findRoot(const Entry &reader, const Port &port) const;
  std::string whyCannotMove(Operation *op, Operation *newLast);
  llvm::Expected<Entry> planConsumer(Operation *op);
  llvm::Expected<Entry> planProducer(Operation *op);

  SizeTracer &tracer;
  Motion motion;
  GroupPlan plan;
  /// The shared loops that have more than one trip.
  SmallVector<unsigned> cutLoops;
  llvm::MapVector<Operation *, Entry> entries;
  Operation *last;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_AIMEDGROUP_H
