//===- Aliases.h - Tensors that may be one buffer ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_ALIASES_H
#define MLIR_RESHAPE_ANALYSIS_ALIASES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace mlir::reshape {

/// Whether a result of `op` may be the very buffer of an operand once it is
/// bufferized, with nothing written: a view, a select, a branch or a call.
bool passesBufferOn(Operation *op);

/// Sorts the tensors of a function into classes that may be one buffer after
/// one-shot bufferization, and knows how else each class can be reached.
///
///   %old = ml_program.global_load @state
///   %row = tensor.extract_slice %old ...
///   %any = arith.select %first, %x, %row
///   %new = math.exp %any
///
/// Here `%old`, `%row`, `%x` and `%any` are one class, which a store to
/// `@state` changes. `%new` is in a class of its own, which nothing can.
class Aliases {
public:
  struct Class {
    SmallVector<Value, 2> members;
    /// The mutable globals that it is loaded from.
    SmallVector<Attribute, 1> globals;
    /// Whether it has an argument of the function, or the result of a call.
    bool isForeign = false;
    /// Whether it has a `to_tensor`, and whether that may be overwritten.
    bool isBuffer = false;
    bool isWritableBuffer = false;
    /// Whether it has a constant or a load, which must not be overwritten.
    bool isReadOnly = false;
  };

  /// Takes the function around `op`.
  explicit Aliases(Operation *op);

  /// A tensor that is newer than this object has an empty class.
  const Class &get(Value tensor) const;
  /// Puts the new `tensor` into the class of `model`.
  void inherit(Value model, Value tensor);

  /// Whether a callee could write to a global.
  bool hasMutableGlobals();

private:
  void joinAround(Operation *op);
  void joinWritesToBuffers(Operation *function);
  void describe(Value tensor, Class &own, SymbolTableCollection &symbols);

  Operation *module;
  llvm::EquivalenceClasses<Value> sets;
  DenseMap<Value, unsigned> numbers;
  /// The first is the empty one.
  SmallVector<Class, 0> classes;
  std::optional<bool> isStateful;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_ALIASES_H
