//===- MachineCode.h - From the LLVM dialect to memory ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_MACHINECODE_H
#define MLIR_RESHAPE_TOOLS_JIT_MACHINECODE_H

#include "Run.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"

namespace mlir::reshape::jit {

struct MachineCode {
  std::unique_ptr<llvm::orc::LLJIT> owner;
  EntryPoint entry;
  /// Whether it has globals that a call may change.
  bool hasState;
};

/// Takes what `lowerModule` leaves, whose entry has `numResults` results.
FailureOr<MachineCode> generateCode(ModuleOp module, size_t numResults);

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_MACHINECODE_H
