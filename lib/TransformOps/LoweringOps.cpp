//===- LoweringOps.cpp - The ops on the way to machine code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/CPU.h"
#include "TransformOps/TargetLoop.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"
#include "mlir-reshape/Transforms/CPU.h"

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

DiagnosedSilenceableFailure CheckLowerableOp::apply(TransformRewriter &,
                                                    TransformResults &,
                                                    TransformState &state) {
  TargetLoop loop(*this, state);
  loop.report(checkIsLowerable(Scope(loop.handles.getOps(getScope()), {})));
  return loop.finish();
}

DiagnosedSilenceableFailure VectorizeForCPUOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  TargetLoop loop(*this, state);
  SmallVector<ScalarOp, 0> scalar;
  loop.report(vectorizeForCPU(loop.handles, loop.handles.getOps(getScope()),
                              loop.handles.getOps(getBarriers()),
                              {getFast(), getCpu().value_or("")})
                  .moveInto(scalar));
  SmallVector<Operation *> ops;
  for (const ScalarOp &each : scalar) {
    ops.push_back(each.op);
    if (getExplain())
      mlir::emitRemark(each.op->getLoc()) << "stays scalar: " << each.cause;
  }
  results.set(cast<OpResult>(getScalar()), ops);
  return loop.finish();
}
