//===- Tiles.cpp - Rewrites for tiles of any rank -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Tiles.h"

#include "Apply/RewriteState.h"
#include "Graph/InPlace.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::reshape;

//   insert_slice %x into %d   =>   %s = extract_slice %d
//                                  insert_slice (copy %x to %s) into %d
static Rewritten copyIntoSlice(RewriterBase &rewriter,
                               tensor::InsertSliceOp insert) {
  Value first = insert.getSource();
  while (Value earlier = getReusedTensor(first))
    first = earlier;
  if (auto slice = first.getDefiningOp<tensor::ExtractSliceOp>();
      slice && slice.getSource() == insert.getDest() &&
      slice.isSameAs(insert, isEqualConstantIntOrValue))
    return Rewritten{{insert}, {}};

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

//   generic [mk, nk, mn] (%a, %b)   =>   %c = transpose %b
//                                        generic [mk, kn, mn] (%a, %c)
llvm::Expected<Rewritten> reshape::copyOperand(RewriterBase &rewriter,
                                               Operation *op, int64_t number) {
  if (number < 0)
    number += op->getNumOperands();
  if (number < 0 || number >= op->getNumOperands())
    return refuse("the op has no such operand", op);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Value input = op->getOperand(number);
  if (auto empty = input.getDefiningOp<tensor::EmptyOp>()) {
    Operation *own = input.hasOneUse() ? empty : rewriter.clone(*empty);
    rewriter.modifyOpInPlace(
        op, [&] { op->setOperand(number, own->getResult(0)); });
    return Rewritten{{op}, {own}, /*isChanged=*/own != empty};
  }
  if (auto insert = dyn_cast<tensor::InsertSliceOp>(op); insert && number == 0)
    return copyIntoSlice(rewriter, insert);

  auto generic = dyn_cast<linalg::GenericOp>(op);
  if (!generic || !generic.hasPureTensorSemantics() || !op->getNumResults())
    return refuse("expected a linalg.generic on tensors", op,
                  "this is the target");
  SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
  if (number >= generic.getNumDpsInputs() ||
      !maps[number].isProjectedPermutation() || !maps[number].getNumResults())
    return refuse("the op has no input #" + Twine(number) +
                      " whose dims are plain loops",
                  op);

  auto order =
      llvm::to_vector(llvm::seq<int64_t>(maps[number].getNumResults()));
  auto getTurn = [&](int64_t dim) {
    return std::pair(maps.back().getResultPosition(maps[number].getResult(dim)),
                     maps[number].getDimPosition(dim));
  };
  llvm::sort(order, [&](int64_t lhs, int64_t rhs) {
    return getTurn(lhs) < getTurn(rhs);
  });

  Value empty = tensor::EmptyOp::create(
      rewriter, op->getLoc(),
      applyPermutation(tensor::getMixedSizes(rewriter, op->getLoc(), input),
                       order),
      getElementTypeOrSelf(input));
  Operation *copy = nullptr;
  if (isIdentityPermutation(order))
    copy = linalg::CopyOp::create(rewriter, op->getLoc(), input, empty);
  else
    copy = linalg::TransposeOp::create(rewriter, op->getLoc(), input, empty,
                                       order);
  maps[number] = maps[number].getSubMap(llvm::to_vector_of<unsigned>(order));
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperand(number, copy->getResult(0));
    generic.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  });
  return Rewritten{{op}, {copy}, /*isChanged=*/true};
}

llvm::Expected<Rewritten> reshape::loopReductions(RewriterBase &rewriter,
                                                  Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || !structured.hasPureTensorSemantics() ||
      !isa<TilingInterface>(op))
    return refuse("expected a structured op on tensors", op,
                  "this is the target");
  if (structured.getNumReductionLoops() == 0)
    return Rewritten{{op}, {}};
  scf::SCFTilingOptions options;
  options.setTileSizes(llvm::map_to_vector(
      structured.getIteratorTypesArray(),
      [&](utils::IteratorType type) -> OpFoldResult {
        return rewriter.getIndexAttr(type == utils::IteratorType::reduction);
      }));
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  std::optional<scf::SCFTilingResult> tiled =
      scf::tileUsingSCF(rewriter, cast<TilingInterface>(op), options);
  if (!tiled)
    return refuse("MLIR cannot tile the op", op);
  rewriter.replaceAllOpUsesWith(op, tiled->replacements);
  // With no uses left, this only hands the handles on.
  rewriter.replaceOp(op, tiled->tiledOps.front());
  Rewritten rewritten{{tiled->tiledOps.front()}, {}, /*isChanged=*/true};
  llvm::append_range(rewritten.views, tiled->loops);
  return rewritten;
}
