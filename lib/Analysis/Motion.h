//===- Motion.h - May this op move there? -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_MOTION_H
#define MLIR_RESHAPE_ANALYSIS_MOTION_H

// Tensors are values only until they are bufferized. Then a loaded global and a
// `to_tensor` show each later write, and MLIR takes a store for the end of the
// stored tensor: if that is read afterwards, the global gets unwritten memory.
//
//   %old = ml_program.global_load @state
//   %e = math.exp %old
//   ml_program.global_store @state = %new
//   %r = arith.addf %e, %x
//
// So `%r` cannot take in `%e`, nor could it if `%e` were a function of `%new`.
// Every rewrite that moves an op or a read asks here.

#include "Analysis/Aliases.h"
#include "Analysis/InPlace.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <set>

namespace mlir::reshape {

/// Whether `op`, without the ops inside it, is defined for all operands. MLIR
/// calls some divisions and lookups speculatable that are not.
bool cannotTrap(Operation *op);

/// Answers for one function, and remembers what it has found. In each question
/// `to` comes after `from`, and may be nested deeper.
class Motion {
public:
  /// Whether `to` would find in `tensor` what `from` does, and could read it
  /// without harm to a store.
  bool mayReadLater(Value tensor, Operation *from, Operation *to);
  /// Whether the body of `from`, with all that it looks up, may run in `to`.
  /// Arithmetic enters no loop and no branch.
  bool mayRunBodyIn(Operation *from, Operation *to);
  /// Whether all of `from` may. This takes any two ops.
  bool maySink(Operation *from, Operation *to);
  /// Whether `op` writes to memory or to a buffer of the user's. Any op without
  /// side effects may sink past all others.
  bool isFence(Operation *op);
  /// Whether `op` may run once, before `loop`, whose body holds it.
  bool mayHoist(Operation *op, scf::ForOp loop);
  /// Whether the slices of what `loop` carries may be taken before it.
  bool mayHoistSubsets(scf::ForOp loop);
  /// Whether all readers of `result` would find in the buffer of `source` what
  /// the op of `result` does, so that it need not copy that.
  bool mayShareBuffer(Value source, OpResult result);

  /// Whether an op after `from` overwrites the buffer of `tensor` before `to`
  /// reads it, which would cost a copy.
  bool isOverwritten(Value tensor, Operation *from, Operation *to);
  /// Whether `tensor` may live in a memref of the user's.
  bool mayBeBuffer(Value tensor);

  /// Whether `use` is a destination, or may become one when it is lowered.
  bool mayOverwrite(OpOperand &use);
  /// Whether `tensor` may be the argument of one block, and be overwritten in
  /// another. Bufferization overlooks that write, and lets later reads see it.
  bool isOverwrittenUnseen(Value tensor);

  const Aliases::Class &getAliases(Value tensor);

  /// Gives `newOp` the place of `op`.
  void place(Operation *newOp, Operation *op);
  /// Gives each of `successors` the buffer of one of `tensors`.
  void inherit(ValueRange tensors, ValueRange successors);
  /// Takes an op that is about to be merged into a later one.
  void ignore(Operation *op);

  InPlaceFinder inPlace;

private:
  using Positions = std::set<unsigned>;

  /// Where the ops of one block stand that have each effect.
  struct Writers {
    /// Any store to a global, and those to each.
    Positions ofAnyGlobal;
    DenseMap<Attribute, Positions> ofGlobal;
    Positions ofMemrefs;
    /// Calls, and other ops that do not say what they write.
    Positions ofUnknown;
    /// Ops that store a tensor of this class, and those that hand one to a
    /// callee.
    DenseMap<const Aliases::Class *, Positions> storing, passing;
    /// Ops that overwrite the tensors with this owner, and any `to_tensor`.
    DenseMap<Value, Positions> ofOwner;
    Positions ofBuffers;
  };

  /// Whether `op`, in the body of `loop`, runs whenever that starts.
  bool isSureToRun(Operation *op, scf::ForOp loop);
  bool hasWrite(Block *block);
  bool hasWrite(Region *region);
  /// Whether any op after `from`, up to `last`, may write to memory. Mostly
  /// none does, and no more needs to be known.
  bool mayHaveWrite(Operation *from, Operation *last);
  Writers &getWriters(Block *block);
  void addWrites(Operation *op, unsigned position, Writers &writers);
  void forEachDestination(Operation *op, function_ref<void(Value)> visit);
  /// Whether a position lies after `from`, and before or at `last`.
  bool isBetween(const Positions &some, Operation *from, Operation *last,
                 bool includesLast = true) const;
  bool isOverwritten(Value tensor, Operation *from, Operation *last,
                     bool includesLast);
  /// Whether an op between the two, or `last`, may change `tensor` or store it.
  bool isDisturbed(Value tensor, Operation *from, Operation *last);
  bool isMemoryWritten(Operation *from, Operation *last);

  std::optional<Aliases> aliases;
  DenseMap<Block *, bool> blockWrites;
  DenseMap<Block *, std::unique_ptr<Writers>> writers;
  DenseMap<Operation *, unsigned> positions;
  DenseSet<Operation *> ignored;
  /// The first op that may not return, or else the terminator.
  DenseMap<Block *, Operation *> firstGuards;
  /// A few looks at nearby ops are cheaper than a search of their block.
  unsigned looksLeft = 64;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_MOTION_H
