//===- Explanation.h - Say why a reshape stays ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_EXPLANATION_H
#define MLIR_RESHAPE_ANALYSIS_EXPLANATION_H

#include "Analysis/Scope.h"

namespace mlir::reshape {

/// What `propagate` would do to one interior reshape.
struct Explanation {
  struct Note {
    Operation *op;
    std::string text;
  };

  Operation *reshape;
  /// Why it stays. Empty if it goes.
  std::string cause;
  SmallVector<Note, 2> notes;
};

/// Explains each interior reshape of `scope`, in order.
SmallVector<Explanation, 0> explainReshapes(ArrayRef<Operation *> scope,
                                            ArrayRef<Operation *> barriers,
                                            bool allowGeneric);

/// "model.mlir:88", or empty if `op` has no such location.
std::string getShortLocation(Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_EXPLANATION_H
