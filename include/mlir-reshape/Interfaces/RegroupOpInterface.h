//===- RegroupOpInterface.h - Op interface ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_INTERFACES_REGROUPOPINTERFACE_H
#define MLIR_RESHAPE_INTERFACES_REGROUPOPINTERFACE_H

#include "mlir-reshape/Interfaces/Rule.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/PatternMatch.h"

#include "mlir-reshape/Interfaces/RegroupOpInterface.h.inc"

#endif // MLIR_RESHAPE_INTERFACES_REGROUPOPINTERFACE_H
