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

static cl::opt<std::string> inputPath(cl::Positional, cl::Required,
                                      cl::desc("FILE"));
static cl::opt<std::string> pipelineText("pipeline",
                                         cl::desc("Passes on the module"));
static cl::opt<bool> useThreads("threaded", cl::desc("Use all cores"));
static cl::opt<bool> wantCensus("census",
                                cl::desc("Verify the result and count in it"));
static cl::opt<std::string> outputPath("o", cl::desc("Write the result here"));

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

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  registerEverything(registry);
  measure::registerStockPatternsPass();
  cl::ParseCommandLineOptions(argc, argv,
                              "Times a pipeline on a file, and prints JSON\n");

  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  return failed(reportPasses(context));
}
