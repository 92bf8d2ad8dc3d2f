//===- Member.h - An op as a part of a tile ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_MEMBER_H
#define MLIR_RESHAPE_TILING_MEMBER_H

#include "Analysis/InPlace.h"
#include "Sizes/SizeTracer.h"
#include "Tiling/Dataflow.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape {

/// An op that can run tile by tile.
struct Member {
  Operation *op = nullptr;
  SmallVector<Port, 3> ports;
  /// For each loop that can be cut. The others have an invalid extent.
  Shape extents;

  bool canCut(int loop) const { return loop >= 0 && extents[loop].isValid(); }
  /// Whether `loop` is a part of a computed subscript of `port`.
  bool hasWindow(const Port &port, int loop) const;
  const Port &getResultPort(unsigned result) const;
  /// The operand that gives the buffer of `result`, or null.
  OpOperand *getDestination(unsigned result, InPlaceFinder &inPlace) const;
};

/// Whether only its own `TilingInterface` can know what a tile of `op` is.
bool isForeign(Operation *op);

/// Its error completes "... because".
llvm::Expected<Member> describeMember(Operation *op, SizeTracer &tracer);

/// If `op` is a slice, a reshape or a cast that a tile can repeat: for each dim
/// of its result, the dim of the source that it is all of, or else `kWhole`.
std::optional<DimList> getKeptDims(Operation *op, SizeTracer &tracer);

/// The first tensor above the views of an operand, with the operand's loops.
struct ViewedTensor {
  Value root;
  DimList dims;
  /// From the operand up.
  SmallVector<Operation *, 2> views;
};

/// Looks through the views that `mayRepeat` picks.
ViewedTensor lookThroughViews(Value operand, DimList dims, SizeTracer &tracer,
                              function_ref<bool(Operation *)> mayRepeat);

/// Whether each tile can make its own part of the uniform result of `op`.
bool canRemakeInTiles(Operation *op);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_MEMBER_H
