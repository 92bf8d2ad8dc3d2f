//===- Inspect.h - Facts about a payload ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_INSPECT_H
#define MLIR_RESHAPE_TEST_RANDOM_INSPECT_H

#include "mlir/IR/Operation.h"

#include <array>

// Written from the design's definitions, and apart from the engine's analyses,
// so that a fault in those shows.

namespace mlir::reshape::fuzz {

/// Of a tensor or a memref.
bool isReshape(Operation *op);
bool isCast(Operation *op);
/// A compute op on tensors, or a linalg op on memrefs.
bool isCompute(Operation *op);
/// Whether `op` has a value with an encoding, no rank or an extent of zero,
/// or names a library call.
bool isOffLimits(Operation *op);
/// Whether some op needs the elements of `value`, not only its shape.
bool isRead(Value value);

/// Whether `op` writes to a tensor other than a `tensor.empty`.
bool hasDestination(Operation *op);

size_t countInteriorReshapes(Operation *root);

/// For each loop, whether stock bufferization puts a copy into it. Empty if
/// that does not take `module`. A loop that it finds dead gets `ifErased`.
BitVector findCopyingLoops(Operation *module, bool ifErased);

/// What clean IR does not have.
enum class Flaw : uint8_t {
  DeadOp,
  InversePair,
  IdleReshape,
  ReshapedEmpty,
  ReshapedSplat,
  ReshapedFill,
  LooseOutputShape,
  TwoDynamicParts,
};
inline constexpr size_t flawCount =
    static_cast<size_t>(Flaw::TwoDynamicParts) + 1;

StringRef describe(Flaw flaw);

/// The ops that have each flaw.
using Flaws = std::array<SmallVector<Operation *>, flawCount>;
Flaws findFlaws(Operation *root);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_INSPECT_H
