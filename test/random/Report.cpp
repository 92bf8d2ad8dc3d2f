//===- Report.cpp - A failing step, told in full --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Reducer.h"
#include "Supervisor.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

Fault::Kind fuzz::findFault(const Program &before, const Step &step,
                            unsigned timeout) {
  check::Ending ending = check::supervise(
      [&] {
        MaybeFault fault = checkStep(before, step).fault;
        return fault ? fault->kind : Fault::None;
      },
      timeout, /*showProgress=*/false);
  if (!ending.death)
    return static_cast<Fault::Kind>(ending.status);
  if (ending.death->tag < 0)
    return Fault::Harness;
  auto kind = static_cast<Fault::Kind>(ending.death->tag);
  return kind == Fault::Crash && ending.death->timedOut ? Fault::Hang : kind;
}

void fuzz::printAtOnce(StringRef text) {
  llvm::outs().SetUnbuffered();
  llvm::outs() << text;
}

static std::string formatCase(const Twine &comment, const Program &before,
                              const Step &step) {
  std::string text, lines = comment.str();
  llvm::raw_string_ostream os(text);
  for (StringRef line : llvm::split(lines, '\n'))
    os << "// " << line << '\n';
  os << "// shapes: " << before.shapes << '\n';
  for (Operation &function : before.module.get()) {
    function.print(os, OpPrintingFlags().useLocalScope());
    os << '\n';
  }
  os << step.getScript() << "// -----\n";
  return text;
}

void fuzz::printReport(StringRef title, const Program &before, const Step &step,
                       Fault::Kind kind, unsigned timeout) {
  // A small program that takes this long is not going to end.
  if (kind == Fault::Hang)
    timeout = std::min(timeout, 2U);
  Program reduced =
      reduceProgram(before.clone(), [&](const Program &candidate) {
        return findFault(candidate, step, timeout) == kind;
      });
  check::Ending ending = check::supervise(
      [&] {
        Outcome outcome = checkStep(reduced, step);
        std::string detail = outcome.fault ? outcome.fault->detail : "";
        if (outcome.after.module)
          detail += cat("\nThe step gave\n", outcome.after.getFunction());
        printAtOnce(formatCase(title + "\n" + detail, reduced, step));
        return 0;
      },
      timeout, /*showProgress=*/false);
  if (ending.death)
    printAtOnce(
        formatCase(title + "\n" + ending.death->description, reduced, step));
}
