//===- GraphOps.cpp - The ops that take a scope ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/RewriteSession.h"
#include "TransformOps/Handles/HandleRewriter.h"
#include "mlir-reshape/Analysis/Explain.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// The arguments with which a graph op calls its function.
struct GraphCall {
  template <typename OpTy>
  GraphCall(OpTy op, transform::TransformState &state, bool allowGeneric)
      : handles(op, state), scope(handles.getOps(op.getScope())),
        barriers(handles.getOps(op.getBarriers())),
        options{allowGeneric, &session} {
    handles.keepsTypesTrue = true;
    session.whyKeepsName = [this](Operation *each) {
      return handles.whyKeepsName(each);
    };
  }

  HandleRewriter handles;
  SmallVector<Operation *> scope, barriers;
  RewriteCache cache;
  RewriteSession session{cache};
  RewriteOptions options;
};
} // namespace

static LoopOptions getLoopOptions(IntegerAttr tileBytes, ArrayAttr mapping) {
  return {tileBytes ? tileBytes.getInt() : LoopOptions().tileBytes, mapping};
}

static void emitEach(ArrayRef<LoopExplanation> explanations) {
  for (const LoopExplanation &explanation : explanations) {
    InFlightDiagnostic remark = mlir::emitRemark(explanation.tensor.getLoc());
    remark << "stays: " << explanation.cause;
    remark.attachNote(explanation.reader->getLoc()) << "this op reads it";
  }
}

template <typename OpTy>
static DiagnosedSilenceableFailure applyAndListChanged(
    OpTy op, decltype(absorb) rewrite, transform::TransformResults &results,
    transform::TransformState &state, bool allowGeneric = false) {
  GraphCall call(op, state, allowGeneric);
  results.set(op->getOpResult(0),
              rewrite(call.handles, call.scope, call.barriers, call.options));
  return DiagnosedSilenceableFailure::success();
}

template <typename OpTy>
static DiagnosedSilenceableFailure
applyAndListInterior(OpTy op, decltype(propagate) rewrite,
                     transform::TransformResults &results,
                     transform::TransformState &state) {
  GraphCall call(op, state, op.getAllowGeneric());
  for (Operation *listed : call.scope)
    call.handles.watch(listed);
  rewrite(call.handles, call.scope, call.barriers, call.options);
  // Finding them takes another walk, which most scripts do not ask for.
  results.set(op->getOpResult(0),
              op.getRemaining().use_empty()
                  ? SmallVector<Operation *>()
                  : findInteriorReshapes(call.handles.follow(call.scope)));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
PropagateOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  return applyAndListInterior(*this, propagate, results, state);
}

DiagnosedSilenceableFailure
CoalesceOp::apply(transform::TransformRewriter &,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  return applyAndListInterior(*this, coalesce, results, state);
}

DiagnosedSilenceableFailure
AbsorbOp::apply(transform::TransformRewriter &,
                transform::TransformResults &results,
                transform::TransformState &state) {
  return applyAndListChanged(*this, absorb, results, state, getAllowGeneric());
}

DiagnosedSilenceableFailure
FuseElementwiseOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  return applyAndListChanged(*this, fuseElementwise, results, state,
                             getAllowGeneric());
}

DiagnosedSilenceableFailure
SpecializeOp::apply(transform::TransformRewriter &,
                    transform::TransformResults &results,
                    transform::TransformState &state) {
  return applyAndListChanged(*this, specialize, results, state);
}

DiagnosedSilenceableFailure
ToMatmulsOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  return applyAndListChanged(*this, toMatmuls, results, state);
}

DiagnosedSilenceableFailure
FuseLoopsOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  GraphCall call(*this, state, /*allowGeneric=*/false);
  results.set(cast<OpResult>(getLoops()),
              fuseLoops(call.handles, call.scope, call.barriers,
                        getLoopOptions(getTileBytesAttr(), getMappingAttr())));
  return DiagnosedSilenceableFailure::success();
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
  GraphCall call(*this, state, getAllowGeneric());
  if (isAboutLoops()) {
    SmallVector<LoopExplanation, 0> tensors = explainLoops(
        call.scope, call.barriers, getLoopOptions(getTileBytesAttr(), nullptr));
    if (isSummary())
      emitSummary(tensors);
    else
      emitEach(tensors);
    return DiagnosedSilenceableFailure::success();
  }
  SmallVector<Explanation, 0> explanations =
      explain(call.scope, call.barriers, call.options);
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
