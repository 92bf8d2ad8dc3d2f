//===- Lowering.h - From a function to the LLVM dialect ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_LOWERING_LOWERING_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_LOWERING_LOWERING_H

#include "Guards/GuardBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape::check {

/// The name of the lowered function. It takes a memref for each tensor, and
/// returns only memrefs: a scalar comes in one of rank 0.
inline constexpr StringLiteral entryFunctionName = "reshape_check_entry";

/// The runtime functions `(bits: i64, format: i64) -> f64` and its inverse, for
/// the floats that LLVM lacks.
inline constexpr StringLiteral widenFunctionName = "reshape_check_widen";
inline constexpr StringLiteral narrowFunctionName = "reshape_check_narrow";

/// A global that a run may change, or that the program gives no value.
struct Global {
  std::string name;
  MemRefType type;
  bool isSeeded;
};

struct LoweredProgram {
  OwningOpRef<ModuleOp> module;
  GuardMessages messages;
  std::vector<Global> globals;
  /// What a run must hold at once in buffers of static size, at the least.
  uint64_t staticBytes = 0;
};

/// How tensors get their memory.
enum class Bufferization : uint8_t {
  /// So that each keeps its value, whatever is written later.
  AsValues,
  /// By the stock passes that a user would run, which share what they can.
  AsStock,
  /// By `cpu-lowering.txt`, which also frees them. LLVM then optimizes fully.
  AsShipped
};

/// Lowers a copy of `function` and of the symbols that it uses.
llvm::Expected<LoweredProgram> lower(func::FuncOp function,
                                     Bufferization bufferization);

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_LOWERING_LOWERING_H
