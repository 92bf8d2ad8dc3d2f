//===- HoistRead.cpp - Read a tensor before a loop ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A slice that depends on some indices of an `scf.forall` leaves the others:
//
//   forall (h, i) {              for h {
//     %k = slice %keys[h]   =>     %k = slice %keys[h]
//     ... %k                       forall (i) { ... %k }
//   }                            }

#include "CPU/Packing.h"

#include "Models/OpKinds.h"
#include "Support/Compat.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::reshape;

/// Collects the views and the index arithmetic in `loop` that give `value`, and
/// the arguments that they start from. Fails at any other op.
static bool collectChain(Value value, LoopLikeOpInterface loop,
                         SetVector<Operation *> &chain,
                         SetVector<Value> &arguments) {
  Operation *op = value.getDefiningOp();
  if (loop.isDefinedOutsideOfLoop(value) || chain.contains(op))
    return true;
  if (!op) {
    arguments.insert(value);
    return true;
  }
  if (chain.size() > kMaxLocalChain ||
      !isa<tensor::ExtractSliceOp, tensor::ExpandShapeOp,
           tensor::CollapseShapeOp, affine::AffineApplyOp, arith::ConstantOp>(
          op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return collectChain(operand, loop, chain, arguments);
      }))
    return false;
  return chain.insert(op);
}

/// Makes an `scf.for` around `loop` of its index number `position`.
static void peelIndex(RewriterBase &rewriter, scf::ForallOp loop,
                      unsigned position) {
  Location loc = loop.getLoc();
  SmallVector<int64_t> bounds(loop.getStaticUpperBound());
  rewriter.setInsertionPoint(loop);
  Value zero = createIndex(rewriter, loc, 0),
        one = createIndex(rewriter, loc, 1);
  auto outer = scf::ForOp::create(
      rewriter, loc, zero, createIndex(rewriter, loc, bounds[position]), one,
      loop.getOutputs(),
      [&](OpBuilder &body, Location, Value, ValueRange carried) {
        scf::YieldOp::create(body, loc, carried);
      });
  Operation *yield = outer.getBody()->getTerminator();
  rewriter.replaceAllUsesWith(loop.getResults(), outer.getResults());
  rewriter.moveOpBefore(loop, yield);
  rewriter.modifyOpInPlace(yield,
                           [&] { yield->setOperands(loop.getResults()); });
  rewriter.replaceAllUsesWith(loop.getInductionVar(position),
                              outer.getInductionVar());
  bounds.erase(bounds.begin() + position);
  rewriter.modifyOpInPlace(loop, [&] {
    loop.getOutputsMutable().assign(outer.getRegionIterArgs());
    loop.getBody()->eraseArgument(position);
    loop.setStaticLowerBound(SmallVector<int64_t>(bounds.size(), 0));
    loop.setStaticUpperBound(bounds);
    loop.setStaticStep(SmallVector<int64_t>(bounds.size(), 1));
  });
}

/// Whether `loop` is sure to have a trip.
static bool runs(LoopLikeOpInterface loop) {
  return llvm::all_of_zip(*loop.getLoopLowerBounds(),
                          *loop.getLoopUpperBounds(),
                          [](OpFoldResult lower, OpFoldResult upper) {
                            auto start = getConstantIntValue(lower),
                                 end = getConstantIntValue(upper);
                            return start && end && *start >= 0 && *start < *end;
                          });
}

/// Lets `loop` lose the indices `arguments`, if it keeps others.
static bool peelIndices(RewriterBase &rewriter, Operation *op,
                        const SetVector<Value> &arguments) {
  auto loop = dyn_cast<scf::ForallOp>(op);
  if (!loop || !loop.isNormalized() || !loop.getDynamicUpperBound().empty() ||
      !loop.getDynamicLowerBound().empty() || !loop.getDynamicStep().empty() ||
      int64_t(arguments.size()) >= loop.getRank() ||
      !llvm::all_of(arguments, [&](Value argument) {
        return llvm::is_contained(loop.getInductionVars(), argument);
      }))
    return false;
  for (Value index : loop.getInductionVars())
    if (arguments.contains(index))
      peelIndex(rewriter, loop, cast<BlockArgument>(index).getArgNumber());
  return true;
}

Operation *reshape::hoistRead(RewriterBase &rewriter, Value tensor,
                              Operation *op,
                              function_ref<bool(Operation *)> writesMemory) {
  OpBuilder::InsertionGuard guard(rewriter);
  while (isa<scf::ForOp, scf::ForallOp>(op->getParentOp())) {
    auto loop = cast<LoopLikeOpInterface>(op->getParentOp());
    SetVector<Operation *> chain;
    SetVector<Value> arguments;
    // A slice need not lie inside its tensor if the loop never takes it.
    if (loop->hasAttr("mapping") ||
        !collectChain(tensor, loop, chain, arguments) ||
        (!chain.empty() && !runs(loop)) || writesMemory(loop) ||
        (!arguments.empty() && !peelIndices(rewriter, loop, arguments)))
      break;
    for (Operation *link : chain)
      rewriter.moveOpBefore(link, loop);
    op = loop;
  }
  return op;
}
