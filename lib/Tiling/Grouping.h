//===- Grouping.h - Decide which ops share a loop ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_GROUPING_H
#define MLIR_RESHAPE_TILING_GROUPING_H

#include "Tiling/Group.h"

namespace mlir::reshape {

/// The groups of one block, which are made by merging neighbours while the
/// cost falls, the largest gain first.
class Grouping {
public:
  Grouping(const Dataflow &flow, int64_t tileBytes);

  const Group &getGroup(unsigned node) const { return groups[groupOf[node]]; }
  /// The groups that get a loop, in an order in which they can run.
  SmallVector<const Group *> getLoops() const;
  /// All nodes in that order, in which each loop stands at its last member and
  /// no node has moved up.
  SmallVector<unsigned> getOrder() const;

  /// Why `reader` is not in the group of `producer`.
  Split explain(unsigned producer, unsigned reader);

private:
  /// Gives the merged group, if that is cheaper than the two.
  std::variant<Group, Split> propose(unsigned above, unsigned below) const;
  double getGain(unsigned above, unsigned below, const Group &both) const;
  /// Collects the groups that depend on `above` and stand before `below`.
  /// Says why the two cannot merge, if one of these leads to `below`.
  std::optional<Split> findBetween(unsigned above, unsigned below,
                                   SmallVectorImpl<unsigned> &between) const;
  bool merge(unsigned above, unsigned below, Group both);
  bool sweep();

  const Dataflow &flow;
  int64_t tileBytes;
  SmallVector<SmallVector<unsigned, 2>, 0> successors;
  /// Pairs of a producer and a reader that both have loops to share.
  SmallVector<std::pair<unsigned, unsigned>, 0> edges;
  SmallVector<unsigned, 0> groupOf;
  SmallVector<Group, 0> groups;
  /// For each group: no group that depends on it has a smaller one.
  SmallVector<unsigned, 0> places;
  /// For each group, the number of merges up to its last one.
  SmallVector<unsigned, 0> stamps;
  unsigned numMerges = 0;
  /// For each edge, the number of merges up to when it was last judged.
  SmallVector<std::optional<unsigned>, 0> judged;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_GROUPING_H
