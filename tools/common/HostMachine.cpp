//===- HostMachine.cpp - The target of code that runs here ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostMachine.h"

#include "llvm/Support/TargetSelect.h"

llvm::Expected<llvm::orc::JITTargetMachineBuilder>
mlir::reshape::describeHost(llvm::CodeGenOptLevel level) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (host) {
    host->setCodeGenOptLevel(level);
    // A fused multiply-add rounds once, where the scalar code rounds twice.
    host->getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  }
  return host;
}
