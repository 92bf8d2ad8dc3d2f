//===- Inspect.cpp - Facts about a payload --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inspect.h"
#include "Step.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

bool fuzz::isReshape(Operation *op) {
  return isa_and_present<tensor::ExpandShapeOp, tensor::CollapseShapeOp,
                         tensor::ReshapeOp, memref::ExpandShapeOp,
                         memref::CollapseShapeOp>(op);
}

bool fuzz::isCast(Operation *op) {
  return isa_and_present<tensor::CastOp, memref::CastOp>(op);
}

bool fuzz::isCompute(Operation *op) {
  if (!op || isReshape(op) || isCast(op) ||
      isa<tensor::DimOp, tensor::EmptyOp, arith::ConstantOp, func::ReturnOp,
          bufferization::MaterializeInDestinationOp, bufferization::ToTensorOp,
          ml_program::GlobalLoadOp, ml_program::GlobalStoreOp>(op))
    return false;
  return isa<linalg::LinalgOp>(op) ||
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

bool fuzz::isOffLimits(Operation *op) {
  auto isUnusual = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    auto tensor = dyn_cast<RankedTensorType>(type);
    return shaped &&
           (!shaped.hasRank() || llvm::is_contained(shaped.getShape(), 0) ||
            (tensor && tensor.getEncoding()));
  };
  return op->hasAttr("library_call") ||
         llvm::any_of(op->getOperandTypes(), isUnusual) ||
         llvm::any_of(op->getResultTypes(), isUnusual);
}

/// Whether a use of `value` passes `test`, looking through reshapes and casts.
static bool reaches(Value value, function_ref<bool(OpOperand &)> test) {
  return llvm::any_of(value.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isReshape(user) || isCast(user))
      return use.getOperandNumber() == 0 && reaches(user->getResult(0), test);
    return test(use);
  });
}

bool fuzz::isRead(Value value) {
  return reaches(value, [](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto structured = dyn_cast<linalg::LinalgOp>(user))
      return structured.payloadUsesValueFromOperand(&use);
    if (auto slice = dyn_cast<tensor::ExtractSliceOp>(user))
      return !llvm::is_contained(slice.getStaticSizes(), 0);
    return !isa<tensor::DimOp, memref::DimOp>(user);
  });
}

bool fuzz::hasDestination(Operation *op) {
  auto writer = dyn_cast_if_present<DestinationStyleOpInterface>(op);
  return writer && llvm::any_of(writer.getDpsInits(), [](Value init) {
           Operation *above = init.getDefiningOp();
           while (isReshape(above) || isCast(above))
             above = above->getOperand(0).getDefiningOp();
           return !isa_and_present<tensor::EmptyOp>(above);
         });
}

/// To bufferization, a `forall` of one trip is no loop.
static Operation *getLoop(Operation *op) {
  auto loop = op->getParentOfType<LoopLikeOpInterface>();
  auto forall = dyn_cast_if_present<scf::ForallOp>(loop.getOperation());
  if (forall && forall.isNormalized() &&
      llvm::all_of(forall.getMixedUpperBound(), isOneInteger))
    return getLoop(forall);
  return loop;
}

static Value skipCasts(Value buffer) {
  while (auto cast = buffer.getDefiningOp<memref::CastOp>())
    buffer = cast.getSource();
  return buffer;
}

BitVector fuzz::findCopyingLoops(Operation *module, bool ifErased) {
  if (!module->walk([](LoopLikeOpInterface) { return WalkResult::interrupt(); })
           .wasInterrupted())
    return {};
  OwningOpRef<Operation *> copy = module->clone();
  // A transpose that moves nothing would fold, and come back as a copy.
  IRRewriter rewriter(module->getContext());
  copy->walk([&](linalg::TransposeOp op) {
    rewriter.setInsertionPoint(op);
    (void)linalg::generalizeNamedOp(rewriter, op);
  });
  // Bufferization keeps locations, so they can number the loops.
  BitVector copies;
  copy->walk([&](LoopLikeOpInterface loop) {
    loop->setLoc(
        FileLineColLoc::get(module->getContext(), "loop", copies.size(), 0));
    copies.push_back(ifErased);
  });
  ScopedDiagnosticHandler silence(module->getContext(), [](Diagnostic &) {});
  PassManager passes(module->getName());
  passes.enableVerifier(false);
  // The layout of a `tensor.empty` is unknown to the ops that come before it.
  if (failed(parsePassPipeline(
          "convert-elementwise-to-linalg, empty-tensor-to-alloc-tensor, "
          "one-shot-bufferize{"
          "bufferize-function-boundaries allow-return-allocs-from-loops "
          "function-boundary-type-conversion=identity-layout-map}, cse",
          passes)) ||
      failed(passes.run(*copy)))
    return {};
  auto record = [&](Operation *loop, bool isCopying) {
    if (auto number = dyn_cast<FileLineColLoc>(loop->getLoc());
        number && number.getFilename() == "loop")
      copies[number.getLine()] = isCopying;
  };
  copy->walk([&](LoopLikeOpInterface loop) { record(loop, false); });
  copy->walk([&](memref::CopyOp op) {
    Operation *loop = getLoop(op);
    if (loop && skipCasts(op.getSource()) != skipCasts(op.getTarget()))
      record(loop, true);
  });
  return copies;
}

size_t fuzz::countInteriorReshapes(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *op) {
    if (!isReshape(op) || !isa<TensorType>(op->getResult(0).getType()))
      return;
    Value top = op->getResult(0);
    while (isReshape(top.getDefiningOp()) || isCast(top.getDefiningOp()))
      top = top.getDefiningOp()->getOperand(0);
    bool isCarried = isa<BlockArgument>(top) &&
                     !isa<func::FuncOp>(top.getParentRegion()->getParentOp());
    count += (isCarried || isCompute(top.getDefiningOp())) &&
             reaches(op->getResult(0),
                     [](OpOperand &use) { return isCompute(use.getOwner()); });
  });
  return count;
}

StringRef fuzz::describe(Flaw flaw) {
  static constexpr std::array<StringRef, flawCount> descriptions = {
      "a dead op",
      "a reshape next to its inverse",
      "a reshape that does nothing",
      "a reshape of a tensor.empty",
      "a reshape of a splat",
      "a reshape of a fill",
      "an output_shape that disagrees with its type about what is dynamic",
      "an expand with two dynamic dims in one group"};
  return descriptions[static_cast<size_t>(flaw)];
}

static size_t countDynamic(ShapedType type, ArrayRef<int64_t> group) {
  return llvm::count_if(group,
                        [&](int64_t dim) { return type.isDynamicDim(dim); });
}

/// A barrier and the ops in it stay, even when dead or needless.
static bool isInBarrier(Operation *op) {
  return op && (op->hasAttr(barrierMark) || isInBarrier(op->getParentOp()));
}

/// Whether `op` is sure to undo the op of type `FirstOp` that it follows.
template <typename FirstOp, typename SecondOp>
static bool undoes(SecondOp op, bool expands) {
  auto first = op.getSrc().template getDefiningOp<FirstOp>();
  if (!first || isInBarrier(op) || first.getSrcType() != op.getResultType() ||
      first.getReassociation() != op.getReassociation())
    return false;
  if (llvm::is_contained(op.getResultType().getShape(), 0) ||
      llvm::is_contained(op.getSrcType().getShape(), 0))
    return false;
  return !expands ||
         llvm::all_of(op.getReassociationIndices(),
                      [&](ArrayRef<int64_t> group) {
                        return countDynamic(op.getResultType(), group) <= 1;
                      });
}

template <typename CollapseOp, typename ExpandOp>
static void inspectExpand(ExpandOp op, function_ref<void(Flaw, bool)> note) {
  ShapedType type = op.getResultType();
  note(Flaw::InversePair, undoes<CollapseOp>(op, /*expands=*/true));
  note(Flaw::LooseOutputShape, op.getStaticOutputShape() != type.getShape());
  for (ArrayRef<int64_t> group : op.getReassociationIndices())
    note(Flaw::TwoDynamicParts, countDynamic(type, group) > 1);
}

Flaws fuzz::findFlaws(Operation *root) {
  Flaws flaws;
  root->walk([&](Operation *op) {
    auto note = [&](Flaw flaw, bool isThere) {
      if (isThere)
        flaws[static_cast<size_t>(flaw)].push_back(op);
    };
    note(Flaw::DeadOp, op != root && !isInBarrier(op) && isOpTriviallyDead(op));
    if (!isReshape(op))
      return;

    Value source = op->getOperand(0);
    if (Operation *top = source.getDefiningOp(); top && !isInBarrier(top)) {
      SplatElementsAttr splat;
      note(Flaw::ReshapedEmpty, isa<tensor::EmptyOp>(top));
      note(Flaw::ReshapedFill,
           isa<linalg::FillOp>(top) && !hasDestination(top));
      note(Flaw::ReshapedSplat, isa<tensor::SplatOp>(top) ||
                                    matchPattern(source, m_Constant(&splat)));
    }
    note(Flaw::IdleReshape, !isa<tensor::ReshapeOp>(op) &&
                                source.getType() == op->getResult(0).getType());
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](tensor::ExpandShapeOp expand) {
          inspectExpand<tensor::CollapseShapeOp>(expand, note);
        })
        .Case([&](memref::ExpandShapeOp expand) {
          inspectExpand<memref::CollapseShapeOp>(expand, note);
        })
        .Case([&](tensor::CollapseShapeOp collapse) {
          note(Flaw::InversePair,
               undoes<tensor::ExpandShapeOp>(collapse, false));
        })
        .Case([&](memref::CollapseShapeOp collapse) {
          note(Flaw::InversePair,
               undoes<memref::ExpandShapeOp>(collapse, false));
        });
  });
  return flaws;
}
