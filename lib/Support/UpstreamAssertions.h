//===- UpstreamAssertions.h - Whether MLIR asserts --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_UPSTREAMASSERTIONS_H
#define MLIR_RESHAPE_SUPPORT_UPSTREAMASSERTIONS_H

namespace mlir::reshape {

/// Whether the transform interpreter checks its assertions: in the MLIR that
/// this program runs with, or in what this library has of MLIR's headers.
bool mayAssertInMLIR();

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SUPPORT_UPSTREAMASSERTIONS_H
