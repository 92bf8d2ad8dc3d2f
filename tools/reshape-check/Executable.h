//===- Executable.h - A compiled function -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_EXECUTABLE_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_EXECUTABLE_H

#include "Inputs.h"
#include "Lowering/Lowering.h"
#include "llvm/Support/CodeGen.h"

#include <map>

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace mlir::reshape::check {

/// All that decides the data of a run.
struct DataSet {
  ArrayRef<Input> inputs;
  DataStyle style;
  uint64_t seed;
};

/// What a run leaves behind.
struct Outputs {
  std::vector<Array> results;
  /// One for each argument; empty unless the run changed it.
  std::vector<std::optional<Array>> arguments;
  /// The globals that the run changed.
  std::map<std::string, Array> globals;
  /// The assert at which it stopped, in which case there is nothing else.
  std::optional<GuardMessage> failedAssert;
};

/// The value that argument `number` has at the start of a run.
Array getInitialValue(const DataSet &data, size_t number, Type type);

class Executable {
public:
  static llvm::Expected<Executable> compile(LoweredProgram program,
                                            FunctionType type,
                                            llvm::CodeGenOptLevel level);
  Executable(Executable &&) noexcept;
  ~Executable();

  /// Arguments past `seededCount` are memrefs for results, and stay poisoned.
  llvm::Expected<Outputs> run(const DataSet &data, size_t seededCount,
                              uint64_t memoryLimit) const;

private:
  /// A global in memory, with the bytes that it starts with unless it is
  /// seeded.
  struct Variable : Global {
    char *address;
    std::vector<char> initial;
  };

  Executable() = default;

  std::unique_ptr<ExecutionEngine> engine;
  void (*entry)(void **) = nullptr;
  FunctionType type;
  GuardMessages messages;
  std::vector<Variable> variables;
};

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_EXECUTABLE_H
