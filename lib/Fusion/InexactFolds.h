//===- InexactFolds.h - Folds that change bits ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_INEXACTFOLDS_H
#define MLIR_RESHAPE_FUSION_INEXACTFOLDS_H

// MLIR folds some pairs of scalar ops to something that rounds differently,
// with no fast-math flag. They are safe only as long as they are in two bodies.
//
//   first op                     second op
//   complex.add, complex.sub     the other one
//   complex.exp, complex.log     the other one
//   a sitofp or uitofp that      a truncf, so that the integer is rounded once
//     may round                    instead of twice
//   an index_cast that narrows   an index_cast back, which undoes the wrap

#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// The second ops in some bodies. Any op between a pair may fold away too, so
/// it does not matter which op uses which.
class InexactFolds {
public:
  /// Takes those of `op` and its body.
  void add(Operation *op);
  /// Whether `op` or its body has the first op for one of them.
  bool areStartedBy(Operation *op) const;

private:
  /// The name of the second op, and the type of the value between the two.
  using Pair = std::pair<TypeID, Type>;

  SmallVector<Pair, 0> pairs;
};

/// Whether a body that used `scalar` directly might fold inexactly. That goes
/// for any complex number too: adding a constant zero keeps the sign of zero.
bool mayFoldInexactly(Value scalar);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_INEXACTFOLDS_H
