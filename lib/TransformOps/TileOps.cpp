//===- TileOps.cpp - The ops on tiles -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Apply/RewriteState.h"
#include "Tiling/Tiles.h"
#include "TransformOps/TargetLoop.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"
#include "mlir-reshape/Transforms/Loops.h"

using namespace mlir;
using namespace mlir::reshape;
using transform::TransformResults;
using transform::TransformRewriter;
using transform::TransformState;

template <typename OpTy>
static TileRequest getLiteralSizes(OpTy op) {
  auto get = [](IntegerAttr size) { return size ? size.getInt() : 0; };
  return {get(op.getBatchAttr()), get(op.getMAttr()), get(op.getNAttr()),
          get(op.getParallelAttr())};
}

template <typename OpTy>
static DiagnosedSilenceableFailure checkSizeParams(OpTy op, TargetLoop &loop) {
  return loop.checkIntegers(
      llvm::filter_to_vector(ValueRange(op.getClauses()), [](Value clause) {
        return isa<transform::TransformParamTypeInterface>(clause.getType());
      }));
}

template <typename OpTy>
static TileRequest getTileRequest(OpTy op, TargetLoop &loop) {
  TileRequest request = getLiteralSizes(op);
  request.isDividing = op.getDividing();
  for (auto [role, size] :
       {std::pair("batch", &request.batch), std::pair("m", &request.m),
        std::pair("n", &request.n), std::pair("parallel", &request.parallel)})
    if (Value param = getClause(op, role))
      *size = loop.getInteger(param);
  return request;
}

DiagnosedSilenceableFailure TileSizesOp::apply(TransformRewriter &,
                                               TransformResults &results,
                                               TransformState &state) {
  TargetLoop loop(*this, state);
  SmallVector<Operation *> targets = loop.handles.follow(loop.targets);
  if (targets.size() > 1) {
    DiagnosedSilenceableFailure failure =
        emitSilenceableError()
        << "expected one target, but got " << targets.size()
        << "; visit them with transform.foreach";
    failure.attachNote(targets[1]->getLoc()) << "this is the second";
    return failure;
  }
  if (DiagnosedSilenceableFailure checked = checkSizeParams(*this, loop);
      !checked.succeeded())
    return checked;
  SmallVector<int64_t> sizes;
  if (!targets.empty())
    loop.report(getTileSizes(targets.front(), getTileRequest(*this, loop))
                    .moveInto(sizes));
  results.setParams(cast<OpResult>(getSizes()),
                    llvm::map_to_vector(sizes, [&](int64_t size) -> Attribute {
                      return loop.handles.getI64IntegerAttr(size);
                    }));
  return loop.finish();
}

DiagnosedSilenceableFailure CopyOperandOp::apply(TransformRewriter &,
                                                 TransformResults &results,
                                                 TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) {
    return copyOperand(loop.handles, op, getNumberAttr().getInt());
  });
  loop.setResult(results, 0, loop.all.views);
  return loop.finish();
}

DiagnosedSilenceableFailure LoopReductionsOp::apply(TransformRewriter &,
                                                    TransformResults &results,
                                                    TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) { return loopReductions(loop.handles, op); });
  loop.setResult(results, 0, loop.all.views);
  return loop.finish();
}

DiagnosedSilenceableFailure SplitRemaindersOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) {
    return splitRemainders(loop.handles, op, getLiteralSizes(*this));
  });
  loop.setResult(results, 0, loop.all.ops);
  return loop.finish();
}

DiagnosedSilenceableFailure TileAndFuseOp::apply(TransformRewriter &,
                                                 TransformResults &results,
                                                 TransformState &state) {
  TargetLoop loop(*this, state);
  if (DiagnosedSilenceableFailure checked = checkSizeParams(*this, loop);
      !checked.succeeded())
    return checked;
  OpList producers(loop.handles.getOps(getProducers())),
      consumers(loop.handles.getOps(getConsumers()));
  llvm::MapVector<Operation *, std::string> outside;
  DenseSet<Operation *> fused;
  auto isProducer = [&](Operation *op) { return producers.contains(op); };
  auto isConsumer = [&](Operation *op) { return consumers.contains(op); };
  loop.run([&](Operation *op) -> llvm::Expected<Rewritten> {
    llvm::Expected<FusedLoop> made = tileAndFuse(
        loop.handles, op,
        {getTileRequest(*this, loop), isProducer, isConsumer, getMapping()});
    if (!made)
      return made.takeError();
    fused.insert_range(made->fused);
    for (auto &[wanted, cause] : made->leftOut)
      outside[wanted] = std::move(cause);
    return Rewritten{{made->tile}, {made->loop}, /*isChanged=*/true};
  });
  // A handle may list a whole model, of which each loop takes a part.
  auto isNear = [&](Operation *op) {
    return fused.contains(op) || outside.contains(op);
  };
  for (const OpList *wanted : {&producers, &consumers})
    if (!fused.empty() && llvm::none_of(wanted->getOps(), isNear))
      for (Operation *op : wanted->getOps())
        outside[op] = "it is no neighbour of an op in there";
  for (auto &[op, cause] : outside)
    if (!fused.contains(op) && loop.handles.follow(op))
      mlir::emitRemark(op->getLoc())
          << "'" << op->getName() << "' stays outside the loop, because "
          << cause;
  loop.setResult(results, 0, loop.all.views);
  return loop.finish();
}

DiagnosedSilenceableFailure MatchMovableOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state);
  auto places = loop.handles.getOps(getPlaces());
  Motion motion;
  loop.run([&](Operation *op) -> llvm::Expected<Rewritten> {
    for (Operation *place : places)
      if (!motion.maySink(op, place))
        return refuse(
            "'" + op->getName().getStringRef() +
                "' may not pass a write, move up, or enter a loop or a branch",
            place, "it may not run here");
    return Rewritten{{op}, {}};
  });
  loop.setResult(results, 0, loop.all.ops);
  return loop.finish();
}
