//===- CPUTarget.cpp - What a plan knows of the machine -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/CPUTarget.h"

#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::reshape;

static CPUTarget fromFeatures(ArrayRef<StringRef> features) {
  auto has = [&](StringRef name) { return llvm::is_contained(features, name); };
  CPUTarget target;
  target.vectorBytes = has("avx512f") ? 64 : has("avx2") ? 32 : 16;
  target.numRegisters = has("avx512f") || has("neon") ? 32 : 16;
  target.hasFMA = has("fma") || has("neon");
  if (has("avx512f"))
    target.l2Bytes = int64_t(1) << 20;
  return target;
}

CPUTarget reshape::getHostTarget() {
  llvm::StringMap<bool> all = llvm::sys::getHostCPUFeatures();
  SmallVector<StringRef> features;
  for (const auto &feature : all)
    if (feature.second)
      features.push_back(feature.first());
  CPUTarget target = fromFeatures(features);
  // LLVM's cache sizes are placeholders, and a virtual machine may report none.
  if (int64_t bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE); bytes > 0)
    target.l1Bytes = bytes;
  if (int64_t bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0)
    target.l2Bytes = bytes;
  return target;
}

llvm::Expected<CPUTarget> reshape::getNamedTarget(StringRef name) {
  if (llvm::X86::parseArchX86(name, /*Only64Bit=*/true) != llvm::X86::CK_None) {
    SmallVector<StringRef> features;
    llvm::X86::getFeaturesForCPU(name, features);
    return fromFeatures(features);
  }
  if (llvm::AArch64::parseCpu(name))
    return fromFeatures({"neon"});
  return llvm::createStringError(
      "LLVM knows no CPU '" + name +
      "'; name one such as 'x86-64-v3', 'znver4' or 'neoverse-v2'");
}
