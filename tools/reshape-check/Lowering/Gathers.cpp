//===- Gathers.cpp - Gather and scatter, element by element ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Steps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// The sizes of the pieces that `indices` picks along `dims` of `whole`.
static SmallVector<OpFoldResult> getPieceSizes(GuardBuilder &b, Value whole,
                                               Value indices,
                                               ArrayRef<int64_t> dims,
                                               bool keepsDims) {
  SmallVector<OpFoldResult> sizes = b.sizesOf(indices);
  sizes.pop_back();
  for (auto [dim, size] : llvm::enumerate(b.sizesOf(whole))) {
    if (!llvm::is_contained(dims, static_cast<int64_t>(dim)))
      sizes.push_back(size);
    else if (keepsDims)
      sizes.push_back(b.index(1));
  }
  return sizes;
}

/// The place in the whole tensor of the element at `point` of the pieces.
static SmallVector<Value> locate(GuardBuilder &b, ValueRange point,
                                 Value indices, ArrayRef<int64_t> dims,
                                 int64_t rank) {
  size_t numBatchDims = cast<ShapedType>(indices.getType()).getRank() - 1;
  ValueRange inner = point.drop_front(numBatchDims);
  bool keepsDims = static_cast<int64_t>(inner.size()) == rank;
  SmallVector<Value> place;
  for (int64_t dim = 0; dim < rank; ++dim) {
    const int64_t *picked = llvm::find(dims, dim);
    if (picked == dims.end()) {
      place.push_back(inner.front());
    } else {
      SmallVector<Value> entry(point.take_front(numBatchDims));
      entry.push_back(b.valueOf(b.index(picked - dims.begin())));
      place.push_back(
          b.toIndex(tensor::ExtractOp::create(b, b.getLoc(), indices, entry)));
    }
    inner = inner.drop_front(picked == dims.end() || keepsDims);
  }
  return place;
}

static Value lowerGatherOrScatter(GuardBuilder &b, Operation *op) {
  auto gather = dyn_cast<tensor::GatherOp>(op);
  auto scatter = dyn_cast<tensor::ScatterOp>(op);
  Value whole = op->getOperand(gather ? 0 : 1),
        indices = op->getOperands().back();
  Value pieces = gather ? op->getResult(0) : op->getOperand(0);
  ArrayRef<int64_t> dims =
      gather ? gather.getGatherDims() : scatter.getScatterDims();
  auto getRank = [](Value shaped) {
    return cast<ShapedType>(shaped.getType()).getRank();
  };
  SmallVector<OpFoldResult> sizes =
      getPieceSizes(b, whole, indices, dims,
                    getRank(pieces) == getRank(indices) - 1 + getRank(whole));

  Value init = whole;
  if (gather)
    init = check::createEmpty(b, pieces.getType(), sizes);
  else
    for (auto [size, actual] : llvm::zip_equal(sizes, b.sizesOf(pieces)))
      b.requireEqual(actual, size,
                     "the source has a dim of {0} instead of {1}");

  SmallVector<Value> zeros(sizes.size(), b.valueOf(b.index(0)));
  SmallVector<Value> ones(sizes.size(), b.valueOf(b.index(1)));
  // The builder that is passed to the body is `b`.
  auto body = [&](OpBuilder &, Location loc, ValueRange point,
                  ValueRange carried) -> scf::ValueVector {
    SmallVector<Value> place = locate(b, point, indices, dims, getRank(whole));
    Value element = tensor::ExtractOp::create(
        b, loc, op->getOperand(0), gather ? ValueRange(place) : point);
    return {tensor::InsertOp::create(b, loc, element, carried.front(),
                                     gather ? point : ValueRange(place))};
  };
  return scf::buildLoopNest(b, b.getLoc(), zeros, b.valuesOf(sizes), ones, init,
                            body)
      .results.front();
}

void check::lowerGathers(ModuleOp module, GuardMessages &messages) {
  module.walk([&](Operation *op) {
    if (!isa<tensor::GatherOp, tensor::ScatterOp>(op))
      return;
    GuardBuilder b(op, messages);
    op->getResult(0).replaceAllUsesWith(lowerGatherOrScatter(b, op));
    op->erase();
  });
}
