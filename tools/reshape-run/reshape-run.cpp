//===- reshape-run.cpp - Run a schedule, then passes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An `mlir-opt` that first runs a schedule, and counts the interior reshapes.

#include "RegisterEverything.h"
#include "ScheduleLibrary.h"

#include "mlir-reshape/Analysis/Explain.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::reshape;
using transform::NamedSequenceOp;
using transform::TransformDialect;

static llvm::cl::opt<std::string>
    scriptPath("script", llvm::cl::desc("The file that has @__transform_main"));
static llvm::cl::opt<bool> explains(
    "explain",
    llvm::cl::desc("Say why reshapes, and tensors between loops, stay"));
static llvm::cl::opt<bool> allowsGeneric(
    "allow-generic",
    llvm::cl::desc("Let the library's sequences make a linalg.generic of an op "
                   "that has no named form for a new shape"));

static OwningOpRef<ModuleOp> loadLibrary(MLIRContext *context) {
  OwningOpRef<ModuleOp> library = parseScheduleLibrary(context);
  if (allowsGeneric) {
    library->walk([](PropagateOp op) { op.setAllowGeneric(true); });
    library->walk([](CoalesceOp op) { op.setAllowGeneric(true); });
  }
  return library;
}

/// Lets each `fuse_loops` first say what it will leave between its loops.
static void explainBeforeFusing(Operation *script) {
  script->walk([](FuseLoopsOp op) {
    OpBuilder builder(op);
    auto explain = ExplainOp::create(builder, op.getLoc(), op.getScope(),
                                     op.getBarriers(), /*allow_generic=*/false);
    for (StringRef flag : {"loops", "summary"})
      explain->setDiscardableAttr(flag, builder.getUnitAttr());
    if (IntegerAttr bytes = op.getTileBytesAttr())
      explain->setDiscardableAttr(op.getTileBytesAttrName(), bytes);
  });
}

namespace {
struct Session {
  /// Null if no script was given.
  std::unique_ptr<llvm::MemoryBuffer> script;
  size_t numBefore = 0;
  size_t numAfter = 0;
};

/// The passes of the command line are inside this one, because a
/// `--pass-pipeline` replaces all that a pass manager has.
class RunPass : public PassWrapper<RunPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RunPass)

  RunPass(Session &session, OpPassManager passes)
      : session(session), passes(std::move(passes)) {}

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<TransformDialect>();
    passes.getDependentDialects(registry);
  }
  LogicalResult initialize(MLIRContext *context) override;
  void runOnOperation() override;

private:
  LogicalResult runSchedule(ModuleOp payload);

  Session &session;
  OpPassManager passes;
  std::shared_ptr<OwningOpRef<ModuleOp>> script =
      std::make_shared<OwningOpRef<ModuleOp>>();
};
} // namespace

/// Later passes find the library and the script as if they were preloaded.
LogicalResult RunPass::initialize(MLIRContext *context) {
  auto *dialect = context->getOrLoadDialect<TransformDialect>();
  if (failed(dialect->loadIntoLibraryModule(loadLibrary(context))))
    return failure();
  if (!session.script)
    return success();
  // To quote a line, a diagnostic would open a pipe again.
  bool isFile = llvm::sys::fs::is_regular_file(scriptPath);
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(
                                  session.script->getBuffer(),
                                  isFile ? StringRef(scriptPath) : "<script>"),
                              SMLoc());
  *script = parseSourceFile<ModuleOp>(sources, context);
  return success(*script &&
                 succeeded(dialect->loadIntoLibraryModule((*script)->clone())));
}

LogicalResult RunPass::runSchedule(ModuleOp payload) {
  MLIRContext *context = &getContext();
  OwningOpRef<ModuleOp> library = loadLibrary(context);
  // The library is merged into the script, which must not show in the output.
  OwningOpRef<Operation *> copy;
  NamedSequenceOp entry = findMainSequence(*script ? script->get() : payload);
  if (entry)
    entry = findMainSequence((copy = entry->getParentOp()->clone()).get());
  else if (*script)
    return emitError((*script)->getLoc(),
                     "the script has no @__transform_main");
  else
    entry = library->lookupSymbol<NamedSequenceOp>("reshape_simplify");
  if (explains && copy) {
    explainBeforeFusing(*copy);
    explainBeforeFusing(*library);
  }
  return transform::applyTransformNamedSequence(payload, entry, *library,
                                                transform::TransformOptions());
}

void RunPass::runOnOperation() {
  Operation *payload = getOperation();
  session.numBefore += findInteriorReshapes(payload).size();
  if (explains)
    rememberNames(payload);
  if (failed(runSchedule(getOperation())) || failed(verify(payload)) ||
      failed(runPipeline(passes, payload)))
    return signalPassFailure();
  session.numAfter += findInteriorReshapes(payload).size();
  if (explains)
    emitSummary(explain(payload, {}, {allowsGeneric}));
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  registerEverything(registry);
  auto [inputPath, outputPath] = registerAndParseCLIOptions(
      argc, argv, "Runs a schedule on a payload, then any passes\n", registry);

  Session session;
  bool printsGraph = false;
  const MlirOptMainConfig flags = MlirOptMainConfig::createFromCLOptions();
  MlirOptMainConfig config = flags;
  config.setPassPipelineSetupFn([&](PassManager &manager) {
    if (failed(flags.setupPassPipeline(manager)))
      return failure();
    OpPassManager passes(manager);
    printsGraph = llvm::any_of(passes.getPasses(), [](const Pass &pass) {
      return pass.getArgument() == "reshape-view-graph";
    });
    manager.clear();
    manager.addPass(std::make_unique<RunPass>(session, std::move(passes)));
    return success();
  });

  std::string cause;
  std::unique_ptr<llvm::MemoryBuffer> input = openInputFile(inputPath, &cause);
  if (input && !scriptPath.empty())
    session.script = openInputFile(scriptPath, &cause);
  std::unique_ptr<llvm::ToolOutputFile> output =
      cause.empty() ? openOutputFile(outputPath, &cause) : nullptr;
  if (!output) {
    llvm::WithColor::error() << cause << '\n';
    return EXIT_FAILURE;
  }
  if (failed(MlirOptMain(output->os(), std::move(input), registry, config)))
    return EXIT_FAILURE;
  output->keep();
  output->os().flush();
  // The graph goes to standard error too.
  if (!printsGraph)
    llvm::errs() << "interior reshapes: " << session.numBefore << " before, "
                 << session.numAfter << " after\n";
  return EXIT_SUCCESS;
}
