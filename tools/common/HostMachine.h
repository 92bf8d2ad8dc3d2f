//===- HostMachine.h - The target of code that runs here --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_COMMON_HOSTMACHINE_H
#define MLIR_RESHAPE_TOOLS_COMMON_HOSTMACHINE_H

#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"

namespace mlir::reshape {

/// The host's CPU, which is to round as the program says.
llvm::Expected<llvm::orc::JITTargetMachineBuilder>
describeHost(llvm::CodeGenOptLevel level);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TOOLS_COMMON_HOSTMACHINE_H
