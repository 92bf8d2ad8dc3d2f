//===- Explain.h - Foresee what propagate does ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMS_EXPLAIN_H
#define MLIR_RESHAPE_TRANSFORMS_EXPLAIN_H

#include "Graph/Scope.h"
#include "Solver/Explanation.h"

namespace mlir::reshape {

/// Explains each interior reshape of `scope`, in order. The IR stays as it is.
SmallVector<Explanation, 0>
explainReshapes(ArrayRef<Operation *> scope, ArrayRef<Operation *> barriers,
                bool allowGeneric, Scope::NameKeeper nameKeeper = nullptr);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TRANSFORMS_EXPLAIN_H
