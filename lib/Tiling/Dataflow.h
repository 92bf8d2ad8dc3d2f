//===- Dataflow.h - The ops of a block, without IR --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_DATAFLOW_H
#define MLIR_RESHAPE_TILING_DATAFLOW_H

#include "mlir-reshape/Interfaces/Rule.h"

namespace mlir::reshape {

/// In a `DimList`: no loop of interest runs over this dim.
constexpr int kWhole = kOpaqueDim;

/// All that loop fusion knows of one block.
struct Dataflow {
  struct Tensor {
    /// It may be dynamic.
    SmallVector<int64_t, 6> shape;
    int64_t elementBytes = 4;
    /// The node that computes it.
    std::optional<unsigned> producer = std::nullopt;
    /// How many accesses have it as their root.
    unsigned numReads = 0;
    /// Whether anything but those needs it.
    bool hasOtherUses = false;
  };

  /// A tensor, with the loop of the node behind each dim.
  struct Indexed {
    unsigned tensor = 0;
    DimList dims;
  };

  /// An operand, and the same through the slices and reshapes above it.
  struct Access {
    Indexed operand, root;
    /// Whether the node computes in its buffer.
    bool isDestination = false;
    /// Whether its elements matter.
    bool isRead = true;
  };

  /// An op. Those that can join no group have only `needs` and `follows`.
  struct Node {
    /// For each of its loops. They may be dynamic.
    SmallVector<int64_t, 6> extents;
    /// The loops that a group may share, in the order of the first result.
    DimList shareable;
    SmallVector<Access, 3> reads;
    SmallVector<Indexed, 1> writes;
    /// Whether it passes over its results several times.
    bool accumulates = false;
    /// Earlier nodes that must have finished before it starts.
    SmallVector<unsigned, 2> needs;
    /// Earlier nodes that read a tensor which this one overwrites.
    SmallVector<unsigned, 0> follows;
    /// The number of ops up to here that no read may pass.
    unsigned epoch = 0;
  };

  SmallVector<Tensor, 0> tensors;
  /// In program order.
  SmallVector<Node, 0> nodes;

  /// Calls `visit` with each node that must come before `node`.
  void forEachEarlier(unsigned node, function_ref<void(unsigned)> visit) const {
    llvm::for_each(nodes[node].needs, visit);
    llvm::for_each(nodes[node].follows, visit);
    for (const Access &access : nodes[node].reads)
      if (std::optional<unsigned> producer =
              tensors[access.root.tensor].producer)
        visit(*producer);
  }
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_DATAFLOW_H
