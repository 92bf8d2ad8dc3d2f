//===- Target.cpp - Checks that all targeted rewrites share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Regroup/Target.h"

#include "Apply/LocalPlanner.h"
#include "Apply/ViaSlices.h"
#include "Models/OpKinds.h"
#include "Sizes/SpaceBuilder.h"
#include "mlir-reshape/Interfaces/RegroupOpInterface.h"

using namespace mlir;
using namespace mlir::reshape;

static std::string quoteName(Operation *op) {
  return ("'" + op->getName().getStringRef() + "'").str();
}

llvm::Error reshape::studyComputeOp(Operation *op, ShapeFacts &facts) {
  // An op with a rule counts on memrefs too.
  bool isOnBuffers =
      isa<RegroupOpInterface>(op) &&
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
  if (!isOnBuffers && !isCompute(op) && !isBoundary(op))
    return refuse("expected a compute op, but got " + quoteName(op), op,
                  "this is the target");
  facts.learnAround(op);
  return llvm::Error::success();
}

llvm::Error reshape::getLoopSpace(Operation *op, ShapeFacts &facts,
                                  RewriteOptions options, LoopSpace &space) {
  if (std::optional<std::string> reason = buildLoopSpace(op, facts, space))
    return refuse("cannot rewrite " + quoteName(op) + " because " + *reason,
                  op);
  if (!options.allowGeneric)
    keepNamed(op, space);
  if (space.becomesGeneric && !options.allowGeneric)
    return refuse(quoteName(op) + " has no named form for another shape; set "
                                  "allow_generic to make it a linalg.generic",
                  op);
  if (hasSharedOutput(op)) {
    for (SizedLoop &loop : space.loops) {
      loop.kind = LoopKind::Frozen;
      loop.reason = kSharedOutputReason;
    }
  }
  return llvm::Error::success();
}

LoopSpace reshape::getLoopSpaceOrEmpty(Operation *op, ShapeFacts &facts,
                                       RewriteOptions options) {
  LoopSpace space;
  if (errorToBool(getLoopSpace(op, facts, options, space)))
    space = LoopSpace();
  return space;
}

llvm::Expected<Rewritten>
reshape::regroupOp(RewriterBase &rewriter, Operation *op,
                   RewriteOptions options, MemoKey &request, bool isAllThatCan,
                   OpPlanner planner, bool viaSlices) {
  SessionRef session(options);
  ShapeFacts facts(session->order, session->isBarrier);
  if (llvm::Error error = studyComputeOp(op, facts))
    return error;
  LocalPlanner local(facts, session->cache);
  llvm::Expected<Change> change =
      local.findChange(op, &request, [&](PlannedOp &planned) -> llvm::Error {
        if (isAllThatCan)
          planned.space = getLoopSpaceOrEmpty(op, facts, options);
        else if (auto error = getLoopSpace(op, facts, options, planned.space))
          return error;
        return planner(planned.space).moveInto(planned.plan);
      });
  if (!change)
    return change.takeError();
  if (!change->plan->changes(*change->space))
    return Rewritten{{op}, {}};
  if (viaSlices && !hasSharedOutput(op)) {
    RewriteState state(rewriter, facts, session->cache);
    return dropViaSlices(state, op, *change->space, *change->plan);
  }
  local.add({op, *change, /*isTarget=*/true});
  return local.apply(rewriter);
}

llvm::Error reshape::checkLoopNumbers(Operation *op, const LoopSpace &space,
                                      ArrayRef<int64_t> loops) {
  size_t numLoops = space.loops.size();
  BitVector isNamed(numLoops);
  for (int64_t loop : loops) {
    if (loop < 0 || loop >= static_cast<int64_t>(numLoops))
      return refuse("loop " + Twine(loop) + " is out of range: the op has " +
                        Twine(numLoops) + (numLoops == 1 ? " loop" : " loops"),
                    op);
    if (isNamed[loop])
      return refuse("loop " + Twine(loop) + " is named twice", op);
    isNamed.set(loop);
  }
  return llvm::Error::success();
}
