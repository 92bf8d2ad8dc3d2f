//===- Rewrites.h - The rewrites, from C++ ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_REWRITES_H
#define MLIR_RESHAPE_TRANSFORMS_REWRITES_H

// Each function does what the transform op of the same name does to one target.
// It edits IR only through the rewriter, and not at all if it refuses, so a
// pattern may call it. The insertion point stays, or moves down past ops that
// are erased. The context needs the extensions of `registerExtensions`.

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

/// The error of a rewrite that is not possible.
class Refusal : public llvm::ErrorInfo<Refusal> {
public:
  static char ID; // NOLINT: llvm::ErrorInfo fixes the name.

  Refusal(std::string cause, Operation *op, std::string note)
      : cause(std::move(cause)), op(op), note(std::move(note)) {}

  void log(raw_ostream &os) const override { os << cause; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  std::string cause;
  /// The op that is in the way, and what to say there.
  Operation *op;
  std::string note;
};

/// What a rewrite leaves behind.
struct Rewritten {
  /// The compute ops that it changed, or had no need to change.
  SmallVector<Operation *, 2> ops;
  /// The reshapes, slices and casts that it made.
  SmallVector<Operation *, 4> views;
  /// False if there was nothing to do.
  bool isChanged = false;
};

struct RewriteSession;

struct RewriteOptions {
  /// Whether an op may become a `linalg.generic` if it has no named form for
  /// its new shape.
  bool allowGeneric = false;
  /// For this library's own use.
  RewriteSession *session = nullptr;
};

/// Lists of loop numbers.
using LoopGroups = SmallVector<SmallVector<int64_t>>;

/// The largest groups of loops of `op` that can merge.
llvm::Expected<LoopGroups> getCollapsibleDims(Operation *op,
                                              RewriteOptions options = {});

/// Without `groups`, merges all that can merge.
llvm::Expected<Rewritten> collapseDims(RewriterBase &rewriter, Operation *op,
                                       const std::optional<LoopGroups> &groups,
                                       RewriteOptions options = {});

/// One of `sizes` may be -1, for the rest of the extent.
llvm::Expected<Rewritten> expandDim(RewriterBase &rewriter, Operation *op,
                                    int64_t loop, ArrayRef<int64_t> sizes,
                                    RewriteOptions options = {});

/// Without `loops`, drops all unit loops and unit dims that can go.
llvm::Expected<Rewritten> dropUnitDims(RewriterBase &rewriter, Operation *op,
                                       std::optional<ArrayRef<int64_t>> loops,
                                       bool viaSlices = false,
                                       RewriteOptions options = {});

/// If given, `mayChange` picks the ops that the reshape may move through.
llvm::Expected<Rewritten>
fuseByCollapsing(RewriterBase &rewriter, Operation *reshape,
                 function_ref<bool(Operation *)> mayChange = nullptr,
                 RewriteOptions options = {});
llvm::Expected<Rewritten>
fuseByExpansion(RewriterBase &rewriter, Operation *reshape,
                function_ref<bool(Operation *)> mayChange = nullptr,
                RewriteOptions options = {});

llvm::Expected<Rewritten> bubbleExpand(RewriterBase &rewriter,
                                       Operation *expand,
                                       RewriteOptions options = {});
llvm::Expected<Rewritten> compose(RewriterBase &rewriter, Operation *reshape,
                                  RewriteOptions options = {});
llvm::Expected<Rewritten> foldCast(RewriterBase &rewriter, Operation *reshape,
                                   RewriteOptions options = {});

/// Removes every interior reshape that can go by changing the ops of `scope`
/// and those inside them, except for `barriers`. Returns whether any changed.
bool propagate(RewriterBase &rewriter, ArrayRef<Operation *> scope,
               ArrayRef<Operation *> barriers = {},
               RewriteOptions options = {});

/// Gives those ops the lowest rank that adds no interior reshape.
bool coalesce(RewriterBase &rewriter, ArrayRef<Operation *> scope,
              ArrayRef<Operation *> barriers = {}, RewriteOptions options = {});

// These take a scope as `propagate` does, and return the ops that changed.

/// Folds transposes, broadcasts and copies into indexing maps.
SmallVector<Operation *> absorb(RewriterBase &rewriter,
                                ArrayRef<Operation *> scope,
                                ArrayRef<Operation *> barriers = {},
                                RewriteOptions options = {});

/// Merges elementwise ops into their only consumer, never adding work.
SmallVector<Operation *> fuseElementwise(RewriterBase &rewriter,
                                         ArrayRef<Operation *> scope,
                                         ArrayRef<Operation *> barriers = {},
                                         RewriteOptions options = {});

/// Gives contractions and generic movers their most specific names.
SmallVector<Operation *> specialize(RewriterBase &rewriter,
                                    ArrayRef<Operation *> scope,
                                    ArrayRef<Operation *> barriers = {},
                                    RewriteOptions options = {});

/// Makes contractions matmuls or batch matmuls, at the price of reshapes.
SmallVector<Operation *> toMatmuls(RewriterBase &rewriter,
                                   ArrayRef<Operation *> scope,
                                   ArrayRef<Operation *> barriers = {},
                                   RewriteOptions options = {});

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_REWRITES_H
