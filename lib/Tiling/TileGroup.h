//===- TileGroup.h - Put a group into one loop ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_TILEGROUP_H
#define MLIR_RESHAPE_TILING_TILEGROUP_H

#include "Apply/Edits.h"
#include "Apply/SizeBuilder.h"
#include "Tiling/Member.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::reshape {

/// A group of ops, ready to be tiled.
struct GroupPlan {
  struct Entry {
    Member member;
    /// Its own loop for each shared loop, or `kWhole`.
    DimList loops;
    /// Whether the tiles only get copies of it. It stays for other users.
    bool isRepeated = false;

    /// For each dim of `port`, the shared loop that cuts it, or `kWhole`.
    DimList getCuts(const Port &port) const;
  };

  /// In program order. The loop takes the place of the last, and nothing before
  /// that may use a member, except other members and views.
  SmallVector<Entry, 0> entries;
  /// One for each shared loop, outermost first.
  Shape extents;
  SmallVector<int64_t> sizes;
  ArrayAttr mapping;
  /// Picks the fills, splats and views that a tile may make again.
  function_ref<bool(Operation *)> mayRepeat;
};

/// Builds the loop of `plan`. `facts` has described its members, and `edits`
/// erases them in the end. `tiles` gets the tile of each entry.
scf::ForallOp tileGroup(RewriterBase &rewriter, Edits &edits, ShapeFacts &facts,
                        const GroupPlan &plan,
                        SmallVectorImpl<Operation *> *tiles = nullptr);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_TILEGROUP_H
