//===- Price.h - What the solver minimizes ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_PRICE_H
#define MLIR_RESHAPE_SOLVER_PRICE_H

namespace mlir::reshape {

/// Four counts in one integer, of which each outweighs any number of those
/// below it. No function has 2^30 of one kind.
__extension__ using Price = __int128;

/// One dim more in some op.
constexpr Price kRankPrice = 1;
/// One reshape of a value that is written to a destination.
constexpr Price kWrittenPrice = kRankPrice << 32;
constexpr Price kInteriorPrice = kWrittenPrice << 32;
/// One breach of a promise.
constexpr Price kForbiddenPrice = kInteriorPrice << 32;

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_PRICE_H
