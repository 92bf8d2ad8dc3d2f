//===- LoweringOps.cpp - The ops on the way to machine code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/CPU.h"
#include "TransformOps/TargetLoop.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"

using namespace mlir;
using namespace mlir::reshape;
using transform::TransformResults;
using transform::TransformRewriter;
using transform::TransformState;

DiagnosedSilenceableFailure
MatchVectorizableOp::apply(TransformRewriter &, TransformResults &results,
                           TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) -> llvm::Expected<Rewritten> {
    if (llvm::Error error = checkIsVectorizable(op))
      return error;
    return Rewritten{{op}, {}};
  });
  loop.setResult(results, 0, loop.all.ops);
  return loop.finish();
}

DiagnosedSilenceableFailure HoistInvariantsOp::apply(TransformRewriter &,
                                                     TransformResults &,
                                                     TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) { return hoistInvariants(loop.handles, op); });
  return loop.finish();
}

DiagnosedSilenceableFailure MakeLowerableOp::apply(TransformRewriter &,
                                                   TransformResults &,
                                                   TransformState &state) {
  TargetLoop loop(*this, state);
  loop.report(
      makeLowerable(loop.handles, Scope(loop.handles.getOps(getScope()), {})));
  return loop.finish();
}
