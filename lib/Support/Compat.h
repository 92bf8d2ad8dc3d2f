//===- Compat.h - Differences between MLIR 21 and 22 ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_COMPAT_H
#define MLIR_RESHAPE_SUPPORT_COMPAT_H

#include "llvm/Config/llvm-config.h"

static_assert(LLVM_VERSION_MAJOR == 21 || LLVM_VERSION_MAJOR == 22,
              "mlir-reshape needs MLIR 21 or 22");

#endif // MLIR_RESHAPE_SUPPORT_COMPAT_H
