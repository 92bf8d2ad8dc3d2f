//===- Explain.h - Why reshapes stay, as data -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_EXPLAIN_H
#define MLIR_RESHAPE_ANALYSIS_EXPLAIN_H

#include "mlir-reshape/Transforms/Loops.h"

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
  /// The cause without locations and sizes, so that equal ones compare equal.
  std::string kind;
  /// At the ops that disagree.
  SmallVector<Note, 2> notes;
};

/// One for each interior reshape of `scope`. It changes nothing.
SmallVector<Explanation, 0> explain(ArrayRef<Operation *> scope,
                                    ArrayRef<Operation *> barriers = {},
                                    RewriteOptions options = {});

/// A tensor that `fuseLoops` would leave between two loops or ops.
struct LoopExplanation {
  OpResult tensor;
  /// One of the ops that need all of it.
  Operation *reader;
  std::string cause;
};

/// One for each such tensor of `scope`. It changes nothing.
SmallVector<LoopExplanation, 0>
explainLoops(ArrayRef<Operation *> scope, ArrayRef<Operation *> barriers = {},
             LoopOptions options = {});

/// Lets later explanations call each op in `root` by the name that it has now,
/// whatever it becomes. That is kept in its location, which prints as before.
void rememberNames(Operation *root);

/// Emits a remark for each kind of cause, the most frequent first.
void emitSummary(ArrayRef<Explanation> explanations);
void emitSummary(ArrayRef<LoopExplanation> explanations);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_EXPLAIN_H
