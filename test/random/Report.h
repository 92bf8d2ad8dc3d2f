//===- Report.h - A failing step, told in full ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_REPORT_H
#define MLIR_RESHAPE_TEST_RANDOM_REPORT_H

#include "Promises.h"

namespace mlir::reshape::fuzz {

/// Checks a step in a process of its own, which may crash or hang.
Fault::Kind findFault(const Program &before, const Step &step,
                      unsigned timeout);

/// Prints `title`, the fault, a reduced program that still has it, and the
/// script. The text is a file for `reshape-opt --transform-interpreter`.
void printReport(StringRef title, const Program &before, const Step &step,
                 Fault::Kind kind, unsigned timeout);

/// Prints `text` with one write, which keeps the output of several jobs apart.
void printAtOnce(StringRef text);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_REPORT_H
