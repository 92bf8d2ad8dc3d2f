//===- TargetLoop.cpp - Apply a rewrite to each target --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/TargetLoop.h"

#include "Apply/GeneralReshapes.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;
using transform::TransformResults;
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
} // namespace

TargetLoop::TargetLoop(Operation *transformOp, TransformState &state,
                       bool allowGeneric)
    : handles(transformOp, state),
      session(getOrAddExtension<ScriptCache>(state).cache),
      options{allowGeneric, &session},
      targets(llvm::to_vector(state.getPayloadOps(transformOp->getOperand(0)))),
      transformOp(transformOp), state(state) {}

DiagnosedSilenceableFailure TargetLoop::checkIntegers(ValueRange params) const {
  for (Value param : targets.empty() ? ValueRange() : params) {
    ArrayRef<Attribute> values = state.getParams(param);
    if (values.size() != 1 && values.size() != targets.size())
      return emitSilenceableFailure(transformOp)
             << "expected each param to hold one value, or one for each of the "
             << targets.size() << " targets, but one holds " << values.size();
    for (Attribute value : values)
      if (auto number = dyn_cast<IntegerAttr>(value);
          !number || !number.getValue().isSignedIntN(64))
        return emitSilenceableFailure(transformOp)
               << "expected a param to hold integers, but got " << value;
  }
  return DiagnosedSilenceableFailure::success();
}

int64_t TargetLoop::getInteger(Value param) const {
  ArrayRef<Attribute> values = state.getParams(param);
  return cast<IntegerAttr>(values[values.size() == 1 ? 0 : position])
      .getValue()
      .getSExtValue();
}

void TargetLoop::run(Rewrite rewrite) {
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
    for (Operation *op : llvm::concat<Operation *>(result->ops, result->views))
      handles.watch(op);
    for (Operation *view : result->views)
      warnIfNotLowerable(transformOp, view);
    all.ops.append(result->ops);
    all.views.append(result->views);
  }
}

void TargetLoop::report(llvm::Error error) {
  handleAllErrors(std::move(error), [&](const Refusal &refusal) {
    Diagnostic &diagnostic = diagnostics.emplace_back(
        transformOp->getLoc(), DiagnosticSeverity::Error);
    diagnostic << Twine(refusal.cause);
    diagnostic.attachNote(refusal.op->getLoc()) << Twine(refusal.note);
  });
}

void TargetLoop::setResult(TransformResults &results, unsigned number,
                           ArrayRef<Operation *> ops, Filter filter) {
  SmallVector<Operation *> survivors = handles.follow(ops);
  if (filter)
    llvm::erase_if(survivors, std::not_fn(filter));
  results.set(transformOp->getOpResult(number), survivors);
}

DiagnosedSilenceableFailure
TargetLoop::finishWithOpsAndViews(TransformResults &results) {
  setResult(results, 0, all.ops);
  setResult(results, 1, all.views, std::not_fn(isCast));
  return finish();
}

DiagnosedSilenceableFailure TargetLoop::finish() {
  if (diagnostics.empty())
    return DiagnosedSilenceableFailure::success();
  return DiagnosedSilenceableFailure::silenceableFailure(
      std::move(diagnostics));
}

bool TargetLoop::isCast(Operation *op) { return isa<CastOpInterface>(op); }
