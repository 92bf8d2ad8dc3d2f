//===- CopyOperand.cpp - Give an op a copy of an operand ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/Tiles.h"

#include "Analysis/InPlace.h"
#include "Apply/RewriteState.h"
#include "Models/OpKinds.h"
#include "Tiling/Tileable.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// Lets `use` be the only one of `empty`, or of a clone, which is returned.
static Operation *unshare(RewriterBase &rewriter, OpOperand &use,
                          tensor::EmptyOp empty) {
  if (empty->hasOneUse())
    return empty;
  Operation *own = rewriter.clone(*empty);
  rewriter.modifyOpInPlace(use.getOwner(), [&] { use.set(own->getResult(0)); });
  return own;
}

//   insert_slice %x into %d   =>   %s = extract_slice %d
//                                  insert_slice (copy %x to %s) into %d
static llvm::Expected<Rewritten> copyIntoSlice(RewriterBase &rewriter,
                                               tensor::InsertSliceOp insert) {
  if (llvm::Error error = checkIsOrdinary(insert))
    return error;
  Value first = insert.getSource();
  while (Value earlier = getReusedTensor(first))
    first = earlier;
  if (auto slice = first.getDefiningOp<tensor::ExtractSliceOp>();
      slice && slice.getSource() == insert.getDest() &&
      slice.isSameAs(insert, isEqualConstantIntOrValue))
    return Rewritten{{insert}, {}};

  // Of a shared destination, the slice and the insertion each get a buffer.
  if (auto empty = insert.getDest().getDefiningOp<tensor::EmptyOp>())
    unshare(rewriter, insert.getDestMutable(), empty);
  Value slice = tensor::ExtractSliceOp::create(
      rewriter, insert.getLoc(), insert.getSourceType(), insert.getDest(),
      insert.getMixedOffsets(), insert.getMixedSizes(),
      insert.getMixedStrides());
  auto copy = linalg::CopyOp::create(rewriter, insert.getLoc(),
                                     insert.getSource(), slice);
  rewriter.modifyOpInPlace(
      insert, [&] { insert.getSourceMutable().assign(copy.getResult(0)); });
  return Rewritten{{insert}, {copy}, /*isChanged=*/true};
}

/// The loops that `map` depends on: first those that the result of `op` lacks,
/// and then the others in its order.
static AffineMap getCopyOrder(linalg::LinalgOp op, AffineMap map) {
  AffineMap result = op.getIndexingMapsArray().back();
  SmallVector<AffineExpr> loops;
  for (unsigned loop = 0; loop < map.getNumDims(); ++loop)
    if (map.isFunctionOfDim(loop))
      loops.push_back(getAffineDimExpr(loop, op.getContext()));
  auto getPlace = [&](AffineExpr loop) {
    return std::pair(result.getResultPosition(loop),
                     cast<AffineDimExpr>(loop).getPosition());
  };
  llvm::sort(loops, [&](AffineExpr lhs, AffineExpr rhs) {
    return getPlace(lhs) < getPlace(rhs);
  });

  // To move unit loops is no reason for a transpose.
  auto extents = op.getStaticLoopRanges();
  auto withoutUnits = [&](ArrayRef<AffineExpr> dims) {
    return llvm::filter_to_vector(dims, [&](AffineExpr dim) {
      return extents[cast<AffineDimExpr>(dim).getPosition()] != 1;
    });
  };
  if (map.isProjectedPermutation() &&
      withoutUnits(map.getResults()) == withoutUnits(loops))
    return map;
  return AffineMap::get(map.getNumDims(), 0, loops, op.getContext());
}

/// A copy of what `reader` finds in `input` through `map`, with the loops that
/// `order` lists as its dims.
static Operation *createCopy(OpBuilder &builder, linalg::LinalgOp reader,
                             Value input, AffineMap map, AffineMap order) {
  Location loc = reader.getLoc();
  auto sizes = llvm::map_to_vector(order.getResults(), [&](AffineExpr loop) {
    if (std::optional<unsigned> dim = map.getResultPosition(loop))
      return tensor::getMixedSize(builder, loc, input, *dim);
    for (OpOperand &operand : reader->getOpOperands())
      if (std::optional<unsigned> dim =
              reader.getMatchingIndexingMap(&operand).getResultPosition(loop))
        return tensor::getMixedSize(builder, loc, operand.get(), *dim);
    llvm_unreachable("each loop of a linalg op is a subscript of some operand");
  });
  Value empty =
      tensor::EmptyOp::create(builder, loc, sizes, getElementTypeOrSelf(input));
  AffineMap source =
      map.compose(inverseAndBroadcastProjectedPermutation(order));
  if (source.isIdentity())
    return linalg::CopyOp::create(builder, loc, input, empty);
  if (source.isPermutation())
    return linalg::TransposeOp::create(
        builder, loc, input, empty,
        llvm::map_to_vector(order.getResults(),
                            [&](AffineExpr loop) -> int64_t {
                              return *map.getResultPosition(loop);
                            }));
  return linalg::GenericOp::create(
      builder, loc, empty.getType(), input, empty,
      ArrayRef{source, builder.getMultiDimIdentityMap(sizes.size())},
      SmallVector<utils::IteratorType>(sizes.size(),
                                       utils::IteratorType::parallel),
      [](OpBuilder &body, Location loc, ValueRange elements) {
        linalg::YieldOp::create(body, loc, elements.front());
      });
}

//   generic [mk, nk, mn] (%a, %b)   =>   %c = transpose %b
//                                        generic [mk, kn, mn] (%a, %c)
static llvm::Expected<Rewritten> copyInput(RewriterBase &rewriter,
                                           Operation *op, int64_t number) {
  auto generic = dyn_cast<linalg::GenericOp>(op);
  if (!generic || !generic.hasPureTensorSemantics() || !op->getNumResults())
    return refuse("expected a linalg.generic on tensors", op,
                  "this is the target");
  Value input = op->getOperand(number);
  if (number >= generic.getNumDpsInputs() || !isa<TensorType>(input.getType()))
    return refuse("operand #" + Twine(number) + " is no input tensor", op);
  if (llvm::Error error = checkIsOrdinary(op))
    return error;

  SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
  AffineMap &map = maps[number];
  AffineMap order = getCopyOrder(generic, map);
  if (!order.getNumResults())
    return refuse("input #" + Twine(number) + " depends on no loop", op);
  Operation *copy = createCopy(rewriter, generic, input, map, order);
  map = order;
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperand(number, copy->getResult(0));
    generic.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  });
  return Rewritten{{op}, {copy}, /*isChanged=*/true};
}

llvm::Expected<Rewritten> reshape::copyOperand(RewriterBase &rewriter,
                                               Operation *op, int64_t number) {
  if (number < 0)
    number += op->getNumOperands();
  if (number < 0 || number >= op->getNumOperands())
    return refuse("the op has no such operand", op);
  ProgramOrder order;
  Edits edits(rewriter, order);
  edits.suspectNewOps();
  rewriter.setInsertionPoint(getAnchor(op));
  OpOperand &use = op->getOpOperand(number);
  if (auto empty = use.get().getDefiningOp<tensor::EmptyOp>()) {
    Operation *own = unshare(rewriter, use, empty);
    return Rewritten{{op}, {own}, /*isChanged=*/own != empty};
  }
  auto insert = dyn_cast<tensor::InsertSliceOp>(op);
  llvm::Expected<Rewritten> copied = insert && number == 0
                                         ? copyIntoSlice(rewriter, insert)
                                         : copyInput(rewriter, op, number);
  edits.finish();
  return copied;
}
