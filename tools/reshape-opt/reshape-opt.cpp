//===- reshape-opt.cpp - mlir-opt with the reshape ops built in -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterEverything.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"

#ifndef NDEBUG
// A release build of LLVM has no --debug-only.
static void enableTrace(const std::string &name) {
  static std::vector<std::string> names;
  names.push_back("reshape-" + name);
  auto texts = llvm::map_to_vector(
      names, [](const std::string &each) { return each.c_str(); });
  llvm::setCurrentDebugTypes(texts.data(), texts.size());
  llvm::DebugFlag = true;
}

static llvm::cl::list<std::string> traces(
    "reshape-debug", llvm::cl::CommaSeparated,
    llvm::cl::callback([](const std::string &name) { enableTrace(name); }),
    llvm::cl::desc("Trace the decisions of solver, apply or fusion"));
#endif

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::reshape::registerEverything(registry);
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "mlir-opt with the transform.reshape ops\n", registry));
}
