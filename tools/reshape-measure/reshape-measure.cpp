//===- reshape-measure.cpp - The stopwatch of utils/benchmark -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Measure.h"
#include "RegisterEverything.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::reshape;
namespace cl = llvm::cl;

static cl::SubCommand passesCommand("passes", "Time a pipeline on a file");
static cl::opt<std::string> inputPath(cl::sub(passesCommand), cl::Positional,
                                      cl::Required, cl::desc("FILE"));
static cl::opt<std::string> pipelineText(cl::sub(passesCommand), "pipeline",
                                         cl::desc("Passes on the module"));
static cl::opt<bool> useThreads(cl::sub(passesCommand), "threaded",
                                cl::desc("Use all cores"));
static cl::opt<bool> wantCensus(cl::sub(passesCommand), "census",
                                cl::desc("Verify the result and count in it"));
static cl::opt<std::string> outputPath(cl::sub(passesCommand), "o",
                                       cl::desc("Write the result here"));

static cl::SubCommand programsCommand("programs", "Time lowered programs");
static cl::list<std::string> programPaths(cl::sub(programsCommand),
                                          cl::Positional, cl::OneOrMore,
                                          cl::desc("SOURCE LOWERED..."));
static cl::opt<std::string> argumentShapes(cl::sub(programsCommand), "shapes",
                                           cl::desc("As for reshape-check"));
static cl::opt<unsigned> roundCount(cl::sub(programsCommand), "rounds",
                                    cl::init(1), cl::desc("Samples of each"));

/// The most memory that was resident so far. getrusage would include the peak
/// of the process that started this one.
static int64_t readPeakBytes() {
  int64_t kibibytes = 0;
  if (auto status = llvm::MemoryBuffer::getFileAsStream("/proc/self/status")) {
    StringRef peak = (*status)->getBuffer().split("VmHWM:").second.ltrim();
    peak.consumeInteger(10, kibibytes);
  }
  return kibibytes * 1024;
}

static LogicalResult logIfError(llvm::Error error) {
  if (!error)
    return success();
  llvm::WithColor::defaultErrorHandler(std::move(error));
  return failure();
}

static LogicalResult reportPasses(MLIRContext &context) {
  context.enableMultithreading(useThreads);
  llvm::json::Object report{{"start_bytes", readPeakBytes()}};
  double start = measure::readClock();
  OwningOpRef<ModuleOp> parsed = parseSourceFile<ModuleOp>(inputPath, &context);
  if (!parsed)
    return failure();
  report["parse_seconds"] = measure::readClock() - start;
  report["parse_bytes"] = readPeakBytes();

  FailureOr<measure::PassTime> time =
      measure::timePasses(*parsed, pipelineText);
  if (failed(time))
    return failure();
  report["cpu_seconds"] = time->cpuSeconds;
  report["wall_seconds"] = time->wallSeconds;
  report["marked_seconds"] = time->markedSeconds;
  report["peak_bytes"] = readPeakBytes();

  if (wantCensus) {
    if (failed(verify(*parsed)))
      return failure();
    report["census"] = measure::takeCensus(*parsed);
  }
  auto print = [&](raw_ostream &stream) {
    parsed->print(stream);
    return llvm::Error::success();
  };
  if (!outputPath.empty() &&
      failed(logIfError(llvm::writeToOutput(outputPath, print))))
    return failure();
  llvm::outs() << llvm::json::Value(std::move(report)) << "\n";
  return success();
}

static LogicalResult reportPrograms(MLIRContext &context) {
  std::vector<OwningOpRef<ModuleOp>> owners;
  SmallVector<ModuleOp> modules;
  for (const std::string &path : programPaths) {
    owners.push_back(parseSourceFile<ModuleOp>(path, &context));
    if (!owners.back())
      return failure();
    modules.push_back(*owners.back());
  }
  auto reports =
      measure::timePrograms(modules.front(), ArrayRef(modules).drop_front(),
                            argumentShapes, roundCount);
  if (!reports)
    return logIfError(reports.takeError());
  llvm::outs() << llvm::json::Value(std::move(*reports)) << "\n";
  return success();
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  registerEverything(registry);
  measure::registerStockPatternsPass();
  cl::ParseCommandLineOptions(argc, argv, "Prints measurements as JSON\n");

  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  if (passesCommand)
    return failed(reportPasses(context));
  if (programsCommand)
    return failed(reportPrograms(context));
  cl::PrintHelpMessage();
  return 1;
}
