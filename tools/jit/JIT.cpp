//===- JIT.cpp - Rewrite, compile and call a model from C -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape-c/JIT.h"

#include "Call.h"
#include "Session.h"
#include "mlir-reshape/Analysis/Explain.h"

#include <cstring>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

struct MlirReshapeFunction : CompiledFunction {
  using CompiledFunction::CompiledFunction;
};

static bool withPayload(MlirReshapeSource source, char **log,
                        function_ref<LogicalResult(ModuleOp)> work) {
  std::string text;
  LogicalResult result = runSession(text, [&](MLIRContext *context) {
    OwningOpRef<ModuleOp> payload = parseSource(context, source);
    return payload ? work(*payload) : failure();
  });
  *log = text.empty() ? nullptr
                      : strndup(text.data(), StringRef(text).rtrim().size());
  return succeeded(result);
}

char *mlirReshapeApply(MlirReshapeSource payload, MlirReshapeSource script,
                       char **log) {
  std::string text;
  auto apply = [&](ModuleOp module) {
    if (failed(runScript(module, script)))
      return failure();
    llvm::raw_string_ostream stream(text);
    module.print(stream, OpPrintingFlags().assumeVerified());
    return success();
  };
  return withPayload(payload, log, apply) ? strdup(text.c_str()) : nullptr;
}

bool mlirReshapeExplain(MlirReshapeSource payload,
                        MlirReshapeCauseCallback callback, void *user,
                        char **log) {
  std::vector<std::pair<std::string, std::string>> causes;
  bool isDone = withPayload(payload, log, [&](ModuleOp module) {
    for (const Explanation &each : explain(module.getOperation()))
      causes.emplace_back(each.cause, formatLocation(each.reshape->getLoc()));
    return success();
  });
  for (const auto &[cause, location] : causes)
    callback(cause.c_str(), location.c_str(), user);
  return isDone;
}

MlirReshapeFunction *mlirReshapeCompile(MlirReshapeSource payload,
                                        MlirReshapeOptions options,
                                        char **log) {
  std::unique_ptr<MlirReshapeFunction> function;
  bool isDone = withPayload(payload, log, [&](ModuleOp module) {
    FailureOr<LoweredModule> lowered = lowerModule(module, options);
    if (failed(lowered))
      return failure();
    FailureOr<MachineCode> code =
        generateCode(module, lowered->signature.results.size());
    if (failed(code))
      return failure();
    function = std::make_unique<MlirReshapeFunction>(std::move(*lowered),
                                                     std::move(*code));
    return success();
  });
  return isDone ? function.release() : nullptr;
}

void mlirReshapeDestroy(MlirReshapeFunction *function) { delete function; }

size_t mlirReshapeGetNumParameters(const MlirReshapeFunction *function) {
  return function->signature.parameters.size();
}

size_t mlirReshapeGetNumResults(const MlirReshapeFunction *function) {
  return function->signature.results.size();
}

MlirReshapeArray mlirReshapeGetParameter(const MlirReshapeFunction *function,
                                         size_t position) {
  return function->signature.parameters[position].form;
}

bool mlirReshapeCall(MlirReshapeFunction *function,
                     const MlirReshapeArray *arguments, size_t numArguments,
                     MlirReshapeResult *results, size_t *temporaryBytes,
                     char **log) {
  llvm::Expected<size_t> bytes =
      call(*function, {arguments, numArguments},
           {results, mlirReshapeGetNumResults(function)});
  *log = bytes ? nullptr : strdup(toString(bytes.takeError()).c_str());
  if (!*log && temporaryBytes)
    *temporaryBytes = *bytes;
  return !*log;
}

void mlirReshapeFree(void *memory) { std::free(memory); }
