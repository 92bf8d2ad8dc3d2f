//===- Trial.cpp - All that is done with one seed -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trial.h"
#include "Report.h"

#include "Schedules.h"
#include "Supervisor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

using StepHandler =
    function_ref<Outcome(const Program &, const Step &, bool isDefault)>;

using EndHandler =
    function_ref<bool(const Program &, ArrayRef<const TransformOp *> steps)>;

/// Hands each step of the seed's three sequences to `apply`, and the end of
/// each sequence that changed anything to `finish`. Stops at the first failure.
static bool forEachStep(const Program &original, uint64_t seed,
                        ArrayRef<const TransformOp *> all, StepHandler apply,
                        EndHandler finish) {
  auto runAlone = [&](const Step &step, bool isDefault) {
    Outcome outcome = apply(original, step, isDefault);
    return !outcome.fault &&
           (!outcome.changedPayload || finish(outcome.after, step.op));
  };
  if (Step step = getDefaultStep();
      llvm::is_contained(all, step.op) && !runAlone(step, /*isDefault=*/true))
    return false;

  SmallVector<const TransformOp *> ops, schedules, steps;
  for (const TransformOp *op : all)
    (op->target == TransformOp::Module ? schedules : ops).push_back(op);
  Random random(~seed);
  if (std::optional<Step> step = drawSchedule(original, schedules, random);
      step && !runAlone(*step, /*isDefault=*/false))
    return false;

  Program current = original.clone();
  for (int64_t left = ops.empty() ? 0 : random.between(2, 8); left > 0;
       --left) {
    std::optional<Step> step = drawStep(*current.module, ops, random);
    if (!step)
      break;
    Outcome outcome = apply(current, *step, /*isDefault=*/false);
    if (outcome.fault)
      return false;
    if (outcome.changedPayload)
      steps.push_back(step->op);
    current = std::move(outcome.after);
  }
  return steps.empty() || finish(current, steps);
}

static Tally::PerOp &getRow(Tally &tally, const Step &step) {
  return tally.ops[step.op - transformOps.data()];
}

static bool hasType(const Program &program,
                    function_ref<bool(ShapedType)> test) {
  auto passes = [&](Type type) {
    return isa<ShapedType>(type) && test(cast<ShapedType>(type));
  };
  return program.getFunction()
      .walk([&](Operation *op) {
        return llvm::any_of(op->getOperandTypes(), passes)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

bool fuzz::passesTrial(MLIRContext *context, uint64_t seed,
                       const TrialOptions &options, Tally &tally) {
  auto program = llvm::expectedToOptional(generateProgram(context, seed));
  if (!program)
    return false;
  auto reference = llvm::expectedToOptional(runProgram(*program));
  if (!reference)
    return false;
  tally.dynamic += hasType(*program, [](ShapedType type) {
    return type.hasRank() && !type.hasStaticShape();
  });
  tally.onBuffers += hasType(*program, llvm::IsaPred<MemRefType>);

  auto apply = [&](const Program &before, const Step &step, bool isDefault) {
    Outcome outcome = applyStep(before, step);
    Tally::PerOp &counts = getRow(tally, step);
    ++counts.uses;
    counts.rewrites += outcome.changedPayload;
    counts.refusals += outcome.wasRefused;
    if (isDefault) {
      tally.interiorBefore += outcome.interiorBefore;
      tally.interiorAfter += outcome.interiorAfter;
    }
    return outcome;
  };
  return forEachStep(
      *program, seed, options.ops, apply,
      [&](const Program &last, ArrayRef<const TransformOp *> steps) {
        return !checkBits(*reference, *program, last, steps);
      });
}

/// Reports a fault that no step shows by itself.
static bool passesAsAWhole(uint64_t seed, const Program &first,
                           const Program &last,
                           ArrayRef<const TransformOp *> steps,
                           unsigned timeout) {
  check::Ending ending = check::supervise(
      [&]() -> int {
        MaybeFault fault =
            checkBits(llvm::cantFail(runProgram(first)), first, last, steps);
        if (fault)
          printAtOnce(cat("// seed ", seed,
                          ": all steps together: ", fault->detail, '\n',
                          first.getFunction(), '\n', last.getFunction(), '\n'));
        return fault.has_value();
      },
      timeout, /*showProgress=*/false);
  return ending.death || ending.status == 0;
}

void fuzz::reportFailure(MLIRContext *context, uint64_t seed,
                         const TrialOptions &options, Tally &tally) {
  ++tally.failures;
  auto apply = [&](const Program &before, const Step &step, bool) {
    Fault::Kind kind = findFault(before, step, options.timeout);
    if (kind == Fault::None)
      return applyStep(before, step);

    std::string title =
        cat("seed ", seed, ": ", step.op->name, ": ", Fault::names[kind]);
    if (getRow(tally, step).faults[kind]++ < options.fullReports)
      printReport(title, before, step, kind, options.timeout);
    else
      printAtOnce(cat("// ", title, '\n'));
    return Outcome{Fault{kind, ""}, {}};
  };

  llvm::Expected<Program> program = generateProgram(context, seed);
  if (!program)
    printAtOnce(cat("// seed ", seed, ": ", toString(program.takeError())));
  else if (forEachStep(
               *program, seed, options.ops, apply,
               [&](const Program &last, ArrayRef<const TransformOp *> steps) {
                 return passesAsAWhole(seed, *program, last, steps,
                                       options.timeout);
               }))
    printAtOnce(
        cat("// seed ", seed, ": failed, but not when it was run again\n"));
}

void Tally::print(raw_ostream &os) const {
  static constexpr const char *row = "{0,-28}{1,8}{2,9}{3,9}{4,8}\n";
  os << llvm::formatv(row, "op", "uses", "rewrote", "refused", "faults");
  for (auto [op, counts] : llvm::zip_equal(transformOps, ops)) {
    uint64_t faults = 0;
    for (const Count &count : counts.faults)
      faults += count;
    os << llvm::formatv(row, StringRef(op.name), counts.uses.load(),
                        counts.rewrites.load(), counts.refusals.load(), faults);
  }
  if (uint64_t before = interiorBefore)
    os << llvm::formatv(
        "propagate removed {0} of {1} interior reshapes ({2:P1})\n",
        before - interiorAfter, before,
        1 - static_cast<double>(interiorAfter) / before);
}
