//===- ShapeFacts.h - What is known of a function's shapes ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_SHAPEFACTS_H
#define MLIR_RESHAPE_SIZES_SHAPEFACTS_H

#include "Sizes/SizeEquations.h"
#include "Sizes/SizeTracer.h"
#include "mlir-reshape/Interfaces/Rule.h"

namespace mlir::reshape {

/// The one place where a rewrite asks about sizes. It must learn and trace all
/// that it needs before the IR changes.
class ShapeFacts {
public:
  using OpPredicate = std::function<bool(Operation *)>;

  explicit ShapeFacts(ProgramOrder &order, OpPredicate barriers = nullptr)
      : barriers(std::move(barriers)), symbols(order) {}

  /// Whether `op` must be neither changed nor erased.
  bool isBarrier(Operation *op) const { return barriers && barriers(op); }

  /// Records the equalities that `op` demands of its operands.
  void learn(Operation *op);
  /// Traces the sizes that `op` gives, as `learn` does, but records no
  /// equality.
  void trace(Operation *op);

  /// Learns from `op` and from the nearby reshapes above and below it.
  void learnAround(Operation *op);

  /// The same for the ports of `rule` alone, and those above them.
  void learnAbove(Operation *op, const Rule &rule);

  /// The resolved shape of `shaped`, as it is known just before `at`.
  Shape getShape(Value shaped, Operation *at);
  Extent getExtent(OpFoldResult size, Operation *at) {
    return equations.resolve(tracer.getExtent(size), at);
  }
  Shape resolve(ArrayRef<Extent> shape, Operation *at);

  /// What a relation in the rule of `op` adds up, as it is known there.
  Shape getTerms(Operation *op, const Rule &rule, const SizeRelation &relation);

  /// The answer to a dim op that has been traced. An assert may read it, so it
  /// owes nothing to what ops demand of their sizes.
  Extent getQueriedExtent(Operation *dim) const {
    return queriedExtents.at(dim);
  }

  /// Whether the ops demand that some dynamic size has one value.
  bool fixesSize() const { return equations.fixesSize(); }

  auto getOracle(Operation *at) {
    return [this, at](Extent lhs, Extent rhs) {
      return equations.areEqual(lhs, rhs, at);
    };
  }

  /// Where a view is built, and the shapes of the root and the view there.
  struct ViewPlace {
    Operation *anchor;
    Shape from;
    Shape to;
  };
  /// Places the view of `root` that `user` reads with `shape`. One that needs
  /// no fact from inside stays out of loops, and serves all blocks there.
  /// `newShape` is that of `root`, if a plan changes it.
  ViewPlace placeView(Value root, std::optional<ArrayRef<Extent>> newShape,
                      ArrayRef<Extent> shape, Operation *user);

  /// Why the reshape or cast `op` cannot be looked through, as the end of
  /// "... because". Empty if it can.
  StringRef whyOpaque(Operation *op);
  /// Makes `op` opaque for `reason`, before anything has looked through it.
  void makeOpaque(Operation *op, StringRef reason) { opaque[op] = reason; }
  /// Whether `op` is a reshape or cast that can be looked through and erased.
  bool isView(Operation *op);
  /// Whether `op` is a dim op whose answer can be computed without its tensor.
  bool isReplaceableDim(Operation *op);
  /// Whether `root` can be made again in another shape instead of reshaped.
  bool isRebuildable(Value root);

  SizeSymbols &getSymbols() { return symbols; }
  SizeTracer &getTracer() { return tracer; }
  ProgramOrder &getOrder() { return symbols.getOrder(); }

private:
  void learnFromReshape(Operation *op);
  void learnFromRule(Operation *op);
  void equateLoops(Operation *op, const Rule &rule);
  void learnChain(Value value);

  OpPredicate barriers;
  SizeSymbols symbols;
  SizeTracer tracer{symbols};
  SizeEquations equations{symbols};
  DenseMap<Operation *, StringRef> opaque;
  DenseMap<Operation *, Extent> queriedExtents;
  static constexpr unsigned kFewViews = 4;
  llvm::SmallDenseMap<Operation *, bool, 2 * kFewViews> views;
};

/// Whether all shaped operands and results of `op` have a static shape.
bool hasOnlyStaticShapes(Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_SHAPEFACTS_H
