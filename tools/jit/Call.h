//===- Call.h - Call a compiled function on arrays --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_CALL_H
#define MLIR_RESHAPE_TOOLS_JIT_CALL_H

#include "MachineCode.h"
#include "Pipeline.h"

#include <mutex>

namespace mlir::reshape::jit {

struct CompiledFunction : LoweredModule {
  CompiledFunction(LoweredModule lowered, MachineCode code)
      : LoweredModule(std::move(lowered)), code(std::move(code)) {}

  MachineCode code;
  /// Calls take turns if the code has state.
  std::mutex state;
};

/// See `mlirReshapeCall`. Gives the bytes of the temporaries.
llvm::Expected<size_t> call(CompiledFunction &function,
                            ArrayRef<MlirReshapeArray> arguments,
                            MutableArrayRef<MlirReshapeResult> results);

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_CALL_H
