//===- GuardReshapes.cpp - What reshapes require at run time --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Guards/GuardOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;

using Sizes = SmallVector<OpFoldResult>;

static ArrayRef<OpFoldResult> groupOf(ArrayRef<OpFoldResult> sizes,
                                      ReassociationIndicesRef group) {
  return sizes.slice(group.front(), group.size());
}

template <typename OpTy>
static Sizes guardExpansion(GuardBuilder &b, OpTy op) {
  Sizes sizes =
      getMixedValues(op.getStaticOutputShape(), op.getOutputShape(), b);
  guardSizes(b, sizes);
  b.requireShape(sizes, op.getResultType());
  if (op.getSrcType().getRank() == 0)
    b.requireEqual(b.product(sizes), b.index(1),
                   "one element is expanded into {0}");
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices()))
    b.requireEqual(b.sizeOf(op.getSrc(), dim), b.product(groupOf(sizes, group)),
                   "dim " + Twine(dim) +
                       " is {0}, but its parts multiply to {1}");
  return sizes;
}

template <typename OpTy>
static Sizes guardCollapse(GuardBuilder &b, OpTy op) {
  Sizes sourceSizes = b.sizesOf(op.getSrc());
  Sizes sizes;
  for (const ReassociationIndices &group : op.getReassociationIndices())
    sizes.push_back(b.product(groupOf(sourceSizes, group)));
  if (sizes.empty())
    b.requireEqual(b.product(sourceSizes), b.index(1),
                   "{0} elements are collapsed into one");
  b.requireShape(sizes, op.getResultType());
  return sizes;
}

/// `ReadOp` reads one entry of the shape operand.
template <typename ReadOp, typename OpTy>
static Sizes guardGeneral(GuardBuilder &b, OpTy op) {
  auto type = cast<ShapedType>(op.getType());
  Sizes sizes;
  for (int64_t dim : llvm::seq(type.getRank())) {
    Value size = b.toIndex(
        ReadOp::create(b, b.getLoc(), op.getShape(), b.valueOf(b.index(dim))));
    sizes.push_back(size);
  }
  guardSizes(b, sizes);
  b.requireShape(sizes, type);
  b.requireEqual(b.product(b.sizesOf(op.getSource())), b.product(sizes),
                 "{0} elements are reshaped into {1}");
  return sizes;
}

bool reshape::isRankedReshape(Operation *op) {
  return isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp, tensor::ReshapeOp,
             memref::ExpandShapeOp, memref::CollapseShapeOp, memref::ReshapeOp>(
             op) &&
         cast<ShapedType>(op->getOperand(0).getType()).hasRank() &&
         cast<ShapedType>(op->getResult(0).getType()).hasRank();
}

Sizes reshape::guardReshape(GuardBuilder &b, Operation *op) {
  assert(isRankedReshape(op) && "the caller has asked");
  return llvm::TypeSwitch<Operation *, Sizes>(op)
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [&](auto expand) { return guardExpansion(b, expand); })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
          [&](auto collapse) { return guardCollapse(b, collapse); })
      .Case([&](tensor::ReshapeOp general) {
        return guardGeneral<tensor::ExtractOp>(b, general);
      })
      .Case([&](memref::ReshapeOp general) {
        return guardGeneral<memref::LoadOp>(b, general);
      });
}
