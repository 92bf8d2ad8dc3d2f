//===- ScheduleLibrary.cpp - The schedules that the tools carry -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScheduleLibrary.h"

#include "mlir/Parser/Parser.h"

using namespace mlir;

static constexpr StringLiteral kLibrary =
#include "ScheduleLibrary.inc"
    ;

OwningOpRef<ModuleOp> reshape::parseScheduleLibrary(MLIRContext *context) {
  return parseSourceString<ModuleOp>(kLibrary, context, "library.mlir");
}
