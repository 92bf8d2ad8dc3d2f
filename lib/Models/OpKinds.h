//===- OpKinds.h - Reshapes, compute ops and the rest -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_MODELS_OPKINDS_H
#define MLIR_RESHAPE_MODELS_OPKINDS_H

#include "mlir-reshape/Interfaces/Rule.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace mlir::reshape {

/// A rewrite of one target looks no further up a chain, or many targets on one
/// long chain would take quadratic time.
constexpr size_t kMaxLocalChain = 64;

bool isExpand(Operation *op);
bool isCollapse(Operation *op);
/// An expand or collapse of a tensor or memref, or a `tensor.reshape`.
bool isReshape(Operation *op);
/// A reshape or a `tensor.cast`: its result holds the elements of operand #0.
bool isReshapeOrCast(Operation *op);
/// An op by which a tensor comes from or goes to a global or a buffer.
bool isBoundary(Operation *op);
/// An op on tensors that is no reshape, cast, dim, empty, constant, boundary or
/// return.
bool isCompute(Operation *op);

/// An `insert_slice` or a `parallel_insert_slice`.
bool isInsertion(Operation *op);
/// Whether `use` is the destination of a `parallel_insert_slice`, which has to
/// be the loop's own argument.
bool isSharedOutput(OpOperand &use);
/// Whether `use` is the source of a `materialize_in_destination`.
bool isWritten(OpOperand &use);
/// Whether `op` is a slice without elements, of a static tensor that has some.
bool readsNothing(Operation *op);

/// Whether control may stop in `op`, as in an assert, a call or an endless
/// loop.
bool mayNotReturn(Operation *op);

/// Marks a dead op that only stays because a loop of the script may reach it.
constexpr StringLiteral kRetiredAttr = "reshape.retired";
inline bool isRetired(Operation *op) {
  return op->getRawDictionaryAttrs().contains(kRetiredAttr);
}

/// The groups of an expand or collapse. The attribute is null for other ops.
ArrayAttr getReassociationAttr(Operation *op);
SmallVector<SmallVector<int64_t, 2>, 4> getReassociation(Operation *op);
/// The sizes of an expand's result. The dynamic ones are its last operands.
ArrayRef<int64_t> getStaticOutputShape(Operation *expand);

std::optional<int64_t> getConstantInteger(Value value);

/// Whether `op` is an `arith` or `math` op that works element by element.
bool isTensorArithmetic(Operation *op);

/// The destinations of `op`, which its results are tied to in order.
ValueRange getInits(Operation *op);

/// The dim that a `tensor.dim` or `memref.dim` reads, if it is a valid
/// constant.
std::optional<unsigned> getQueriedDim(Operation *op);

/// Why values of `type` are left alone, as the end of "... because".
/// Empty for ordinary tensors and memrefs, and for all other types.
StringRef whyNotPlain(Type type);

/// The rule of `op`, if it has one and all its types are plain.
std::optional<Rule> getRule(Operation *op);

/// The op that defines `value`, as a result or as an argument of a region.
inline Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentRegion()->getParentOp();
}

/// The value of `op` behind `port`.
inline Value getPortValue(Operation *op, const Port &port) {
  return port.operand ? op->getOperand(*port.operand)
                      : op->getResult(port.result.value_or(0));
}

/// The op before which `op` gets its new tensors and sizes. For a read in the
/// body of a linalg op, that is the linalg op, and for a parallel insertion the
/// terminator around it.
Operation *getAnchor(Operation *op);

/// Inserts `op`, which was built apart, and tells the listener of all inside
/// it.
Operation *insertWithBody(OpBuilder &builder, Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_MODELS_OPKINDS_H
