//===- Bits.h - Compare results by running the code -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_BITS_H
#define MLIR_RESHAPE_TEST_RANDOM_BITS_H

#include "Checker.h"
#include "Fault.h"
#include "Program.h"
#include "Step.h"

namespace mlir::reshape::fuzz {

llvm::Expected<check::Reference> runProgram(const Program &program);

/// Holds `after`, which `steps` have made of `before`, against the results of
/// that. Where memory is written, tiles are made or a schedule has run, it does
/// so after stock bufferization too, unless that gets `before` wrong as well.
MaybeFault checkBits(const check::Reference &reference, const Program &before,
                     const Program &after, ArrayRef<const TransformOp *> steps);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_BITS_H
