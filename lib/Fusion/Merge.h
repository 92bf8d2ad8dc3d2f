//===- Merge.h - One generic for several kernels ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_MERGE_H
#define MLIR_RESHAPE_FUSION_MERGE_H

#include "Fusion/Sweep.h"

namespace mlir::reshape {

/// A kernel that runs inside the loops of another.
struct InnerKernel {
  const Kernel *kernel;
  /// From those loops to its own.
  AffineMap loops;
};

/// A generic to build. It yields what its last member does.
struct Merger {
  /// The op of `root` as a generic, with the accesses that `root` has.
  explicit Merger(const Kernel &root);

  /// In program order.
  SmallVector<InnerKernel> members;
  SmallVector<utils::IteratorType, 6> iterators;
  /// A null value, or the result of a member, is replaced with a new
  /// destination.
  SmallVector<Access, 2> outputs;
  /// Marks the outputs to leave out, on which no other may depend.
  llvm::SmallBitVector dropsResult;
  /// Whether inputs whose elements are all alike become scalars.
  bool takesScalars = false;
};

/// Whether all elements of `tensor` are one scalar that may be used instead.
bool isSplat(Sweep &sweep, Value tensor);

/// Builds the op before the last member. An op that only repeats a scalar
/// becomes a fill.
Operation *buildMerged(Sweep &sweep, const Merger &merger);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_MERGE_H
