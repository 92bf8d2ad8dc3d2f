//===- reshape-random.cpp - The promises, on random programs --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterEverything.h"
#include "Supervisor.h"
#include "Trial.h"

#include "Schedules.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;
namespace cl = llvm::cl;

static cl::OptionCategory category("reshape-random options");
static cl::opt<uint64_t> firstSeed("first", cl::cat(category),
                                   cl::desc("The first seed (default: 0)"));
static cl::opt<uint64_t>
    programCount("count", cl::init(100), cl::cat(category),
                 cl::desc("The number of programs (default: 100)"));
static cl::opt<unsigned>
    jobCount("jobs", cl::init(1), cl::cat(category),
             cl::desc("The number of processes (default: 1)"));
static cl::list<std::string>
    opNames("ops", cl::CommaSeparated, cl::cat(category),
            cl::desc("The transform ops and schedules to use (default: all)"));
static cl::opt<std::string, /*ExternalStorage=*/true>
    scripts("scripts", cl::location(scriptFolder), cl::cat(category),
            cl::desc("The folder of the schedules (default: this checkout's)"));
static cl::opt<unsigned> timeLimit(
    "timeout", cl::init(30), cl::cat(category),
    cl::desc("The seconds after which a program counts as hung (default: 30)"));
static cl::opt<unsigned>
    fullReports("reports", cl::init(2), cl::cat(category),
                cl::desc("How many failures of each op and kind to reduce and "
                         "print (default: 2)"));
static cl::opt<bool>
    printsPrograms("print", cl::cat(category),
                   cl::desc("Print the programs instead of testing them"));

static int printPrograms(MLIRContext *context) {
  for (uint64_t seed :
       llvm::seq<uint64_t>(firstSeed, firstSeed + programCount)) {
    llvm::Expected<Program> program = generateProgram(context, seed);
    if (!program) {
      llvm::errs() << "seed " << seed << ": " << program.takeError() << '\n';
      return 1;
    }
    llvm::outs() << "// seed " << seed << "\n// shapes: " << program->shapes
                 << '\n'
                 << *program->module << "\n// -----\n";
  }
  return 0;
}

/// Takes seeds until none is left. A worker process runs them up to the first
/// failure, which may be its own death.
static void runJob(MLIRContext *context, const TrialOptions &options,
                   Tally &tally) {
  auto work = [&] {
    for (uint64_t number = tally.started++; number < programCount;
         number = tally.started++) {
      check::beginStep("testing", number);
      if (!passesTrial(context, firstSeed + number, options, tally))
        std::_Exit(1);
    }
    check::beginStep("exiting", -1);
    return 0;
  };
  while (true) {
    check::Ending ending = check::supervise(work, options.timeout, false);
    if (!ending.death || ending.death->tag < 0) {
      // A leak checker speaks up only at the end.
      tally.failures += ending.death || ending.status != 0;
      return;
    }
    reportFailure(context, firstSeed + ending.death->tag, options, tally);
  }
}

static bool runJobs(MLIRContext *context, const TrialOptions &options,
                    Tally &tally) {
  bool isComplete = true;
  for (unsigned job = 0; job < jobCount; ++job) {
    pid_t child = fork();
    isComplete &= child >= 0;
    if (child == 0) {
      runJob(context, options, tally);
      std::exit(0);
    }
  }
  for (int status = 0; wait(&status) > 0;)
    isComplete &= status == 0;
  return isComplete && tally.started >= programCount;
}

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv, "Checks the transform ops' promises on random programs.\n");
  TrialOptions options{{}, timeLimit, fullReports};
  for (const std::string &name : opNames) {
    options.ops.push_back(findTransformOp(name));
    if (!options.ops.back()) {
      llvm::errs() << "there is no op or schedule " << name << '\n';
      return 2;
    }
  }
  if (options.ops.empty())
    llvm::append_range(options.ops, llvm::make_pointer_range(transformOps));

  DialectRegistry registry;
  registerEverything(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  if (printsPrograms)
    return printPrograms(&context);

  void *shared = mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) {
    llvm::errs() << "cannot map memory: " << llvm::sys::StrError() << '\n';
    return 2;
  }
  Tally &tally = *new (shared) Tally();
  if (!runJobs(&context, options, tally)) {
    llvm::errs() << "a job did not finish\n";
    return 2;
  }
  tally.print(llvm::outs());
  llvm::outs() << programCount << " programs (" << tally.dynamic << " dynamic, "
               << tally.onBuffers << " on memrefs), " << tally.failures
               << " failed\n";
  return tally.failures > 0;
}
