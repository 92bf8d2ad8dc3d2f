//===- Plan.h - What a rewrite will do --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_PLAN_H
#define MLIR_RESHAPE_GRAPH_PLAN_H

#include "Algebra/OpPlan.h"
#include "mlir/IR/BuiltinTypes.h"

#include <variant>

namespace mlir::reshape {

/// The loops that an op or a carried tensor has, and those that it gets.
struct Change {
  const LoopSpace *space = nullptr;
  const OpPlan *plan = nullptr;
};

namespace step {
/// Changes an op in place, and gives its operands the views that they need.
struct Regroup {
  Operation *op;
  Change change;
  /// A fill that is a rewrite's target is reshaped, not built again.
  bool isTarget = false;
};
/// Gives an init or a yielded operand the new shape of its carried tensor.
struct Feed {
  OpOperand *source;
  Change change;
  unsigned port;
};
/// Gives a block argument or a result the new shape of its carried tensor.
struct Retype {
  Value value;
  Change change;
  unsigned port;
};
/// Drops a reshape or cast. What still reads it gets the same shape by the
/// shortest way from the root.
struct DropView {
  Operation *op;
};
/// Leaves a view of a view as it is, but lets later steps see through it
/// however long its chain is.
struct KeepView {
  Operation *op;
};
/// Computes the size that a dim op asks for, without its tensor.
struct DropDim {
  Operation *op;
};
/// Gives an op that reads nothing of `source` an empty tensor of `type`.
struct Detach {
  OpOperand *source;
  RankedTensorType type;
};
} // namespace step

using Step =
    std::variant<step::Regroup, step::Feed, step::Retype, step::DropView,
                 step::KeepView, step::DropDim, step::Detach>;

/// A plain value, with its steps in program order. A targeted op makes a short
/// one and the solver a long one. Nothing changes until it is applied.
using Plan = SmallVector<Step, 4>;

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_PLAN_H
