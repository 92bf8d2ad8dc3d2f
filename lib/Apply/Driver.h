//===- Driver.h - Apply plans to the IR -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_DRIVER_H
#define MLIR_RESHAPE_APPLY_DRIVER_H

#include "Apply/RewriteState.h"

namespace mlir::reshape {

/// The one place that changes compute ops. It is given the planned ops, and the
/// views and dim ops that they outdate, in program order, and changes the ops
/// in place. A plain use, which is one by none of these, gets the view it had,
/// built by the shortest way from the new tensor.
class Driver : public RewriteState {
public:
  using RewriteState::RewriteState;
  using Uses = SmallVector<OpOperand *>;

  /// What to do to one op. The space and plan must outlive the driver, and the
  /// cache too if there is a signature.
  struct Step {
    const LoopSpace *space = nullptr;
    const OpPlan *plan = nullptr;
    Signature signature = kNoSignature;
    /// A fill that is a rewrite's target is reshaped, not built again.
    bool isTarget = false;
  };

  void rewriteOp(Operation *op, const Step &step,
                 function_ref<Uses(OpResult)> getPlainUses);
  void rewriteView(Operation *view, ArrayRef<OpOperand *> plainUses);
  /// These give one end of a carried tensor, which is `port` of the step, its
  /// new shape.
  void rewriteSource(OpOperand &source, const Step &step, unsigned port);
  void rewriteCarried(Value value, const Step &step, unsigned port,
                      ArrayRef<OpOperand *> plainUses);
  /// Gives an op that reads nothing of `source` an empty tensor of `type`.
  void detach(OpOperand &source, RankedTensorType type);
  /// The size must have been traced before the IR changed.
  void rewriteDim(Operation *op);

  /// Ends the steps. Only `finish` may follow.
  void replaceDims();

private:
  void setUses(ArrayRef<OpOperand *> uses, Value value);

  SmallVector<std::pair<Operation *, Value>> newDims;
};

/// Whether `op` is a dim op that the driver can replace. Any other is a use
/// like all others.
bool isReplaceableDim(ShapeFacts &facts, Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_DRIVER_H
