//===- HoistChecks.cpp - Take the checks out of a body --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A body without checks can be fused, vectorized and run by several threads.
// Each check gets only the loops that its condition depends on:
//
//   generic (i, j) {                    for i { check ids[i] < rows }
//     check ids[i] < rows          =>   generic (i, j) {
//     yield table[ids[i], j] }            yield table[ids[i], j] }

#include "Checks.h"

#include "Support/Compat.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

namespace {
/// A check, and all that it needs from its body.
struct CheckSlice {
  llvm::SetVector<Operation *> ops;
  llvm::SetVector<OpOperand *> inputs;
  llvm::SmallBitVector loops;
};
} // namespace

static std::optional<CheckSlice> getCheckSlice(linalg::LinalgOp op,
                                               Operation *check) {
  CheckSlice slice{{}, {}, llvm::SmallBitVector(op.getNumLoops())};
  slice.ops.insert(check);
  for (size_t next = 0; next < slice.ops.size(); ++next) {
    Operation *step = slice.ops[next];
    if (step != check && (step->getNumRegions() || !isMemoryEffectFree(step)))
      return std::nullopt;
    if (auto index = dyn_cast<linalg::IndexOp>(step))
      slice.loops.set(index.getDim());
    for (Value value : step->getOperands()) {
      if (value.getParentBlock() != op.getBlock())
        continue;
      if (auto argument = dyn_cast<BlockArgument>(value))
        slice.inputs.insert(op.getMatchingOpOperand(argument));
      else
        slice.ops.insert(value.getDefiningOp());
    }
  }
  for (OpOperand *input : slice.inputs) {
    if (op.isDpsInit(input))
      return std::nullopt;
    for (unsigned loop : llvm::seq(op.getNumLoops()))
      if (op.getMatchingIndexingMap(input).isFunctionOfDim(loop))
        slice.loops.set(loop);
  }
  slice.ops = topologicalSort(slice.ops);
  return slice;
}

static void buildCheckLoops(linalg::LinalgOp op, const CheckSlice &slice) {
  OpBuilder b(op);
  Location loc = op.getLoc();
  Value zero = createIndex(b, loc, 0), one = createIndex(b, loc, 1);
  SmallVector<Value> point(op.getNumLoops(), zero);
  for (auto [loop, range] : llvm::enumerate(op.createLoopRanges(b, loc))) {
    if (!slice.loops[loop] && getConstantIntValue(range.size).value_or(0) > 0)
      continue;
    // An op without points checks nothing.
    Value end = getValueOrCreateConstantIndexOp(b, loc, range.size);
    if (!slice.loops[loop])
      end = arith::MinSIOp::create(b, loc, end, one);
    auto nest = scf::ForOp::create(b, loc, zero, end, one);
    point[loop] = nest.getInductionVar();
    b.setInsertionPointToStart(nest.getBody());
  }

  IRMapping values;
  for (OpOperand *input : slice.inputs) {
    Value element = input->get();
    if (isa<TensorType>(element.getType()))
      element = b.createOrFold<tensor::ExtractOp>(
          loc, element,
          llvm::map_to_vector(op.getMatchingIndexingMap(input).getResults(),
                              [&](AffineExpr subscript) {
                                return affine::expandAffineExpr(
                                    b, loc, subscript, point, {});
                              }));
    values.map(op.getMatchingBlockArgument(input), element);
  }
  for (Operation *step : slice.ops) {
    if (auto index = dyn_cast<linalg::IndexOp>(step))
      values.map(index.getResult(), point[index.getDim()]);
    else
      b.clone(*step, values);
  }
}

void jit::hoistChecks(linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics())
    return;
  for (Operation *check : llvm::filter_to_vector(
           llvm::make_pointer_range(*op.getBlock()), isCheck)) {
    std::optional<CheckSlice> slice = getCheckSlice(op, check);
    // What later checks compute may rely on this one.
    if (!slice)
      return;
    buildCheckLoops(op, *slice);
    for (Operation *step : llvm::reverse(slice->ops))
      if (step->use_empty())
        step->erase();
  }
}
