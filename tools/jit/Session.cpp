//===- Session.cpp - One request to the compiler --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Session.h"

#include "RegisterEverything.h"
#include "ScheduleLibrary.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <mutex>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

/// The host's thread may have little.
static constexpr unsigned kStackBytes = 256 << 20;

std::string jit::formatLocation(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  return place ? llvm::formatv("{0}:{1}:{2}", place.getFilename().getValue(),
                               place.getLine(), place.getColumn())
               : std::string();
}

static void appendDiagnostic(std::string &log, const Diagnostic &diagnostic) {
  static constexpr std::array severities{"note", "warning", "error", "remark"};
  std::string place = formatLocation(diagnostic.getLocation());
  log +=
      llvm::formatv("{0}{1}{2}: {3}\n", place, place.empty() ? "" : ": ",
                    severities[llvm::to_underlying(diagnostic.getSeverity())],
                    diagnostic.str());
  for (const Diagnostic &note : diagnostic.getNotes())
    appendDiagnostic(log, note);
}

static const DialectRegistry &getRegistry() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerEverything(all);
    registerBuiltinDialectTranslation(all);
    registerLLVMDialectTranslation(all);
    registerOpenMPDialectTranslation(all);
    return all;
  }();
  return registry;
}

LogicalResult jit::runSession(std::string &log,
                              function_ref<LogicalResult(MLIRContext *)> work) {
  // The handlers of signals and of fatal errors belong to the whole process.
  static std::mutex handlers;
  std::scoped_lock lock(handlers);
  llvm::ScopedFatalErrorHandler fatalErrors(
      [](void *text, const char *reason, bool) {
        *static_cast<std::string *>(text) +=
            llvm::formatv("error: {0}\n", reason);
        std::abort();
      },
      &log);

  LogicalResult result = failure();
  auto run = [&] {
    MLIRContext context(getRegistry(), MLIRContext::Threading::DISABLED);
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler(
        [&](Diagnostic &diagnostic) { appendDiagnostic(log, diagnostic); });
    result = work(&context);
    llvm::outs().flush();
  };
  llvm::CrashRecoveryContext::Enable();
  if (!llvm::CrashRecoveryContext().RunSafelyOnThread(run, kStackBytes)) {
    log += "error: MLIR or LLVM crashed on this input\n";
    result = failure();
  }
  llvm::CrashRecoveryContext::Disable();
  return result;
}

static StringRef getText(MlirReshapeSource source) {
  StringRef text(source.data, source.length);
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

OwningOpRef<ModuleOp> jit::parseSource(MLIRContext *context,
                                       MlirReshapeSource source) {
  StringRef text = getText(source);
  // The parser needs a zero at the end, and bytecode the alignment of its
  // blobs.
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      text.size(), source.name ? source.name : "<input>", llvm::Align(4096));
  llvm::copy(text, buffer->getBufferStart());
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(buffer), SMLoc());
  return parseSourceFile<ModuleOp>(sources, context);
}

LogicalResult jit::runScript(ModuleOp payload, MlirReshapeSource source) {
  MLIRContext *context = payload.getContext();
  OwningOpRef<ModuleOp> library = parseScheduleLibrary(context), script;
  transform::NamedSequenceOp entry;
  if (StringRef name = getText(source); name.consume_front("@")) {
    entry = library->lookupSymbol<transform::NamedSequenceOp>(name);
    if (!entry)
      return emitError(UnknownLoc::get(context))
             << "the library has no @" << name << ", only @"
             << llvm::join(
                    llvm::map_range(library->getOps<SymbolOpInterface>(),
                                    [](auto each) { return each.getName(); }),
                    ", @");
  } else {
    script = parseSource(context, source);
    if (!script)
      return failure();
    entry = findMainSequence(*script);
    if (!entry)
      return emitError(script->getLoc(), "the script has no @__transform_main");
  }
  if (failed(transform::applyTransformNamedSequence(
          payload, entry, *library, transform::TransformOptions())))
    return failure();
  return verify(payload);
}
