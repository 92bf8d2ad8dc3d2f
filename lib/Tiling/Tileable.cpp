//===- Tileable.cpp - Which ops may be tiled ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/Tileable.h"

#include "Analysis/InPlace.h"
#include "Apply/RewriteState.h"
#include "Fusion/Kernel.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace mlir::reshape;

llvm::Error reshape::checkIsOrdinary(Operation *op) {
  StringRef reason = whyNoStructuredRule(op);
  for (Type type : op->getOperandTypes())
    if (reason.empty())
      reason = whyNotPlain(type);
  if (reason.empty())
    return llvm::Error::success();
  return refuse("cannot rewrite '" + op->getName().getStringRef() +
                    "' because " + reason,
                op);
}

/// Whether `subscript` is a sum of constants and positive multiples of loops.
static bool isRising(AffineExpr subscript) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(subscript);
  if (!binary)
    return true;
  if (binary.getKind() == AffineExprKind::Add)
    return isRising(binary.getLHS()) && isRising(binary.getRHS());
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return binary.getKind() == AffineExprKind::Mul && factor &&
         factor.getValue() > 0 && isRising(binary.getLHS());
}

llvm::Error reshape::checkSlices(linalg::LinalgOp op) {
  // MLIR adds a tile's offset in the body, which such an op does not print.
  if (op.hasIndexSemantics() && op.getRegionBuilder())
    return refuse("a tile of this named op cannot say where its indices start; "
                  "generalize it first",
                  op);
  for (OpOperand &operand : op->getOpOperands()) {
    if (llvm::is_contained(op.getShape(&operand), 0))
      return refuse("MLIR cannot tile an op with a dim of extent zero", op);
    if (!llvm::all_of(op.getMatchingIndexingMap(&operand).getResults(),
                      isRising))
      return refuse("MLIR would tile the op wrongly, as a subscript divides or "
                    "reverses a loop",
                    op);
  }
  return llvm::Error::success();
}

llvm::Error reshape::checkIsTileable(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || !structured.hasPureTensorSemantics() ||
      !isa<TilingInterface>(op))
    return refuse("expected a structured op on tensors", op,
                  "this is the target");
  if (llvm::Error error = checkSlices(structured))
    return error;
  if (llvm::Error error = checkIsOrdinary(op))
    return error;
  if (hasSideEffects(*structured.getBlock()))
    return refuse("the op has side effects, whose order tiling would change",
                  op);
  return llvm::Error::success();
}

llvm::Error reshape::checkSumsKeepOrder(linalg::LinalgOp op) {
  auto extents = op.getStaticLoopRanges();
  SmallVector<unsigned> parallel;
  op.getParallelDims(parallel);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    for (unsigned loop : parallel)
      if (extents[loop] != 1 && !givesExtent(Access{init.get(), map}, loop))
        return refuse("the order of its sums would change, as the parallel "
                      "loop " +
                          Twine(loop) +
                          " is no subscript of its own in "
                          "each result",
                      op);
  }
  return llvm::Error::success();
}

bool reshape::isInStridedSlice(Value tensor, bool alongRowsOnly) {
  for (size_t left = kMaxLocalChain; left && tensor; --left) {
    auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>();
    if (slice && !slice.hasUnitStride() &&
        (!alongRowsOnly || slice.getStaticStrides().back() != 1 ||
         slice.getStaticSizes().back() == 1))
      return true;
    tensor = slice ? slice.getSource() : getReusedTensor(tensor);
  }
  return false;
}
