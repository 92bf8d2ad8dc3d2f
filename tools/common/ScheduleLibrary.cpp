//===- ScheduleLibrary.cpp - The schedules that the tools carry -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScheduleLibrary.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using transform::NamedSequenceOp;

static constexpr StringLiteral kLibrary =
#include "library.mlir.inc"
    ;
static constexpr StringLiteral kLowering =
#include "cpu-lowering.txt.inc"
    ;

OwningOpRef<ModuleOp> reshape::parseScheduleLibrary(MLIRContext *context) {
  return parseSourceString<ModuleOp>(kLibrary, context, "library.mlir");
}

NamedSequenceOp reshape::findMainSequence(Operation *root) {
  NamedSequenceOp main;
  root->walk<WalkOrder::PreOrder>([&](NamedSequenceOp sequence) {
    if (!main &&
        sequence.getName() ==
            transform::TransformDialect::kTransformEntryPointSymbolName)
      main = sequence;
    return WalkResult::skip();
  });
  return main;
}

SmallVector<StringRef> reshape::getLoweringFlags() {
  return llvm::to_vector(llvm::split(kLowering.trim(), '\n'));
}

LogicalResult reshape::runPasses(ModuleOp module, ArrayRef<StringRef> flags) {
  PassManager manager(module->getName(), PassManager::Nesting::Implicit);
  auto report = [&](const Twine &message) -> LogicalResult {
    return emitError(module.getLoc(), message);
  };
  for (StringRef flag : flags) {
    auto [name, options] = flag.ltrim('-').split('=');
    const PassRegistryEntry *entry = PassInfo::lookup(name);
    if (!entry)
      entry = PassPipelineInfo::lookup(name);
    assert(entry && "the flags name stock passes");
    if (failed(entry->addToPipeline(manager, options, report)))
      return failure();
  }
  return manager.run(module);
}
