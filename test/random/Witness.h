//===- Witness.h - What must survive a step ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_WITNESS_H
#define MLIR_RESHAPE_TEST_RANDOM_WITNESS_H

#include "Fault.h"
#include "Step.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::reshape::fuzz {

/// Gives each compute op and reshape of a payload an attribute and a location
/// of its own. Returns those ops.
SmallVector<Operation *> labelOps(ModuleOp payload);
void clearLabels(ModuleOp payload);

/// Holds handles to one labelled op and its results while a script runs.
class Witness {
public:
  /// Adds the handles to `script` as arguments.
  Witness(Operation *op, const Step &step, Block &script,
          transform::TransformState &state);

  /// `live` holds the ops that are in the payload now.
  MaybeFault check(const transform::TransformState &state,
                   const DenseSet<Operation *> &live) const;

private:
  MaybeFault checkSuccessor(Operation *op,
                            const transform::TransformState &state) const;
  MaybeFault checkTiledResults(const transform::TransformState &state) const;
  bool mayBecome(Operation *op) const;
  Fault complain(Fault::Kind kind, const Twine &what) const;

  BlockArgument handle;
  SmallVector<BlockArgument> resultHandles;
  OperationName name;
  Attribute label;
  Location location;
  SmallVector<Type> types;
  StringRef transform;
  bool isFusion, isTiling, isComputeOp, mayGo, mayChange, mayGeneralize,
      isContraction, isConvolution, hadDestination;
};

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_WITNESS_H
