//===- KernelPlan.h - The loops of one kernel on a CPU ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_KERNELPLAN_H
#define MLIR_RESHAPE_CPU_KERNELPLAN_H

#include "CPU/CPUTarget.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::reshape {

/// What a kernel may do about the order of its sums.
enum class SumOrder : uint8_t {
  Fixed,
  /// It may compute several terms at once, and then add them one by one.
  TermsAhead,
  Any
};

/// All that the plan of a kernel depends on.
struct KernelShape {
  /// The least stride of a loop whose elements are read one by one.
  static constexpr int64_t kScattered = 3;

  struct Operand {
    /// How far one step of each loop moves in its buffer, in elements.
    SmallVector<int64_t, 6> strides;
    int64_t elementBytes = 4;
    /// Whether it can be packed at compile time.
    bool isConstant = false;
    /// Whether packing can compute it, so that it need not exist.
    bool isComputed = false;
  };

  /// They may be dynamic.
  SmallVector<int64_t, 6> extents;
  SmallVector<bool, 6> isReduction;
  SmallVector<Operand, 2> inputs, results;
  /// The vector instructions of the body, roughly.
  int64_t numOps = 0;
  /// Of the widest value in the body.
  int64_t elementBytes = 4;
  SumOrder sumOrder = SumOrder::Fixed;
  /// Whether its outermost loop is to be an `scf.forall`.
  bool isForThreads = false;
};

struct KernelPlan {
  /// One loop of the nest. It steps through what the last level of the same
  /// loop left, or else through all of it.
  struct Level {
    enum Kind : uint8_t {
      /// The last step may be shorter.
      Block,
      /// The rest gets code of its own: one step, or single ones if dynamic.
      Rows,
      /// The rest gets code of its own, with a mask.
      Lanes
    };
    Kind kind;
    unsigned loop;
    int64_t step;
    bool isParallel = false;
  };

  /// The register tile: `rows` vectors of `lanes` elements.
  unsigned laneLoop = 0;
  int64_t lanes = 1;
  std::optional<unsigned> rowLoop;
  int64_t rows = 1;
  /// The input that is copied into panels of `lanes` columns.
  std::optional<unsigned> packed;
  /// The levels around the packing, between that and a tile, and in a tile.
  SmallVector<Level, 4> outer, inner, sums;

  /// Whether each tile of the results is visited once.
  bool isOnePass(ArrayRef<bool> isReduction) const;
};

/// What runs instead of a plan that packs, when all the dynamic `loops` that
/// would read the panels again have one step, as when a model decodes a token.
struct SingleRowPlan {
  SmallVector<unsigned, 2> loops;
  KernelPlan plan;
};

/// None if scalar code is as fast.
std::optional<KernelPlan> planKernel(const KernelShape &shape,
                                     const CPUTarget &target);

/// None if the packing of `plan` always pays.
std::optional<SingleRowPlan> planSingleRow(KernelShape shape,
                                           const CPUTarget &target,
                                           const KernelPlan &plan);

/// For the elementwise `shape` that fills panels of `width` along `laneLoop`.
KernelPlan planPacking(const KernelShape &shape, const CPUTarget &target,
                       unsigned laneLoop, int64_t width);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_KERNELPLAN_H
