//===- Tiny.h - A dialect with one op ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TINY_H
#define TINY_H

#include "mlir-reshape/Interfaces/RegroupOpInterface.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/TilingInterface.h"

#include "TinyDialect.h.inc"

#define GET_OP_CLASSES
#include "TinyOps.h.inc"

#endif // TINY_H
