//===- Checks.h - Turn mistakes at run time into errors ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_CHECKS_H
#define MLIR_RESHAPE_TOOLS_JIT_CHECKS_H

#include "Guards/GuardBuilder.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::reshape::jit {

/// The runtime function `(message: index, a: index, b: index)`, which does not
/// return.
inline constexpr StringLiteral failFunctionName = "reshape_fail";

/// Guards all that the ops of `module` demand. It comes before the schedule,
/// which takes those demands for granted.
void insertChecks(ModuleOp module, GuardMessages &messages);

/// Whether `op` is a guard or a `cf.assert`.
bool isCheck(Operation *op);

/// Moves the checks in the body of `op` into loops before it, as far as it can.
void hoistChecks(linalg::LinalgOp op);

/// Makes every check a branch around a call of the function above.
void lowerChecks(ModuleOp module, GuardMessages &messages);

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_CHECKS_H
