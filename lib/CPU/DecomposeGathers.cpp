//===- DecomposeGathers.cpp - The parts of a gather or scatter ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   gather %table[%ids]   =>   for each entry i of %ids:
//                                insert_slice (extract_slice %table[%ids[i]])

#include "CPU/Decompose.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"

using namespace mlir;
using namespace mlir::reshape;

using Sizes = SmallVector<OpFoldResult>;

namespace {
struct Slice {
  void add(OpFoldResult offset, OpFoldResult size) {
    offsets.push_back(offset);
    sizes.push_back(size);
  }
  Sizes offsets, sizes;
};
} // namespace

/// Copies each piece that `indices` picks along `dims` of `whole`, to or from
/// its place in `pieces`.
static Operation *movePieces(OpBuilder &builder, Location loc, Value whole,
                             Value pieces, Value indices,
                             ArrayRef<int64_t> dims, bool isGather) {
  Sizes extents = tensor::getMixedSizes(builder, loc, whole);
  Sizes counts = tensor::getMixedSizes(builder, loc, indices);
  counts.pop_back();
  bool keepsDims = size_t(cast<ShapedType>(pieces.getType()).getRank()) ==
                   counts.size() + extents.size();
  OpFoldResult zero = builder.getIndexAttr(0), one = builder.getIndexAttr(1);

  auto movePiece = [&](OpBuilder &, Location, ValueRange entry,
                       ValueRange carried) {
    Slice picked, listed;
    for (Value index : entry)
      listed.add(index, one);
    SmallVector<int64_t> shape;
    for (auto [dim, extent] : llvm::enumerate(extents)) {
      const int64_t *position = llvm::find(dims, int64_t(dim));
      if (position == dims.end()) {
        picked.add(zero, extent);
        listed.add(zero, extent);
        shape.push_back(isa<Value>(extent) ? ShapedType::kDynamic
                                           : *getConstantIntValue(extent));
        continue;
      }
      SmallVector<Value> place(entry);
      place.push_back(createIndex(builder, loc, position - dims.begin()));
      Value id = tensor::ExtractOp::create(builder, loc, indices, place);
      picked.add(getValueOrCreateCastToIndexLike(builder, loc,
                                                 builder.getIndexType(), id),
                 one);
      if (keepsDims)
        listed.add(zero, one);
    }
    const Slice &from = isGather ? picked : listed,
                &to = isGather ? listed : picked;
    Value piece = tensor::ExtractSliceOp::create(
        builder, loc, cast<RankedTensorType>(whole.getType()).clone(shape),
        isGather ? whole : pieces, from.offsets, from.sizes,
        Sizes(from.sizes.size(), one));
    return scf::ValueVector{tensor::InsertSliceOp::create(
        builder, loc, piece, carried.front(), to.offsets, to.sizes,
        Sizes(to.sizes.size(), one))};
  };
  SmallVector<Value> zeros(counts.size(), createIndex(builder, loc, 0)),
      ones(counts.size(), createIndex(builder, loc, 1));
  return scf::buildLoopNest(
             builder, loc, zeros,
             getValueOrCreateConstantIndexOp(builder, loc, counts), ones,
             isGather ? pieces : whole, movePiece)
      .results.front()
      .getDefiningOp();
}

Operation *reshape::createParts(RewriterBase &rewriter, tensor::GatherOp op) {
  // The result's dims are those of the entries, and then the other ones.
  SmallVector<Value> sizes =
      tensor::createDynamicDimValues(rewriter, op.getLoc(), op.getIndices());
  for (auto [dim, size] : llvm::enumerate(op.getSourceType().getShape()))
    if (ShapedType::isDynamic(size) &&
        !llvm::is_contained(op.getGatherDims(), int64_t(dim)))
      sizes.push_back(
          tensor::DimOp::create(rewriter, op.getLoc(), op.getSource(), dim));
  Value empty =
      tensor::EmptyOp::create(rewriter, op.getLoc(), op.getType(), sizes);
  return movePieces(rewriter, op.getLoc(), op.getSource(), empty,
                    op.getIndices(), op.getGatherDims(),
                    /*isGather=*/true);
}

Operation *reshape::createParts(RewriterBase &rewriter, tensor::ScatterOp op) {
  return movePieces(rewriter, op.getLoc(), op.getDest(), op.getSource(),
                    op.getIndices(), op.getScatterDims(), /*isGather=*/false);
}
