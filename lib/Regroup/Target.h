//===- Target.h - Checks that all targeted rewrites share -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_REGROUP_TARGET_H
#define MLIR_RESHAPE_REGROUP_TARGET_H

#include "Apply/RewriteSession.h"
#include "Models/OpKinds.h"
#include "Sizes/ShapeFacts.h"

namespace mlir::reshape {

enum class RewriteKind : uint8_t {
  Collapse,
  Expand,
  DropUnits,
  Push,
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

/// Plans one compute op and applies the plan. If the request is for "all that
/// can", an op that cannot change is planned with an empty space.
using OpPlanner = function_ref<llvm::Expected<OpPlan>(const LoopSpace &)>;
llvm::Expected<Rewritten> regroupOp(RewriterBase &rewriter, Operation *op,
                                    RewriteOptions options, MemoKey &request,
                                    bool isAllThatCan, OpPlanner planner,
                                    bool viaSlices = false);

/// Refuses an op that is no compute op, and lets `facts` learn from any other.
llvm::Error studyComputeOp(Operation *op, ShapeFacts &facts);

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

#endif // MLIR_RESHAPE_REGROUP_TARGET_H
