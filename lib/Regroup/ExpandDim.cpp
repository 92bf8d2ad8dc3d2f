//===- ExpandDim.cpp - Split a loop of an op ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %r = generic (%x : 6x4)   =>   %e = expand_shape %x into 2x3x4
//                                  %g = generic (%e : 2x3x4)
//                                  %r = collapse_shape %g into 6x4

#include "Apply/RewriteState.h"
#include "Regroup/Target.h"

using namespace mlir;
using namespace mlir::reshape;

/// The extent that `sizes` refer to. For a slice that is its own.
static Extent getExtentToSplit(const LoopSpace &space, unsigned loop) {
  return space.loops[loop].isUniform()
             ? space.loops[loop].extent
             : space.getSteps(space.ports.back(), loop);
}

static llvm::Expected<OpPlan> planSplit(Operation *op, const LoopSpace &space,
                                        int64_t loop, ArrayRef<int64_t> sizes) {
  if (llvm::Error error = checkLoopNumbers(op, space, loop))
    return error;

  std::string prefix = "cannot split loop " + std::to_string(loop) + ": ";
  Shape pieces(sizes.begin(), sizes.end());
  Extent *rest = llvm::find(pieces, Extent(-1));
  if (rest != pieces.end())
    *rest = 1;
  Extent given = getProduct(pieces), extent = getExtentToSplit(space, loop);
  if (!given.isValid())
    return refuse(prefix + "the product of the sizes overflows 64 bits", op);
  std::optional<Extent> quotient = extent.divideBy(given);
  std::string extentText = extent.isStatic()
                               ? "its extent " + extent.str() + " is not "
                               : "its dynamic extent is not provably ";
  if (rest == pieces.end() && extent != given)
    return refuse(
        prefix + extentText + "the product of the sizes, " + given.str(), op);
  if (!quotient)
    return refuse(prefix + extentText + "divisible by " + given.str(), op);
  if (rest != pieces.end())
    *rest = *quotient;
  if (std::optional<std::string> cause = whyNotSplit(space, loop, pieces))
    return refuse(*cause, op);

  LoopGroup group{{static_cast<unsigned>(loop)}, pieces};
  return regroup(space, group);
}

llvm::Expected<Rewritten> reshape::expandDim(RewriterBase &rewriter,
                                             Operation *op, int64_t loop,
                                             ArrayRef<int64_t> sizes,
                                             RewriteOptions options) {
  if (sizes.empty() || llvm::count(sizes, -1) > 1 ||
      llvm::any_of(sizes, [](int64_t size) { return size < 1 && size != -1; }))
    return refuse("expected positive sizes, and at most one -1", op);
  MemoKey request = beginRequest(RewriteKind::Expand, options);
  request.add(loop);
  request.addList(sizes);
  return regroupOp(rewriter, op, options, request, /*isAllThatCan=*/false,
                   [&](const LoopSpace &space) {
                     return planSplit(op, space, loop, sizes);
                   });
}
