//===- TileChoice.h - Tile sizes and their cost -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_TILECHOICE_H
#define MLIR_RESHAPE_TILING_TILECHOICE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::reshape {

/// The size that costs assume of a dynamic dim.
constexpr int64_t kAssumedExtent = 1024;

/// What one tensor means to the cost of a group.
struct Footprint {
  double bytes = 0;
  /// A bit for each shared loop that runs over it.
  uint64_t loops = 0;
  /// The shared loop of its innermost dim, if that has one.
  std::optional<unsigned> innermost = std::nullopt;
  int64_t elementBytes = 4;
};

/// All that the cost of a group depends on.
struct GroupShape {
  /// Of the shared loops. They may be dynamic.
  SmallVector<int64_t, 6> extents;
  SmallVector<Footprint, 8> operands;
  SmallVector<Footprint, 2> yields;
  /// The most bytes of temporaries that are live at once, with no loop cut.
  double liveBytes = 0;
  /// What the temporaries would move if no cache held them.
  double sparedBytes = 0;
};

struct TileChoice {
  /// One for each shared loop, which is zero if that stays whole.
  SmallVector<int64_t, 6> sizes;
  /// The loop along which most operands can stay in the cache.
  unsigned innermost = 0;
  /// The bytes that move beyond the cache.
  double cost = 0;

  bool needsLoop() const;
};

/// The largest tile whose live temporaries fit `tileBytes`, or else the
/// smallest.
TileChoice chooseTiles(const GroupShape &shape, int64_t tileBytes);

int64_t getLargestDivisor(int64_t extent, int64_t limit);

/// A tile size between half of `limit` and `limit`. It divides a static
/// `extent` if it can, and then shares as much with `grain` as it can.
int64_t getEvenSize(int64_t extent, int64_t limit, int64_t grain = 1);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_TILECHOICE_H
