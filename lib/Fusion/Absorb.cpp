//===- Absorb.cpp - Put movers into indexing maps -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %t = transpose %b                =>   matmul maps [mk, nk, mn] (%a, %b)
//   matmul (%a, %t)
//
//   %r = contract maps [.., mn]      =>   %t = contract maps [.., nm]
//   %t = transpose %r

#include "Analysis/InPlace.h"
#include "Apply/RewriteSession.h"
#include "Fusion/Retarget.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

static void absorbIntoReaders(Sweep &sweep) {
  for (Operation *op : sweep.ops)
    if (llvm::any_of(op->getOperands(), [](Value operand) {
          return Mover::mayBe(operand.getDefiningOp());
        }))
      if (std::optional<Kernel> kernel = Kernel::get(op))
        absorbMovers(sweep, *kernel, sweep.options.allowGeneric);
}

/// Lets the op that gives the source of `mover` write the mover's result.
static void absorbIntoWriter(Sweep &sweep, const Mover &mover) {
  auto source = dyn_cast<OpResult>(mover.source.value);
  if (!source || !mover.isTranspose() ||
      source.getOwner()->getBlock() != mover.op->getBlock() ||
      !sweep.mayChange(source.getOwner()) ||
      !llvm::all_of(source.getUses(), [&](OpOperand &use) {
        return sweep.isSizeQuery(use) ||
               (use.getOwner() == mover.op && use.getOperandNumber() == 0);
      }))
    return;
  std::optional<Kernel> writer = Kernel::get(source.getOwner());
  Value result = mover.op->getResult(0);
  if (!writer || !writer->body ||
      // In a loop, a destination may be what keeps a tile in place.
      (getEnclosingLoop(mover.op) &&
       !getReusedTensor(result).getDefiningOp<tensor::EmptyOp>()))
    return;
  unsigned number = writer->numInputs + source.getResultNumber();
  Access old = writer->accesses[number];
  auto type = cast<RankedTensorType>(result.getType());
  if (!sweep.canRemake(old.value, type))
    return;

  // The dim of the source behind each dim of the result, or 0 for a unit dim.
  AffineMap back = inverseAndBroadcastProjectedPermutation(mover.source.map);
  Kernel wanted = *writer;
  wanted.accesses[number] = {result, composeMaps(back, old.map)};
  Form form = findForm(sweep, *writer, wanted, sweep.options.allowGeneric);
  if (form == Form::None)
    return;

  sweep.answerSizeQueries(source);
  sweep.rewriter.setInsertionPoint(writer->op);
  wanted.accesses[number].value =
      sweep.remake(old.value, type,
                   llvm::map_to_vector(
                       back.getResults(), [](AffineExpr subscript) -> int64_t {
                         auto dim = dyn_cast<AffineDimExpr>(subscript);
                         return dim ? dim.getPosition() : 0;
                       }));
  Operation *successor = retarget(sweep, wanted, form);
  sweep.rewriter.replaceAllUsesWith(
      result, successor->getResult(source.getResultNumber()));
  sweep.release(result);
}

static void absorbIntoWriters(Sweep &sweep,
                              function_ref<bool(Value)> isWanted) {
  for (Operation *op : sweep.ops)
    if (Mover::mayBe(op) && !op->use_empty() && isWanted(op->getResult(0)))
      if (std::optional<Mover> mover = sweep.getMover(op->getResult(0)))
        absorbIntoWriter(sweep, *mover);
}

/// Once one reader has absorbed a transpose, its source has two users. So a
/// transpose that some user will keep goes into its writer first.
static void absorbKeptTransposes(Sweep &sweep) {
  absorbIntoWriters(sweep, [&](Value result) {
    return llvm::any_of(result.getUses(), [&](OpOperand &use) {
      Operation *user = use.getOwner();
      return !sweep.isSizeQuery(use) &&
             (!isa<linalg::LinalgOp>(user) ||
              use.getOperandNumber() + getInits(user).size() >=
                  user->getNumOperands() ||
              isa<linalg::ConvolutionOpInterface>(user));
    });
  });
}

static void absorbOtherTransposes(Sweep &sweep) {
  absorbIntoWriters(sweep, [](Value) { return true; });
}

SmallVector<Operation *> reshape::absorb(RewriterBase &rewriter,
                                         ArrayRef<Operation *> scope,
                                         ArrayRef<Operation *> barriers,
                                         RewriteOptions options) {
  return runSweeps(
      rewriter, getScope(scope, barriers, options), options,
      {absorbKeptTransposes, absorbIntoReaders, absorbOtherTransposes});
}
