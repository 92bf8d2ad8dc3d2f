//===- Group.h - Ops that share loops ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_GROUP_H
#define MLIR_RESHAPE_TILING_GROUP_H

#include "Tiling/Dataflow.h"
#include "Tiling/TileChoice.h"

#include <variant>

namespace mlir::reshape {

/// Why two groups stay apart.
enum class Split : uint8_t {
  Write,
  ReadsWhole,
  NoSharedLoop,
  InPlace,
  PathOutside,
  Cost,
  TooLarge
};

/// A connected set of nodes. Along a shared loop, each member reads exactly the
/// tile that its producers in the group wrote.
struct Group {
  struct Entry {
    unsigned node;
    /// The node's own loop for each shared loop.
    DimList loops;
  };

  /// In program order.
  SmallVector<Entry, 1> members;
  TileChoice tiles;

  bool contains(unsigned node) const;
};

/// `node` alone, at its own best tiling.
Group getLoneGroup(const Dataflow &flow, unsigned node, int64_t tileBytes);

/// One group of `above` and `below`, which reads it, whatever that costs and
/// whichever other nodes lie between them.
std::variant<Group, Split> join(const Dataflow &flow, const Group &above,
                                const Group &below, int64_t tileBytes);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_GROUP_H
