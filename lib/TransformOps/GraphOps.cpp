//===- GraphOps.cpp - The ops that take a scope ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/Fusion.h"
#include "TransformOps/Handles/HandleRewriter.h"
#include "Transforms/Explain.h"
#include "Transforms/Propagate.h"
#include "Transforms/ToMatmuls.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"

using namespace mlir;
using namespace mlir::reshape;

static Scope::NameKeeper getNameKeeper(HandleRewriter &handles) {
  return [&handles](Operation *op) { return handles.whyKeepsName(op); };
}

template <typename OpTy>
static Scope readScope(OpTy op, HandleRewriter &handles) {
  handles.keepsTypesTrue = true;
  return Scope(handles.getOps(op.getScope()), handles.getOps(op.getBarriers()),
               getNameKeeper(handles));
}

/// For the ops that return what they have changed.
template <typename OpTy, typename Rewrite, typename... Options>
static DiagnosedSilenceableFailure
applyAndList(OpTy op, transform::TransformResults &results,
             transform::TransformState &state, Rewrite rewrite,
             Options... options) {
  HandleRewriter rewriter(op, state);
  results.set(op->getOpResult(0),
              rewrite(rewriter, readScope(op, rewriter), options...));
  return DiagnosedSilenceableFailure::success();
}

template <typename OpTy, typename Rewrite>
static DiagnosedSilenceableFailure
applyToScope(OpTy op, Rewrite rewrite, transform::TransformResults &results,
             transform::TransformState &state) {
  HandleRewriter rewriter(op, state);
  SmallVector<Operation *> scope = rewriter.getOps(op.getScope());
  llvm::for_each(scope, [&](Operation *listed) { rewriter.watch(listed); });
  rewrite(rewriter, readScope(op, rewriter), {op.getAllowGeneric()});
  // Finding them takes another walk, which most scripts do not ask for.
  results.set(op->getOpResult(0),
              op.getRemaining().use_empty()
                  ? SmallVector<Operation *>()
                  : findInteriorReshapes(rewriter.follow(scope)));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
PropagateOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  return applyToScope(*this, propagateIn, results, state);
}

DiagnosedSilenceableFailure
CoalesceOp::apply(transform::TransformRewriter &,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  return applyToScope(*this, coalesceIn, results, state);
}

DiagnosedSilenceableFailure
AbsorbOp::apply(transform::TransformRewriter &,
                transform::TransformResults &results,
                transform::TransformState &state) {
  return applyAndList(*this, results, state, absorbIn,
                      RewriteOptions{getAllowGeneric()});
}

DiagnosedSilenceableFailure
FuseElementwiseOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  return applyAndList(*this, results, state, fuseElementwiseIn,
                      RewriteOptions{getAllowGeneric()});
}

DiagnosedSilenceableFailure
SpecializeOp::apply(transform::TransformRewriter &,
                    transform::TransformResults &results,
                    transform::TransformState &state) {
  return applyAndList(*this, results, state, specializeIn);
}

DiagnosedSilenceableFailure
ToMatmulsOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  return applyAndList(*this, results, state, toMatmulsIn);
}

DiagnosedSilenceableFailure
MatchInteriorOp::apply(transform::TransformRewriter &,
                       transform::TransformResults &results,
                       transform::TransformState &state) {
  HandleRewriter handles(*this, state);
  results.set(cast<OpResult>(getReshapes()),
              findInteriorReshapes(handles.getOps(getScope())));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure ExplainOp::apply(transform::TransformRewriter &,
                                             transform::TransformResults &,
                                             transform::TransformState &state) {
  HandleRewriter handles(*this, state);
  SmallVector<Explanation, 0> explanations =
      explainReshapes(handles.getOps(getScope()), handles.getOps(getBarriers()),
                      getAllowGeneric(), getNameKeeper(handles));
  if (isSummary()) {
    emitSummary(explanations);
    return DiagnosedSilenceableFailure::success();
  }
  for (const Explanation &explanation : explanations) {
    InFlightDiagnostic remark = mlir::emitRemark(explanation.reshape->getLoc());
    if (explanation.cause.empty())
      remark << "goes: propagate would remove this reshape";
    else
      remark << "stays: " << explanation.cause;
    for (const Explanation::Note &note : explanation.notes)
      remark.attachNote(note.op->getLoc()) << note.text;
  }
  return DiagnosedSilenceableFailure::success();
}
