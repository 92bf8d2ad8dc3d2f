//===- Rule.h - How an op's dims may be regrouped ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_INTERFACES_RULE_H
#define MLIR_RESHAPE_INTERFACES_RULE_H

#include "mlir/IR/OpDefinition.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::reshape {

enum class LoopKind : uint8_t {
  Parallel,
  /// Keeps its order among the other reductions and the frozen loops.
  Reduction,
  /// Has another extent in each tensor, like the sliced dim of a slice.
  Resized,
  /// Neither splits, merges nor goes away. Its extents may differ too.
  Frozen
};

struct Loop {
  LoopKind kind = LoopKind::Parallel;
  /// Whether the op computes with the index, which makes merging costly.
  bool isIndexed = false;
  /// For a frozen loop, a literal that completes "cannot change because ...".
  StringRef reason;
  /// For a resized loop, the offsets and amounts that a cut must divide.
  SmallVector<OpFoldResult, 0> offsets;
  /// For a frozen loop: the elements that one step covers in the port that
  /// `isScaled`, such as a stride or a tile. Where that divides the dim, the
  /// loop is no longer frozen, and its innermost new loop keeps the scale.
  int64_t scale = 1;
};

/// A dim of extent one that no loop runs over.
constexpr int kUnitDim = -1;
/// A dim with a subscript of its own, such as a window. It stays as it is.
constexpr int kOpaqueDim = -2;
/// For each dim of a tensor: its loop, `kUnitDim` or `kOpaqueDim`.
using DimList = SmallVector<int, 6>;

/// A shaped operand, a result, or an init together with its result.
struct Port {
  std::optional<unsigned> operand;
  std::optional<unsigned> result;
  DimList dims;
  /// Whether any loop may be left out where its extent is one.
  bool mayOmitUnitDims = false;
  /// See `Loop::scale`. Only for one of the ports of an op that has two.
  bool isScaled = false;
};

/// Where an op accepts unit dims that it did not have.
enum class UnitDimPolicy : uint8_t {
  /// Nowhere.
  DropOnly,
  /// At the same place in all ports, which list the loops in order.
  Shared,
  /// Anywhere, but as many in each port. At least one loop stays.
  Permuted,
  /// In at least two of the three ports of a contraction.
  Paired,
  /// Anywhere: the op can read `kUnitDim`.
  Free
};

/// A size that the loops do not give: `size` is `scale` times the sum of `dims`
/// and `amounts`. That defines the size of a result, and is demanded of an
/// operand.
struct SizeRelation {
  struct PortDim {
    unsigned port = 0;
    unsigned dim = 0;
  };

  PortDim size;
  /// Only of ports that have an operand.
  SmallVector<PortDim, 1> dims;
  /// Integer attributes, and operands of type `index`.
  SmallVector<OpFoldResult, 2> amounts;
  int64_t scale = 1;
};

/// The loops of an op, and the loop behind each dim of its tensors.
struct Rule {
  SmallVector<Loop, 6> loops;
  SmallVector<Port, 3> ports;
  UnitDimPolicy unitDims = UnitDimPolicy::DropOnly;
  /// Whether any change turns the op into a `linalg.generic`.
  bool becomesGeneric = false;
  /// Needed for each dynamic dim of a result that no operand shares.
  SmallVector<SizeRelation, 0> sizes = {};
};

/// The rule of an op whose shaped operands and results all have `rank` dims
/// and are read and written element by element.
Rule getElementwiseRule(Operation *op, unsigned rank);

/// What is wrong with `rule` as the rule of `op`. Empty if nothing is. The
/// rewrites leave such an op alone, and give this as the cause.
std::string findFlaw(const Rule &rule, Operation *op);

/// New loops for an op.
struct Regrouping {
  /// Old and new loops that count through the same points, outermost first.
  /// One side is empty for a unit loop that comes or goes.
  struct Group {
    SmallVector<unsigned, 4> from;
    SmallVector<unsigned, 4> to;
  };

  /// Every old loop and every new loop is in exactly one group.
  SmallVector<Group, 4> groups;
  unsigned numLoops = 0;
  /// The new dims of each port of the rule.
  SmallVector<DimList, 3> ports;
  /// For each port, the old positions of its opaque dims, which keep their
  /// order.
  SmallVector<SmallVector<unsigned, 2>, 3> opaqueDims;

  /// The outermost new loop that `oldLoop` went into, if there is one.
  std::optional<unsigned> getNewLoop(unsigned oldLoop) const;
  std::optional<unsigned> getInnermostNewLoop(unsigned oldLoop) const;
};

/// Gives a rebuilt op the sizes that it asks for, as values that dominate it.
class SizeProvider {
public:
  virtual ~SizeProvider();

  /// The extents of parallel and reduction loops.
  virtual OpFoldResult getOldExtent(unsigned oldLoop) = 0;
  virtual OpFoldResult getNewExtent(unsigned newLoop) = 0;
  virtual OpFoldResult getDimSize(unsigned port, unsigned newDim) = 0;
  /// The rule's offset number `index`, scaled to the new loop. It is zero on a
  /// loop that has none.
  virtual OpFoldResult getOffset(unsigned newLoop, unsigned index) = 0;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_INTERFACES_RULE_H
