//===- Lowerable.cpp - Let stock MLIR lower a scope -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/InPlace.h"
#include "Apply/Edits.h"
#include "Apply/GeneralReshapes.h"
#include "CPU/Bodies.h"
#include "CPU/CPU.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// MLIR tells by the strides which unit dims a slice of a buffer drops. With
/// dynamic ones, or steps, it guesses, unless the slice drops them all.
static bool dropsSomeUnitDims(Operation *op) {
  if (!isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op))
    return false;
  auto whole = cast<ShapedType>(op->getOperand(isInsertion(op)).getType());
  auto part = cast<ShapedType>(isInsertion(op) ? op->getOperand(0).getType()
                                               : op->getResult(0).getType());
  return part.getRank() < whole.getRank() &&
         (!whole.hasStaticShape() ||
          !cast<OffsetSizeAndStrideOpInterface>(op).hasUnitStride()) &&
         llvm::is_contained(part.getShape(), 1) && whyNotPlain(part).empty();
}

//   slice : 1x?x1x? -> 1x?x?   =>   slice : 1x?x1x? -> ?x?, expand
static void dropOtherUnitDims(RewriterBase &rewriter, Operation *op) {
  Value part = isInsertion(op) ? op->getOperand(0) : op->getResult(0);
  auto type = cast<RankedTensorType>(part.getType());
  SmallVector<int64_t> shape;
  SmallVector<ReassociationIndices> groups(1);
  for (auto [dim, size] : llvm::enumerate(type.getShape())) {
    if (size != 1 && !shape.empty())
      groups.emplace_back();
    if (size != 1)
      shape.push_back(size);
    groups.back().push_back(dim);
  }
  groups.truncate(shape.size());
  rewriter.setInsertionPoint(op);
  if (isInsertion(op)) {
    Value core = tensor::CollapseShapeOp::create(
        rewriter, op->getLoc(), type.clone(shape), part, groups);
    return rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, core); });
  }
  auto slice = cast<tensor::ExtractSliceOp>(op);
  Value core = tensor::ExtractSliceOp::create(
      rewriter, op->getLoc(), type.clone(shape), slice.getSource(),
      slice.getMixedOffsets(), slice.getMixedSizes(), slice.getMixedStrides());
  Value same = tensor::ExpandShapeOp::create(
      rewriter, op->getLoc(), type, core, groups,
      getMixedValues(type.getShape(), slice.getSizes(), rewriter));
  rewriter.replaceAllOpUsesWith(op, ValueRange(same));
  rewriter.eraseOp(op);
}

static bool needsStatedSizes(OpResult result) {
  return misleadsAboutSize(result) && whyNotPlain(result.getType()).empty() &&
         !llvm::all_of(result.getUsers(),
                       llvm::IsaPred<tensor::ExtractSliceOp>);
}

/// Puts a slice of all of it in its place, with the sizes of the init.
static void stateSizes(RewriterBase &rewriter, OpResult result) {
  auto op = cast<linalg::LinalgOp>(result.getOwner());
  rewriter.setInsertionPointAfter(op);
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(
      rewriter, op.getLoc(), op.getTiedOpOperand(result)->get());
  auto repeat = [&](int64_t value) {
    return SmallVector<OpFoldResult>(sizes.size(),
                                     rewriter.getIndexAttr(value));
  };
  for (auto [size, known] :
       llvm::zip_equal(sizes, cast<ShapedType>(result.getType()).getShape()))
    if (ShapedType::isDynamic(known))
      size = getValueOrCreateConstantIndexOp(rewriter, op.getLoc(), size);
  auto all = tensor::ExtractSliceOp::create(rewriter, op.getLoc(), result,
                                            repeat(0), sizes, repeat(1));
  rewriter.replaceAllUsesExcept(result, all, all);
}

llvm::Error reshape::makeLowerable(RewriterBase &rewriter, const Scope &scope) {
  llvm::Error refusals = llvm::Error::success();
  for (Scope::Part &part : scope.getParts()) {
    // Each step may erase what has become dead, so each looks for its own ops.
    ProgramOrder order;
    Edits edits(rewriter, order);
    edits.keepCurrent(&part.tops);
    auto collect = [&](function_ref<bool(Operation *)> isWanted) {
      SmallVector<Operation *> found;
      for (Operation *top : part.sortTops(order))
        top->walk([&](Operation *op) {
          if (isWanted(op) && !isRetired(op))
            found.push_back(op);
        });
      return found;
    };
    // A composite only dies with a later one, which reads it. Packs leave pads.
    for (Operation *op : collect(isComposite))
      refusals = llvm::joinErrors(std::move(refusals), decompose(rewriter, op));
    for (Operation *op : collect(llvm::IsaPred<tensor::PadOp>))
      llvm::cantFail(decompose(rewriter, op));
    // The body of a named op is implied, and so cannot change.
    for (Operation *op : collect([](Operation *each) {
           return isTensorArithmetic(each)
                      ? needsExpansion(each)
                      : isa<linalg::LinalgOp>(each) &&
                            llvm::any_of(llvm::make_pointer_range(
                                             each->getRegion(0).front()),
                                         needsExpansion);
         }))
      exposeBody(rewriter, op);
    for (Operation *op : collect(needsExpansion))
      if (!isa<ShapedType>(op->getResult(0).getType()))
        expandScalarOp(rewriter, op);
    for (Operation *op : collect(dropsSomeUnitDims))
      dropOtherUnitDims(rewriter, op);
    for (Operation *op : collect(isUnlowerableExpand))
      makeExpandLowerable(rewriter, op);
    for (Operation *op : collect(llvm::IsaPred<linalg::GenericOp>))
      for (OpResult result : op->getResults())
        if (needsStatedSizes(result))
          stateSizes(rewriter, result);
    protectGlobals(rewriter, collect(llvm::IsaPred<ml_program::GlobalLoadOp,
                                                   ml_program::GlobalStoreOp>));
    protectSlices(rewriter,
                  collect(llvm::IsaPred<func::CallOp, func::ReturnOp>));
    llvm::SetVector<Region *> branching;
    for (Operation *branch : collect(llvm::IsaPred<BranchOpInterface>))
      branching.insert(branch->getParentRegion());
    for (Region *region : branching)
      protectBlockArguments(rewriter, *region);
  }
  return refusals;
}
