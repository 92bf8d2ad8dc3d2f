//===- Specialize.cpp - Give generics their names -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   generic maps [nk, mk, mn] { mulf, addf } (%b, %a)
//     =>   matmul maps [mk, nk, mn] (%a, %b)

#include "Apply/RewriteSession.h"
#include "Fusion/NamedForms.h"
#include "Fusion/Sweep.h"

using namespace mlir;
using namespace mlir::reshape;

/// Null if `op` has no more specific name.
static Operation *createSpecialized(OpBuilder &builder, Operation *op) {
  if (std::optional<Mover> mover = Mover::get(op)) {
    Value init = op->getOperands().back();
    return hasNamedMover(mover->source, init)
               ? createNamedMover(builder, op->getLoc(), mover->source, init)
               : nullptr;
  }
  if (op->getNumOperands() != 3 || !hasReduction(op) ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
    return nullptr;
  std::optional<Kernel> kernel = Kernel::get(op);
  auto cast = kernel ? matchProductSum(*kernel) : std::nullopt;
  if (!cast)
    return nullptr;
  auto form = findContractionForm(kernel->iterators, kernel->getMaps(), *cast);
  if (!form || form->is(op->getName().getStringRef()))
    return nullptr;
  return createContraction(builder, *kernel, *form, *cast);
}

static void specializeKernels(Sweep &sweep) {
  for (Operation *op : sweep.ops) {
    if (!isa<linalg::GenericOp, linalg::ContractOp>(op) || !sweep.mayRename(op))
      continue;
    sweep.rewriter.setInsertionPoint(op);
    if (Operation *named = createSpecialized(sweep.rewriter, op))
      sweep.replace(op, named, named->getResults());
  }
}

SmallVector<Operation *> reshape::specialize(RewriterBase &rewriter,
                                             ArrayRef<Operation *> scope,
                                             ArrayRef<Operation *> barriers,
                                             RewriteOptions options) {
  return runSweeps(rewriter, getScope(scope, barriers, options), options,
                   {specializeKernels});
}
