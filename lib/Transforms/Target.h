//===- Target.h - Checks that all targeted rewrites share -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_TARGET_H
#define MLIR_RESHAPE_TRANSFORMS_TARGET_H

#include "Models/OpKinds.h"
#include "Sizes/ShapeFacts.h"
#include "Transforms/TargetRewriter.h"

namespace mlir::reshape {

enum class RewriteKind : uint8_t {
  Collapse,
  Expand,
  DropUnits,
  Fuse,
  ToMatmul
};

/// The beginning of a request for `LocalPlanner::findChange`.
inline MemoKey beginRequest(RewriteKind kind, RewriteOptions options) {
  MemoKey request;
  request.add(static_cast<uint64_t>(kind));
  request.add(options.allowGeneric);
  return request;
}

inline bool hasSharedOutput(Operation *op) {
  return isInsertion(op) && isSharedOutput(op->getOpOperand(1));
}
constexpr StringLiteral kSharedOutputReason =
    "only propagate and coalesce reshape the shared output of a loop";

/// Refuses an op that is no compute op, and lets `facts` learn from any other.
llvm::Error studyComputeOp(Operation *op, ShapeFacts &facts);

/// Refuses an op that is not a reshape that can be rewritten.
llvm::Error checkIsView(Operation *op, ShapeFacts &facts);

/// Fills `space` for an op from which `facts` has learned, or refuses it.
llvm::Error getLoopSpace(Operation *op, ShapeFacts &facts,
                         RewriteOptions options, LoopSpace &space);

/// For a request of "all that can": such an op gets an empty space instead.
LoopSpace getLoopSpaceOrEmpty(Operation *op, ShapeFacts &facts,
                              RewriteOptions options);

/// Refuses `loops` if one is out of range or named twice.
llvm::Error checkLoopNumbers(Operation *op, const LoopSpace &space,
                             ArrayRef<int64_t> loops);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_TARGET_H
