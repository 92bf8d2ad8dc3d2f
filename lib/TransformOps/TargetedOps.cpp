//===- TargetedOps.cpp - The ops that take targets ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Apply/GeneralReshapes.h"
#include "Apply/RewriteSession.h"
#include "Apply/RewriteState.h"
#include "CPU/CPU.h"
#include "Models/OpKinds.h"
#include "Tiling/Tiles.h"
#include "TransformOps/Handles/HandleRewriter.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;
using transform::TransformResults;
using transform::TransformRewriter;
using transform::TransformState;

static void warnIfNotLowerable(Operation *transformOp, Operation *view) {
  if (!isUnlowerableExpand(view))
    return;
  InFlightDiagnostic warning = emitWarning(
      transformOp->getLoc(), "this makes an expand_shape with two dynamic dims "
                             "in one group, which stock MLIR cannot lower");
  warning.attachNote(view->getLoc())
      << "it gives " << view->getResult(0).getType();
}

namespace {
/// Lets all targeted ops of a script share one cache, also in a loop.
struct ScriptCache : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScriptCache)

  explicit ScriptCache(TransformState &state) : Extension(state) {}

  RewriteCache cache;
};

/// Applies a rewrite to each target of a transform op, in order.
class TargetLoop {
public:
  using Rewrite = function_ref<llvm::Expected<Rewritten>(Operation *)>;
  using Filter = function_ref<bool(Operation *)>;

  TargetLoop(Operation *transformOp, TransformState &state,
             bool allowGeneric = false)
      : handles(transformOp, state),
        session(getOrAddExtension<ScriptCache>(state).cache),
        options{allowGeneric, &session}, transformOp(transformOp),
        targets(
            llvm::to_vector(state.getPayloadOps(transformOp->getOperand(0)))) {}

  void run(Rewrite rewrite) {
    DenseSet<Operation *> visited(targets.size());
    for (position = 0; position < targets.size(); ++position) {
      Operation *target = handles.follow(targets[position]);
      if (!target || !visited.insert(targets[position]).second)
        continue;
      llvm::Expected<Rewritten> result = rewrite(target);
      handles.endRewrite();
      if (!result) {
        report(result.takeError());
        continue;
      }
      for (Operation *op :
           llvm::concat<Operation *>(result->ops, result->views))
        handles.watch(op);
      llvm::for_each(result->views, [&](Operation *view) {
        warnIfNotLowerable(transformOp, view);
      });
      all.ops.append(result->ops);
      all.views.append(result->views);
    }
  }

  void report(llvm::Error error) {
    handleAllErrors(std::move(error), [&](const Refusal &refusal) {
      Diagnostic &diagnostic = diagnostics.emplace_back(
          transformOp->getLoc(), DiagnosticSeverity::Error);
      diagnostic << Twine(refusal.cause);
      diagnostic.attachNote(refusal.op->getLoc()) << Twine(refusal.note);
    });
  }

  void setResult(TransformResults &results, unsigned number,
                 ArrayRef<Operation *> ops, Filter filter = nullptr) {
    SmallVector<Operation *> survivors = handles.follow(ops);
    if (filter)
      llvm::erase_if(survivors, std::not_fn(filter));
    results.set(transformOp->getOpResult(number), survivors);
  }

  /// Returns the rewritten ops and the new reshapes or slices.
  DiagnosedSilenceableFailure finishWithOpsAndViews(TransformResults &results) {
    setResult(results, 0, all.ops);
    setResult(results, 1, all.views, std::not_fn(isCast));
    return finish();
  }

  DiagnosedSilenceableFailure finish() {
    if (diagnostics.empty())
      return DiagnosedSilenceableFailure::success();
    return DiagnosedSilenceableFailure::silenceableFailure(
        std::move(diagnostics));
  }

  static bool isCast(Operation *op) { return isa<CastOpInterface>(op); }

  HandleRewriter handles;
  RewriteSession session;
  RewriteOptions options;
  Operation *transformOp;
  SmallVector<Operation *> targets;
  size_t position = 0;
  Rewritten all;
  SmallVector<Diagnostic> diagnostics;
};
} // namespace

static std::optional<LoopGroups> readGroups(Attribute attribute) {
  auto array = dyn_cast<ArrayAttr>(attribute);
  if (!array)
    return std::nullopt;
  LoopGroups groups;
  for (Attribute element : array) {
    auto group = dyn_cast<ArrayAttr>(element);
    if (!group)
      return std::nullopt;
    SmallVector<int64_t> &loops = groups.emplace_back();
    for (Attribute loop : group) {
      auto number = dyn_cast<IntegerAttr>(loop);
      if (!number || !number.getType().isSignlessInteger(64))
        return std::nullopt;
      loops.push_back(number.getInt());
    }
  }
  return groups;
}

DiagnosedSilenceableFailure CollapseDimsOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state, getAllowGeneric());
  SmallVector<Attribute> attributes;
  if (getGroupsAttr())
    attributes.push_back(getGroupsAttr());
  if (getGroupsParam() && !loop.targets.empty()) {
    attributes = llvm::to_vector(state.getParams(getGroupsParam()));
    if (attributes.size() != 1 && attributes.size() != loop.targets.size())
      return emitSilenceableError()
             << "expected the groups param to hold one value, or one for each "
                "of the "
             << loop.targets.size() << " targets, but it holds "
             << attributes.size();
  }
  SmallVector<std::optional<LoopGroups>, 1> groups;
  for (Attribute attribute : attributes)
    if (!groups.emplace_back(readGroups(attribute)))
      return emitSilenceableError()
             << "expected groups to be an array of arrays of i64, but got "
             << attribute;
  if (groups.empty())
    groups.emplace_back();

  loop.run([&](Operation *target) {
    return collapseDims(loop.handles, target,
                        groups[groups.size() == 1 ? 0 : loop.position],
                        loop.options);
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure ExpandDimOp::apply(TransformRewriter &,
                                               TransformResults &results,
                                               TransformState &state) {
  TargetLoop loop(*this, state, getAllowGeneric());
  for (Value param : loop.targets.empty() ? ValueRange() : getParams()) {
    ArrayRef<Attribute> values = state.getParams(param);
    if (values.size() != 1 && values.size() != loop.targets.size())
      return emitSilenceableError()
             << "expected each param to hold one value, or one for each of the "
             << loop.targets.size() << " targets, but one holds "
             << values.size();
    for (Attribute value : values)
      if (auto number = dyn_cast<IntegerAttr>(value);
          !number || !number.getValue().isSignedIntN(64))
        return emitSilenceableError()
               << "expected a param to hold integers, but got " << value;
  }
  loop.run([&](Operation *target) {
    SmallVector<int64_t> numbers = {getDimAttr().getInt()};
    llvm::append_range(numbers, getSizes());
    auto param = getParams().begin();
    for (int64_t &number : numbers) {
      if (!ShapedType::isDynamic(number))
        continue;
      ArrayRef<Attribute> values = state.getParams(*param++);
      number = cast<IntegerAttr>(values[values.size() == 1 ? 0 : loop.position])
                   .getValue()
                   .getSExtValue();
    }
    return expandDim(loop.handles, target, numbers.front(),
                     ArrayRef(numbers).drop_front(), loop.options);
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure DropUnitDimsOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state, getAllowGeneric());
  loop.run([&](Operation *target) {
    return dropUnitDims(loop.handles, target, getDims(), getViaSlices(),
                        loop.options);
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure CollapsibleDimsOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  TargetLoop loop(*this, state);
  SmallVector<Attribute> params;
  for (Operation *listed : loop.targets) {
    LoopGroups groups;
    if (Operation *target = loop.handles.follow(listed))
      loop.report(
          getCollapsibleDims(target, {getAllowGeneric()}).moveInto(groups));
    params.push_back(loop.handles.getArrayAttr(
        llvm::map_to_vector(groups, [&](ArrayRef<int64_t> group) -> Attribute {
          return loop.handles.getI64ArrayAttr(group);
        })));
  }
  results.setParams(cast<OpResult>(getGroups()), params);
  return loop.finish();
}

template <typename OpTy>
static TileRequest getTileRequest(OpTy op, bool isDividing) {
  auto get = [](IntegerAttr size) { return size ? size.getInt() : 0; };
  return {get(op.getBatchAttr()), get(op.getMAttr()), get(op.getNAttr()),
          get(op.getParallelAttr()), isDividing};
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
  SmallVector<int64_t> sizes;
  if (!targets.empty())
    loop.report(
        getTileSizes(targets.front(), getTileRequest(*this, getDividing()))
            .moveInto(sizes));
  results.setParams(cast<OpResult>(getSizes()),
                    llvm::map_to_vector(sizes, [&](int64_t size) -> Attribute {
                      return loop.handles.getI64IntegerAttr(size);
                    }));
  return loop.finish();
}

template <typename OpTy>
static DiagnosedSilenceableFailure
applyPush(OpTy op, decltype(fuseByCollapsing) fuse, TransformResults &results,
          TransformState &state) {
  TargetLoop loop(op, state, op.getAllowGeneric());
  DenseSet<Operation *> into(llvm::from_range,
                             loop.handles.getOps(op.getInto()));
  auto mayChange = [&](Operation *neighbor) {
    return !op.getInto() || into.contains(neighbor);
  };
  loop.run([&](Operation *target) {
    llvm::Expected<Rewritten> result =
        fuse(loop.handles, target, mayChange, loop.options);
    // An op stays listed under a new name.
    if (result && op.getInto())
      into.insert_range(result->ops);
    return result;
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure FuseByCollapsingOp::apply(TransformRewriter &,
                                                      TransformResults &results,
                                                      TransformState &state) {
  return applyPush(*this, fuseByCollapsing, results, state);
}

DiagnosedSilenceableFailure FuseByExpansionOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  return applyPush(*this, fuseByExpansion, results, state);
}

DiagnosedSilenceableFailure BubbleExpandOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) {
    return bubbleExpand(loop.handles, op, loop.options);
  });
  loop.setResult(results, 0, loop.all.views, isExpand);
  loop.setResult(results, 1, loop.all.views, isCollapse);
  return loop.finish();
}

DiagnosedSilenceableFailure ComposeOp::apply(TransformRewriter &,
                                             TransformResults &results,
                                             TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run(
      [&](Operation *op) { return compose(loop.handles, op, loop.options); });
  loop.setResult(results, 0, loop.all.views, isReshape);
  return loop.finish();
}

DiagnosedSilenceableFailure FoldCastOp::apply(TransformRewriter &,
                                              TransformResults &results,
                                              TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run(
      [&](Operation *op) { return foldCast(loop.handles, op, loop.options); });
  loop.setResult(results, 0, loop.all.ops);
  loop.setResult(results, 1, loop.all.views, TargetLoop::isCast);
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
    return splitRemainders(loop.handles, op,
                           getTileRequest(*this, /*isDividing=*/false));
  });
  loop.setResult(results, 0, loop.all.ops);
  return loop.finish();
}

DiagnosedSilenceableFailure TileAndFuseOp::apply(TransformRewriter &,
                                                 TransformResults &results,
                                                 TransformState &state) {
  TargetLoop loop(*this, state);
  DenseSet<Operation *> producers(llvm::from_range,
                                  loop.handles.getOps(getProducers()));
  loop.run([&](Operation *op) {
    return tileAndFuse(
        loop.handles, op, getTileRequest(*this, getDividing()),
        [&](Operation *producer) { return producers.contains(producer); });
  });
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
