//===- DropUnitDims.cpp - Drop the unit loops of an op --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %r = generic (%x : 1x4)   =>   %c = collapse_shape %x into 4
//                                  %g = generic (%c : 4)
//                                  %r = expand_shape %g into 1x4

#include "Apply/RewriteState.h"
#include "Regroup/Target.h"

using namespace mlir;
using namespace mlir::reshape;

static llvm::Error checkCanDrop(Operation *op, const LoopSpace &space,
                                ArrayRef<int64_t> loops, bool allowGeneric) {
  if (llvm::Error error = checkLoopNumbers(op, space, loops))
    return error;
  for (int64_t index : loops) {
    const SizedLoop &loop = space.loops[index];
    std::string prefix = "cannot drop loop " + std::to_string(index) + ": ";
    if (loop.kind == LoopKind::Frozen)
      return refuse(prefix + "it cannot change because " + loop.reason, op);
    if (loop.kind == LoopKind::Resized)
      return refuse(prefix + "it is sliced, padded or concatenated", op);
    if (!loop.isUnit())
      return refuse(prefix +
                        (loop.extent.isStatic()
                             ? "its extent is " + loop.extent.str() + ", not 1"
                             : "its dynamic extent is not provably 1"),
                    op);
  }

  bool isContraction = space.unitDims == UnitDimPolicy::Paired;
  bool keepsRequiredLoop =
      !getRequiredUnitLoop(space, allowGeneric) ||
      llvm::any_of(llvm::enumerate(space.loops), [&](auto loop) {
        return !llvm::is_contained(loops, static_cast<int64_t>(loop.index())) &&
               (!isContraction || loop.value().kind == LoopKind::Reduction);
      });
  if (keepsRequiredLoop)
    return llvm::Error::success();
  return refuse(isContraction
                    ? "cannot drop the last reduction loop of a contraction; "
                      "set allow_generic to make it a linalg.generic"
                    : "cannot drop the last loop of a transpose",
                op);
}

static llvm::Expected<OpPlan> planDrop(Operation *op, const LoopSpace &space,
                                       std::optional<ArrayRef<int64_t>> loops,
                                       bool allowGeneric) {
  OpPlan plan = regroup(space, {});
  if (!loops)
    dropAllUnitDims(space, plan, allowGeneric);
  else if (llvm::Error error = checkCanDrop(op, space, *loops, allowGeneric))
    return error;
  else
    dropUnitLoops(plan, LoopList(loops->begin(), loops->end()));
  return plan;
}

llvm::Expected<Rewritten>
reshape::dropUnitDims(RewriterBase &rewriter, Operation *op,
                      std::optional<ArrayRef<int64_t>> loops, bool viaSlices,
                      RewriteOptions options) {
  MemoKey request = beginRequest(RewriteKind::DropUnits, options);
  request.add(loops.has_value());
  request.addList(loops.value_or(ArrayRef<int64_t>()));
  return regroupOp(
      rewriter, op, options, request, !loops || loops->empty(),
      [&](const LoopSpace &space) {
        return planDrop(op, space, loops, options.allowGeneric);
      },
      viaSlices);
}
