//===- Program.h - Random programs ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_PROGRAM_H
#define MLIR_RESHAPE_TEST_RANDOM_PROGRAM_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape::fuzz {

/// A module with a function and its callees, and shapes for which that is well
/// defined.
struct Program {
  func::FuncOp getFunction() const {
    return cast<func::FuncOp>(module.get().front());
  }
  Program clone() const { return {module.get().clone(), shapes}; }

  OwningOpRef<ModuleOp> module;
  std::string shapes;
};

/// Odd seeds give dynamic programs. No op of the program is dead.
llvm::Expected<Program> generateProgram(MLIRContext *context, uint64_t seed);

/// Replaces the module with what its text parses to, so that a printed failure
/// is the whole story. Returns whether it parses.
bool reparse(Program &program);

/// Makes the function return just `results`, and removes the ops and arguments
/// that it then has no use for.
void setResults(Program &program, ValueRange results);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_PROGRAM_H
