//===- LoopSpace.h - A rule together with its extents -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_LOOPSPACE_H
#define MLIR_RESHAPE_ALGEBRA_LOOPSPACE_H

#include "Algebra/Extent.h"
#include "mlir-reshape/Interfaces/Rule.h"

namespace mlir::reshape {

using LoopList = SmallVector<unsigned, 4>;

/// Whether such a loop has the same extent in every port.
inline bool isUniform(LoopKind kind) {
  return kind == LoopKind::Parallel || kind == LoopKind::Reduction;
}

struct SizedLoop {
  LoopKind kind = LoopKind::Parallel;
  bool isIndexed = false;
  /// Whether no cut may take a dynamic factor from it.
  bool keepsSymbols = false;
  /// Whether it may go, but not split, though it is not frozen.
  bool staysWhole = false;
  StringRef reason;
  /// If the ports differ, the extent in the last one that cannot omit it.
  Extent extent;
  SmallVector<Extent, 2> offsets;
  /// The extent and offsets count steps. In the scaled port, step `i` is at
  /// `i * scale + phase`.
  int64_t scale = 1;
  int64_t phase = 0;

  bool isUniform() const { return reshape::isUniform(kind); }
  /// Whether the loop runs once and can be dropped.
  bool isUnit() const { return extent.isUnit() && isUniform() && scale == 1; }
};

struct SizedPort : Port {
  Shape shape;
  /// The strides of a memref that may have gaps; otherwise empty.
  SmallVector<int64_t, 0> strides;
  /// The opaque dims that are dynamic in the type, and must stay so.
  SmallVector<unsigned, 0> hiddenDims;

  /// The extent of `loop` in this port, or one if it is not there.
  Extent getExtent(unsigned loop) const;
  /// "operand #1" or "result #0".
  std::string getName() const;
};

/// What planning knows of an op. It refers to no IR, so equal ops share it.
struct LoopSpace {
  SmallVector<SizedLoop, 4> loops;
  SmallVector<SizedPort, 3> ports;
  UnitDimPolicy unitDims = UnitDimPolicy::DropOnly;
  bool becomesGeneric = false;

  Extent getExtent(ArrayRef<unsigned> group) const;
  int64_t getScale(const SizedPort &port, unsigned loop) const {
    return port.isScaled ? loops[loop].scale : 1;
  }
  /// The extent of `loop` in `port`, in steps of the loop.
  Extent getSteps(const SizedPort &port, unsigned loop) const;
  /// The largest cut that passes through the resized `loop`.
  Extent getGrain(unsigned loop) const;
};

/// Whether unit loops and dims keep their neighbors from merging.
enum class UnitLoops : uint8_t { Count, Ignore };

/// Why `group` cannot merge into one loop, or nothing if it can.
std::optional<std::string>
whyNotMerge(const LoopSpace &space, ArrayRef<unsigned> group, UnitLoops units);

/// Why `loop` cannot split into `sizes`, whose product is its extent in some
/// port, or nothing if it can.
std::optional<std::string> whyNotSplit(const LoopSpace &space, unsigned loop,
                                       ArrayRef<Extent> sizes);

/// Partitions the loops into the longest groups that can merge, in the order
/// of their smallest loops. Ignored unit loops are in no group.
SmallVector<LoopList> findMergeableRuns(const LoopSpace &space,
                                        UnitLoops units);

/// Whether the dims `first` to `last` of a memref have no gaps between them.
bool isContiguous(ArrayRef<Extent> shape, ArrayRef<int64_t> strides,
                  unsigned first, unsigned last);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_LOOPSPACE_H
