//===- Sweep.h - One pass over the ops of a scope ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_SWEEP_H
#define MLIR_RESHAPE_FUSION_SWEEP_H

// The rewrites of this folder see each op as a `Kernel`: loops, a map for each
// operand, and a body.
//
//   absorb            puts movers into maps          Absorb.cpp, Retarget.cpp
//   fuse_elementwise  shrinks, then merges bodies    Shrink.cpp, Clusters.cpp
//   specialize        finds the name for a generic   Specialize.cpp
//
// Each is a few sweeps over the scope, which `runSweeps` repeats until they
// find nothing. `Merge.h` builds all generics, and `NamedForms.h` all named
// ops. None makes a reshape: `to_matmuls` asks `regroupOp` for those.

#include "Analysis/Motion.h"
#include "Apply/Edits.h"
#include "Fusion/Kernel.h"
#include "Graph/Scope.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// The tools of one pass over the kernels of a function. Ops are erased when it
/// ends, so until then a replaced op still uses its operands.
class Sweep {
public:
  Sweep(RewriterBase &rewriter, const Scope &scope, ProgramOrder &order,
        RewriteOptions options);

  /// Whether `op` is in the scope and no barrier.
  bool mayChange(Operation *op) const;
  bool mayRename(Operation *op) const { return scope.whyKeepsName(op).empty(); }
  /// Whether `init` was allocated on purpose, and so says where a result is to
  /// live.
  bool hasFixedPlace(Value init);
  /// Whether `op` may be absorbed or fused away.
  bool mayDissolve(Operation *op);
  /// The mover that gives `value`, if it may be absorbed.
  std::optional<Mover> getMover(Value value);

  /// Whether what `from` reads through `access` may be read by `to` instead,
  /// whose loops the map takes. `to` comes later, and may be nested deeper.
  bool canMoveRead(Access access, Operation *from, const Kernel &to);
  /// What `access` of `reader` gives as the movers above it are passed, one by
  /// one.
  SmallVector<Access> lookThroughMovers(Access access, const Kernel &reader);

  /// The size of a dim of `tensor`, at the insertion point. It does not keep
  /// the op that gives the tensor alive.
  OpFoldResult getSize(Value tensor, unsigned dim);
  /// A `tensor.empty` of `type`, with the sizes of `dims` of `model`.
  Value createEmpty(RankedTensorType type, Value model, ArrayRef<int64_t> dims);
  /// Whether `tensor` is uniform, and can be made again as `type`.
  bool canRemake(Value tensor, RankedTensorType type) const;
  /// Does that, with the sizes of `dims` of `tensor`.
  Value remake(Value tensor, RankedTensorType type, ArrayRef<int64_t> dims);

  /// Whether `use` only asks for a size, and can be given it otherwise.
  bool isSizeQuery(OpOperand &use) const;
  /// Takes the size queries off `tensor`.
  void answerSizeQueries(Value tensor);

  /// Gives `successor` the attributes and handles of `op`, and `results` its
  /// uses. An unused result that `successor` lacks is null there.
  void replace(Operation *op, Operation *successor, ValueRange results);
  /// Takes a new op that stands where `op` does, into the scope.
  void adopt(Operation *newOp, Operation *op);
  void noteChange(Operation *op) { changed.push_back(op); }
  /// Takes a tensor whose elements some op has stopped reading.
  void release(Value tensor) { released.push_back(tensor); }

  void finish();

  RewriterBase &rewriter;
  const Scope &scope;
  const RewriteOptions options;
  Edits edits;
  Motion motion;
  /// The ops that may change, in program order.
  SmallVector<Operation *> ops;
  SmallVector<Operation *> changed;

private:
  Value getShapeSource(Value tensor);
  SmallVector<Value> getDynamicSizes(RankedTensorType type, Value model,
                                     ArrayRef<int64_t> dims);
  void bypassIfUnread(Value tensor);

  DenseMap<Value, Value> shapeSources;
  DenseSet<Operation *> adopted;
  SmallVector<Value> released;
};

/// Runs `sweeps` in turn on each function until none finds anything, so that a
/// second call changes nothing. Returns the ops that changed.
SmallVector<Operation *> runSweeps(RewriterBase &rewriter, Scope scope,
                                   RewriteOptions options,
                                   ArrayRef<void (*)(Sweep &)> sweeps);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_SWEEP_H
