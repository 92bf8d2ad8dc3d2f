//===- OpTiles.cpp - The tile of one op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// MLIR's tiling slices the operands itself, and folds as it goes. Here they are
// tiles already, and a dim that is not cut keeps its type. So a stock op is
// simply cloned.

#include "Tiling/OpTiles.h"

#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "Support/Compat.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"

using namespace mlir;
using namespace mlir::reshape;

using Sizes = SmallVector<OpFoldResult>;

RankedTensorType reshape::getTileType(const TileLoop &loop, Value tensor,
                                      ArrayRef<int> cuts) {
  auto type = cast<RankedTensorType>(tensor.getType());
  SmallVector<int64_t> shape(type.getShape());
  for (auto [size, cut] : llvm::zip_equal(shape, cuts))
    if (cut != kWhole)
      size =
          getConstantIntValue(loop.sizes[cut]).value_or(ShapedType::kDynamic);
  return type.clone(shape);
}

/// An attribute just where the type has the size.
static OpFoldResult getSize(OpBuilder &builder, Value tensor, int64_t dim) {
  int64_t size = cast<ShapedType>(tensor.getType()).getDimSize(dim);
  if (!ShapedType::isDynamic(size))
    return builder.getIndexAttr(size);
  return tensor::DimOp::create(builder, tensor.getLoc(), tensor, dim)
      .getResult();
}

static Sizes getOffsets(OpBuilder &builder, const TileLoop &loop,
                        ArrayRef<int> cuts) {
  return llvm::map_to_vector(cuts, [&](int cut) {
    return cut == kWhole ? builder.getIndexAttr(0) : loop.offsets[cut];
  });
}

tensor::ExtractSliceOp reshape::createSlice(OpBuilder &builder,
                                            const TileLoop &loop, Value tensor,
                                            ArrayRef<int> cuts) {
  Sizes sizes;
  for (auto [dim, cut] : llvm::enumerate(cuts))
    sizes.push_back(cut == kWhole ? getSize(builder, tensor, dim)
                                  : loop.sizes[cut]);
  return tensor::ExtractSliceOp::create(
      builder, tensor.getLoc(), tensor, getOffsets(builder, loop, cuts), sizes,
      Sizes(cuts.size(), builder.getIndexAttr(1)));
}

void reshape::yieldTile(OpBuilder &builder, TileLoop &loop, Value tile,
                        tensor::ExtractSliceOp part) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.op.getTerminator().getBody());
  tensor::ParallelInsertSliceOp::create(
      builder, tile.getLoc(), tile, part.getSource(), part.getMixedOffsets(),
      part.getMixedSizes(), part.getMixedStrides());
}

/// The part of each of an op's own loops that one tile has.
static std::pair<Sizes, Sizes> getRanges(OpBuilder &builder,
                                         const TileLoop &loop,
                                         ArrayRef<int> loops, Sizes extents) {
  Sizes offsets(extents.size(), builder.getIndexAttr(0));
  for (auto [own, offset, size] :
       llvm::zip_equal(loops, loop.offsets, loop.sizes)) {
    if (own == kWhole)
      continue;
    offsets[own] = offset;
    extents[own] = size;
  }
  return {offsets, extents};
}

tensor::ExtractSliceOp
reshape::createWindowSlice(OpBuilder &builder, const TileLoop &loop,
                           OpOperand &use, ArrayRef<int> loops, Sizes extents) {
  auto op = cast<linalg::LinalgOp>(use.getOwner());
  auto [offsets, sizes] = getRanges(builder, loop, loops, std::move(extents));
  Sizes isCut(sizes.size(), builder.getIndexAttr(0));
  for (int own : loops)
    if (own != kWhole)
      isCut[own] = builder.getIndexAttr(1);
  auto lasts = llvm::map_to_vector(sizes, [&](OpFoldResult size) {
    return affine::makeComposedFoldedAffineApply(
        builder, op.getLoc(), builder.getAffineDimExpr(0) - 1, size);
  });
  return cast<tensor::ExtractSliceOp>(linalg::makeTiledShape(
      builder, op.getLoc(), use.get(), isCut, op.getMatchingIndexingMap(&use),
      offsets, /*ubs=*/{}, lasts, /*omitPartialTileCheck=*/true));
}

/// Gives the slice `op` the tile's size in each of its dims that is cut.
template <typename OpTy>
static void resizeSlice(OpTy op, const TileLoop &loop, ArrayRef<int> cuts) {
  Sizes sizes = op.getMixedSizes();
  for (auto [size, cut] : llvm::zip_equal(sizes, cuts))
    if (cut != kWhole)
      size = loop.sizes[cut];
  auto [known, values] = decomposeMixedValues(sizes);
  op.setStaticSizes(known);
  op.getSizesMutable().assign(values);
}

Operation *reshape::createViewTile(OpBuilder &builder, const TileLoop &loop,
                                   Operation *view, Value source,
                                   ArrayRef<int> cuts) {
  Operation *tile = view->clone();
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(tile)) {
    DimList sourceCuts(cuts);
    llvm::SmallBitVector dropped = slice.getDroppedDims();
    for (unsigned dim : dropped.set_bits())
      sourceCuts.insert(sourceCuts.begin() + dim, kWhole);
    resizeSlice(slice, loop, sourceCuts);
  } else if (auto expand = dyn_cast<tensor::ExpandShapeOp>(tile)) {
    Sizes sizes = expand.getMixedOutputShape();
    for (auto [size, cut] : llvm::zip_equal(sizes, cuts))
      if (cut != kWhole)
        size = loop.sizes[cut];
    auto [known, values] = decomposeMixedValues(sizes);
    expand.setStaticOutputShape(known);
    expand.getOutputShapeMutable().assign(values);
  }
  tile->setOperand(0, source);
  tile->getResult(0).setType(getTileType(loop, view->getResult(0), cuts));
  return builder.insert(tile);
}

/// Hands the op whole tensors that hold nothing but the tiles, and then takes
/// its slices of those for the tiles themselves.
static TilingResult
createForeignTile(RewriterBase &rewriter, const TileLoop &loop,
                  const Member &member, ArrayRef<int> loops,
                  ValueRange operands, ArrayRef<DimList> cuts,
                  function_ref<Sizes(Value)> getWholeSizes) {
  Location loc = member.op->getLoc();
  Operation *whole = member.op->clone();
  SmallVector<tensor::InsertSliceOp> holders;
  for (auto [port, own] : llvm::zip_equal(member.ports, cuts)) {
    if (!port.operand)
      continue;
    Value tile = operands[*port.operand];
    whole->setOperand(*port.operand, tile);
    if (llvm::all_of(own, [](int cut) { return cut == kWhole; }))
      continue;
    Sizes sizes = getWholeSizes(getPortValue(member.op, port));
    Value empty = tensor::EmptyOp::create(rewriter, loc, sizes,
                                          getElementTypeOrSelf(tile));
    for (auto [size, cut] : llvm::zip_equal(sizes, own))
      size = cut == kWhole ? size : loop.sizes[cut];
    holders.push_back(tensor::InsertSliceOp::create(
        rewriter, loc, tile, empty, getOffsets(rewriter, loop, own), sizes,
        Sizes(sizes.size(), rewriter.getIndexAttr(1))));
    whole->setOperand(*port.operand, holders.back());
  }
  auto tileable = cast<TilingInterface>(insertWithBody(rewriter, whole));
  auto [offsets, sizes] =
      getRanges(rewriter, loop, loops,
                llvm::map_to_vector(tileable.getIterationDomain(rewriter),
                                    [](Range range) { return range.size; }));
  std::optional<TilingResult> tile =
      tileable.getTiledImplementation(rewriter, offsets, sizes);
  for (tensor::InsertSliceOp holder : holders)
    for (Operation *user : holder->getUsers())
      if (auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
          slice && slice.getType() == holder.getSourceType() &&
          slice.hasUnitStride() &&
          isEqualConstantIntOrValueArray(slice.getMixedOffsets(),
                                         holder.getMixedOffsets()))
        rewriter.replaceAllUsesWith(slice, holder.getSource());

  // By its rule, an op that refuses still gives the right tile of its results.
  TilingResult result{{tile ? tile->tiledOps.back() : whole}, {}, {}};
  result.tiledValues.resize(whole->getNumResults());
  for (auto [port, own] : llvm::zip_equal(member.ports, cuts)) {
    if (!port.result)
      continue;
    Value full = whole->getResult(*port.result);
    Value &part = result.tiledValues[*port.result];
    part = tile ? tile->tiledValues[*port.result]
                : Value(createSlice(rewriter, loop, full, own));
    if (Type type = getTileType(loop, full, own); type != part.getType())
      part = tensor::CastOp::create(rewriter, loc, type, part);
  }
  return result;
}

TilingResult
reshape::createMemberTile(RewriterBase &rewriter, const TileLoop &loop,
                          const Member &member, ArrayRef<int> loops,
                          ValueRange operands, ArrayRef<DimList> cuts,
                          function_ref<Sizes(Value)> getWholeSizes) {
  if (isForeign(member.op))
    return createForeignTile(rewriter, loop, member, loops, operands, cuts,
                             getWholeSizes);
  Operation *tile = member.op->clone();
  tile->setOperands(operands);
  for (auto [port, own] : llvm::zip_equal(member.ports, cuts))
    if (port.result)
      tile->getResult(*port.result)
          .setType(getTileType(loop, member.op->getResult(*port.result), own));
  if (auto insert = dyn_cast<tensor::InsertSliceOp>(tile))
    resizeSlice(insert, loop, cuts.front());
  insertWithBody(rewriter, tile);
  if (auto structured = dyn_cast<linalg::LinalgOp>(tile);
      structured && structured.hasIndexSemantics()) {
    Sizes offsets(member.extents.size());
    for (auto [own, offset] : llvm::zip_equal(loops, loop.offsets))
      if (own != kWhole)
        offsets[own] = offset;
    linalg::offsetIndices(rewriter, structured, offsets);
  }
  return {{tile}, llvm::to_vector_of<Value>(tile->getResults()), {}};
}
