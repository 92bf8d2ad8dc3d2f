//===- Kernel.h - An op as loops, maps and a body ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_KERNEL_H
#define MLIR_RESHAPE_FUSION_KERNEL_H

#include "Algebra/Maps.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// A tensor or scalar, and the subscripts at which loops visit it.
struct Access {
  Value value;
  AffineMap map;
};

/// Whether `body` does more than compute and read.
bool hasSideEffects(Block &body);

/// A linalg op on plain tensors, or an elementwise `arith` or `math` op on
/// them. A copy with other accesses describes what the op is to become.
struct Kernel {
  static std::optional<Kernel> get(Operation *op);

  ArrayRef<Access> getInputs() const {
    return ArrayRef(accesses).take_front(numInputs);
  }
  ArrayRef<Access> getOutputs() const {
    return ArrayRef(accesses).drop_front(numInputs);
  }
  SmallVector<AffineMap> getMaps() const;
  unsigned getNumLoops() const { return iterators.size(); }
  bool isParallel() const;
  /// Whether the body uses the elements of access `number`.
  bool reads(unsigned number) const;
  /// Whether the op replaces all of output `number` without a look at it.
  bool overwrites(unsigned number) const;

  /// The map from the subscripts of output `number` to the loops, if each
  /// element is written exactly once.
  AffineMap invertOutput(unsigned number) const;

  bool hasSideEffects() const { return body && reshape::hasSideEffects(*body); }
  /// Whether the body may also run where the op would not have run it.
  bool isSpeculatable() const;

  Operation *op;
  /// Null for an `arith` or `math` op, whose outputs have no value either.
  Block *body;
  SmallVector<Access, 4> accesses;
  unsigned numInputs;
  SmallVector<utils::IteratorType, 6> iterators;
  /// For each loop, its extent if some type shows that.
  SmallVector<int64_t, 6> extents;
};

/// An op that only rearranges or repeats the elements of one input.
struct Mover {
  static std::optional<Mover> get(Operation *op);
  /// A quick test that every mover passes. `op` may be null.
  static bool mayBe(Operation *op);

  /// Whether each element of the source goes to exactly one place.
  bool isTranspose() const;

  Operation *op;
  /// Its map takes the subscripts of the result.
  Access source;
};

/// Whether `op` is a linalg op with a reduction loop. Most sweeps pass over
/// most ops, so they ask this before they pay for a `Kernel`.
bool hasReduction(Operation *op);

/// Adds what the type of `access` shows to `extents`. Fails if they disagree,
/// which is only valid while dynamic sizes hide it.
LogicalResult addExtents(MutableArrayRef<int64_t> extents, Access access);

/// Whether each subscript is a constant or a loop, and no loop comes twice.
bool hasPlainSubscripts(AffineMap map);

/// Whether some access has `loop` as a subscript, and so gives its extent.
bool givesExtent(ArrayRef<Access> accesses, unsigned loop);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_KERNEL_H
