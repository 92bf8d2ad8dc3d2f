//===- Promises.cpp - The promises, checked for one step ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Promises.h"
#include "Inspect.h"
#include "Measure.h"
#include "Supervisor.h"
#include "Witness.h"

#include "Schedules.h"
#include "Work.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static std::string print(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().assumeVerified().useLocalScope());
  return text;
}

namespace {
/// Runs one step's script, and looks at the handles before they go.
class StepRunner {
public:
  StepRunner(MLIRContext *context, const Step &step)
      : step(step),
        handler(context,
                [this](Diagnostic &diagnostic) {
                  if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
                    errors += diagnostic.str() + "; ";
                  if (diagnostic.getSeverity() == DiagnosticSeverity::Remark)
                    remarks.push_back(diagnostic.str());
                }),
        script(parseSourceString<ModuleOp>(step.getScript(), context)) {}

  MaybeFault check(const Program &before, Outcome &outcome);

private:
  MaybeFault run(ModuleOp payload, ArrayRef<Operation *> watched);
  MaybeFault checkResultHandles(Operation *op, ModuleOp payload,
                                const transform::TransformState &state,
                                ArrayRef<Witness> witnesses) const;
  MaybeFault checkRefusal(size_t targetCount, bool isUntouched) const;
  MaybeFault checkCleanliness(ModuleOp before, ModuleOp after) const;
  MaybeFault checkCopies(ModuleOp before, ModuleOp after) const;
  MaybeFault checkWork(ModuleOp before, ModuleOp after) const;
  MaybeFault checkRemarks(const Program &before) const;
  MaybeFault checkRepeats(ModuleOp before, StringRef text);
  bool rewritesGraph() const {
    return step.op->target == TransformOp::Scope && !step.op->isQuery;
  }

  const Step &step;
  std::string errors;
  SmallVector<std::string> remarks;
  ScopedDiagnosticHandler handler;
  OwningOpRef<ModuleOp> script;
  /// The message, if the last run was refused.
  std::optional<std::string> refusal;
  bool refusalHasNote = false;
};
} // namespace

MaybeFault
StepRunner::checkResultHandles(Operation *op, ModuleOp payload,
                               const transform::TransformState &state,
                               ArrayRef<Witness> witnesses) const {
  if (failed(verify(payload)))
    return Fault{Fault::InvalidIR, errors};
  DenseSet<Operation *> live;
  // What a walk may still step on is dead, and goes when the script ends.
  payload.walk([&](Operation *each) {
    if (!each->hasAttr("reshape.retired"))
      live.insert(each);
  });
  for (const Witness &witness : witnesses)
    if (MaybeFault fault = witness.check(state, live))
      return fault;

  for (OpResult handle : op->getResults()) {
    if (!isa<transform::TransformHandleTypeInterface>(handle.getType()))
      continue;
    auto ops = llvm::to_vector(state.getPayloadOps(handle));
    if (!llvm::all_of(ops,
                      [&](Operation *each) { return live.contains(each); }))
      return Fault{Fault::Handle,
                   cat("result #", handle.getResultNumber(),
                       " holds an op that is not in the payload")};
    size_t interior = countInteriorReshapes(payload);
    if (step.coversModule && !step.op->isFusion && !step.op->makesTiles() &&
        ops.size() != interior)
      return Fault{Fault::Interior,
                   cat("the result holds ", ops.size(),
                       " ops, but the payload has ", interior)};
  }
  return std::nullopt;
}

MaybeFault StepRunner::run(ModuleOp payload, ArrayRef<Operation *> watched) {
  auto sequence = cast<transform::NamedSequenceOp>(script->front());
  Block &body = sequence.getBody().front();
  transform::TransformState state =
      transform::detail::makeTransformStateForTesting(
          sequence->getParentRegion(), payload);
  auto scope = state.make_region_scope(sequence.getBody());
  if (failed(state.mapBlockArguments(body.getArgument(0), {payload})))
    return Fault{Fault::Harness, errors};
  std::vector<Witness> witnesses;
  for (Operation *op : watched)
    witnesses.emplace_back(op, step, body, state);

  refusal.reset();
  Operation *last = nullptr;
  for (Operation &op : body.without_terminator()) {
    last = &op;
    // An op need not compute a result that nothing uses.
    if (op.use_empty())
      body.getTerminator()->insertOperands(0, op.getResults());
    DiagnosedSilenceableFailure result =
        state.applyTransform(cast<transform::TransformOpInterface>(op));
    if (result.isDefiniteFailure())
      return Fault{Fault::Refusal, "a definite failure: " + errors};
    if (result.succeeded())
      continue;
    refusal = result.getMessage();
    SmallVector<Diagnostic> diagnostics;
    result.takeDiagnostics(diagnostics);
    refusalHasNote = llvm::none_of(diagnostics, [](Diagnostic &diagnostic) {
      return diagnostic.getNotes().empty();
    });
    (void)result.silence();
    break;
  }
  return checkResultHandles(last, payload, state, witnesses);
}

MaybeFault StepRunner::checkRefusal(size_t targetCount,
                                    bool isUntouched) const {
  if (step.op->isQuery && !isUntouched)
    return Fault{Fault::Frozen, "a query changed the payload"};
  if (refusal && !refusalHasNote)
    return Fault{Fault::Refusal,
                 "it has no note at the payload op: " + *refusal};
  if (refusal && step.mustSucceed)
    return Fault{Fault::Refusal,
                 "it asks for nothing in particular, but: " + *refusal};
  // With several targets, the others are still rewritten.
  if (targetCount != 1 || !step.isPlain)
    return std::nullopt;
  if (refusal && !isUntouched)
    return Fault{Fault::Refusal,
                 "the payload changed in spite of: " + *refusal};
  if (!refusal && isUntouched && step.op->target == TransformOp::Reshape)
    return Fault{Fault::Refusal, "the op did nothing, and gave no reason"};
  return std::nullopt;
}

MaybeFault StepRunner::checkCleanliness(ModuleOp before, ModuleOp after) const {
  auto excuses = [&](Flaw flaw, bool wasThere) {
    if (flaw == Flaw::TwoDynamicParts)
      return wasThere || !rewritesGraph();
    // Fusion makes a fill of a splat's copy, and moves no reshape.
    return flaw == Flaw::ReshapedFill &&
           (step.op->isFusion ||
            llvm::any_of(
                findMarked(before, rewritesGraph() ? barrierMark : targetMark),
                llvm::IsaPred<linalg::FillOp>));
  };
  for (auto [number, was, is] :
       llvm::enumerate(findFlaws(before), findFlaws(after))) {
    auto flaw = static_cast<Flaw>(number);
    if (is.size() > was.size() && !excuses(flaw, !was.empty()))
      return Fault{Fault::Unclean,
                   cat(describe(flaw), ":\n",
                       llvm::join(llvm::map_range(is, print), "\n"))};
  }
  return std::nullopt;
}

/// Where a loop copies anyway, the count depends on the order of MLIR's
/// analysis.
MaybeFault StepRunner::checkCopies(ModuleOp before, ModuleOp after) const {
  // A matmul is worth the copy of an operand with gaps.
  bool isPromised = rewritesGraph() && !step.op->name.ends_with("to_matmuls");
  BitVector is =
      isPromised ? findCopyingLoops(after, /*ifErased=*/false) : BitVector();
  BitVector was =
      is.any() ? findCopyingLoops(before, /*ifErased=*/true) : BitVector();
  // A dead loop may have gone.
  if (was.size() != is.size() || is.reset(was).none())
    return std::nullopt;
  return Fault{Fault::Copy, "a loop that ran in place now copies"};
}

MaybeFault StepRunner::checkWork(ModuleOp before, ModuleOp after) const {
  // The census takes an op with a dynamic loop for free.
  auto findDynamic = [](Operation *op) {
    auto isDynamic = [](Type type) {
      return isa<ShapedType>(type) && !cast<ShapedType>(type).hasStaticShape();
    };
    return WalkResult(failure(llvm::any_of(op->getOperandTypes(), isDynamic)));
  };
  if (!step.op->isFusion || before.walk(findDynamic).wasInterrupted())
    return std::nullopt;
  int64_t was = *measure::takeCensus(before).getInteger("work");
  int64_t is = *measure::takeCensus(after).getInteger("work");
  if (is <= was)
    return std::nullopt;
  return Fault{Fault::Work, cat("it grew from ", was, " to ", is)};
}

MaybeFault StepRunner::checkRemarks(const Program &before) const {
  Outcome truth = applyStep(before, getExplainedStep(step));
  if (truth.fault)
    return truth.fault;
  // Reshapes that stay may move or merge, so their number is open.
  bool saysSomeStay = llvm::any_of(
      remarks, [](StringRef remark) { return remark.starts_with("stays"); });
  if (remarks.size() == truth.interiorBefore &&
      saysSomeStay == (truth.interiorAfter > 0))
    return std::nullopt;
  return Fault{Fault::Interior,
               cat("propagate leaves ", truth.interiorAfter, " of ",
                   truth.interiorBefore, ", but the remarks are ",
                   brackets(remarks))};
}

MaybeFault StepRunner::checkRepeats(ModuleOp before, StringRef text) {
  // A copy has its ops at other addresses.
  OwningOpRef<ModuleOp> copy = before.clone();
  if (MaybeFault fault = run(*copy, {}))
    return fault;
  if (print(*copy) != text)
    return Fault{Fault::Nondeterminism, "another run gave\n" + print(*copy)};
  if (!rewritesGraph() || step.isInLoop)
    return std::nullopt;
  if (MaybeFault fault = run(*copy, {}))
    return fault;
  if (print(*copy) != text)
    return Fault{Fault::Unsettled, "a second run gave\n" + print(*copy)};
  return std::nullopt;
}

MaybeFault StepRunner::check(const Program &input, Outcome &outcome) {
  if (!script)
    return Fault{Fault::Harness, "the script does not parse: " + errors};
  Program before = input.clone();
  labelOps(*before.module);
  outcome.after = before.clone();
  ModuleOp payload = *outcome.after.module;
  SmallVector<Operation *> watched = labelOps(payload);
  if (step.replacesFunction)
    watched.clear();
  OperationFingerPrint fingerprint(payload);
  if (MaybeFault fault = run(payload, watched))
    return fault;
  outcome.wasRefused = refusal.has_value();
  outcome.changedPayload = fingerprint != OperationFingerPrint(payload);
  outcome.interiorBefore = countInteriorReshapes(*before.module);
  outcome.interiorAfter = countInteriorReshapes(payload);
  if (MaybeFault fault =
          checkRefusal(findMarked(*before.module, targetMark).size(),
                       !outcome.changedPayload))
    return fault;
  if (step.op->name == "explain" && step.coversModule)
    if (MaybeFault fault = checkRemarks(input))
      return fault;

  if (outcome.changedPayload) {
    if (outcome.after.getFunction().getFunctionType() !=
        before.getFunction().getFunctionType())
      return Fault{Fault::Frozen, "the function's type changed"};
    if (rewritesGraph() && step.op->name != "to_matmuls" &&
        !step.op->makesTiles() &&
        outcome.interiorAfter > outcome.interiorBefore)
      return Fault{Fault::Interior,
                   cat("their number grew from ", outcome.interiorBefore,
                       " to ", outcome.interiorAfter)};
    if (MaybeFault fault = checkCleanliness(*before.module, payload))
      return fault;
    if (MaybeFault fault = checkCopies(*before.module, payload))
      return fault;
    if (MaybeFault fault = checkWork(*before.module, payload))
      return fault;
    // A producer that a script names may be repeated.
    if (step.op->makesTiles() &&
        findMarked(*before.module, producerMark).empty())
      if (MaybeFault fault = checkWorkAtRunTime(before, outcome.after))
        return fault;
    std::string text = print(payload);
    if (MaybeFault fault = checkRepeats(*before.module, text))
      return fault;
    if (!reparse(outcome.after))
      return Fault{Fault::InvalidIR, "it does not parse again: " + errors};
  }
  clearLabels(*outcome.after.module);
  clearMarks(*outcome.after.module);
  return std::nullopt;
}

Outcome fuzz::applyStep(const Program &before, const Step &step) {
  if (step.op->target == TransformOp::Module)
    return applySchedule(before, step);
  Outcome outcome;
  outcome.fault =
      StepRunner(before.module.get().getContext(), step).check(before, outcome);
  return outcome;
}

Outcome fuzz::checkStep(const Program &before, const Step &step) {
  check::beginStep("running the program", Fault::Harness);
  llvm::Expected<check::Reference> reference = runProgram(before);
  if (!reference)
    return {Fault{Fault::Harness, toString(reference.takeError())}, {}};
  check::beginStep("applying the step", Fault::Crash);
  Outcome outcome = applyStep(before, step);
  check::beginStep("running the rewritten program", Fault::WrongBits);
  if (!outcome.fault)
    outcome.fault = checkBits(*reference, before, outcome.after, step.op);
  return outcome;
}
