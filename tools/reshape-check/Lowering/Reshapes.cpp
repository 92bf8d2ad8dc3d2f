//===- Reshapes.cpp - Reshapes and subviews, from their definition --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;

using Sizes = SmallVector<OpFoldResult>;

/// `tensor.reshape` bufferizes to a view of a dense buffer, whatever the sizes.
static Value createTensorReshape(GuardBuilder &b, Operation *op,
                                 ArrayRef<OpFoldResult> sizes) {
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  auto shapeType = RankedTensorType::get({type.getRank()}, b.getIndexType());
  Value shape;
  if (type.hasStaticShape())
    shape = arith::ConstantOp::create(
        b, b.getLoc(), DenseIntElementsAttr::get(shapeType, type.getShape()));
  else
    shape = tensor::FromElementsOp::create(b, b.getLoc(), shapeType,
                                           b.valuesOf(sizes));
  return tensor::ReshapeOp::create(b, b.getLoc(), type, op->getOperand(0),
                                   shape);
}

static Value createCast(GuardBuilder &b, MemRefType type, Value base,
                        OpFoldResult offset, Sizes sizes, Sizes strides) {
  // The op takes a value exactly where the type has a `?`.
  auto adopt = [&](OpFoldResult &actual, int64_t declared) {
    actual = ShapedType::isDynamic(declared) ? OpFoldResult(b.valueOf(actual))
                                             : b.index(declared);
  };
  auto [typeStrides, typeOffset] = type.getStridesAndOffset();
  adopt(offset, typeOffset);
  for (int64_t dim : llvm::seq(type.getRank())) {
    if (type.getLayout().isIdentity())
      strides[dim] = b.product(ArrayRef(sizes).drop_front(dim + 1));
    adopt(strides[dim], typeStrides[dim]);
    adopt(sizes[dim], type.getDimSize(dim));
  }
  return memref::ReinterpretCastOp::create(b, b.getLoc(), type, base, offset,
                                           sizes, strides);
}

/// A view of `type` with the given layout, of the buffer behind `source`.
static Value createView(GuardBuilder &b, MemRefType type,
                        memref::ExtractStridedMetadataOp source,
                        const Sizes &sizes, const Sizes &strides) {
  b.requireLayout(source.getOffset(), sizes, strides, type);
  return createCast(b, type, source.getBaseBuffer(), source.getOffset(), sizes,
                    strides);
}

static Value lowerBufferExpansion(GuardBuilder &b, memref::ExpandShapeOp op) {
  Sizes sizes = guardReshape(b, op);
  auto source =
      memref::ExtractStridedMetadataOp::create(b, b.getLoc(), op.getSrc());
  Sizes strides(sizes.size(), b.index(1));
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    OpFoldResult stride = source.getStrides()[dim];
    for (int64_t part : llvm::reverse(group)) {
      strides[part] = stride;
      stride = b.mul(stride, sizes[part]);
    }
  }
  return createView(b, op.getResultType(), source, sizes, strides);
}

static Value lowerBufferCollapse(GuardBuilder &b, memref::CollapseShapeOp op) {
  Sizes sizes = guardReshape(b, op);
  Sizes sourceSizes = b.sizesOf(op.getSrc());
  auto source =
      memref::ExtractStridedMetadataOp::create(b, b.getLoc(), op.getSrc());
  Value empty = b.anyIsZero(sourceSizes);
  Sizes strides;
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    // The group steps as its innermost dim with more than one element does.
    Value stride = source.getStrides()[group.front()];
    for (int64_t dim : llvm::drop_begin(group))
      if (Value unit = b.equal(sourceSizes[dim], b.index(1)))
        stride = b.createOrFold<arith::SelectOp>(unit, stride,
                                                 source.getStrides()[dim]);
    strides.push_back(stride);

    OpFoldResult dense = stride;
    for (int64_t dim : llvm::reverse(group)) {
      Value actual = source.getStrides()[dim];
      Value unused = b.either(empty, b.equal(sourceSizes[dim], b.index(1)));
      b.require(b.either(unused, b.equal(actual, dense)),
                "the merged dims are not contiguous: stride " + Twine(dim) +
                    " is {0} instead of {1}",
                actual, dense);
      dense = b.mul(dense, sourceSizes[dim]);
    }
  }
  return createView(b, op.getResultType(), source, sizes, strides);
}

static Value lowerBufferReshape(GuardBuilder &b, memref::ReshapeOp op) {
  Sizes sizes = guardReshape(b, op);
  Sizes strides;
  for (size_t dim : llvm::seq(sizes.size()))
    strides.push_back(b.product(ArrayRef(sizes).drop_front(dim + 1)));
  auto source =
      memref::ExtractStridedMetadataOp::create(b, b.getLoc(), op.getSource());
  return createView(b, cast<MemRefType>(op.getType()), source, sizes, strides);
}

void check::lowerReshapes(ModuleOp module, GuardMessages &messages) {
  module.walk([&](Operation *visited) {
    if (!isRankedReshape(visited))
      return;
    GuardBuilder b(visited, messages);
    Value result = llvm::TypeSwitch<Operation *, Value>(visited)
                       .Case([&](memref::ReshapeOp op) {
                         return lowerBufferReshape(b, op);
                       })
                       .Case([&](memref::ExpandShapeOp op) {
                         return lowerBufferExpansion(b, op);
                       })
                       .Case([&](memref::CollapseShapeOp op) {
                         return lowerBufferCollapse(b, op);
                       })
                       .Default([&](Operation *op) {
                         return createTensorReshape(b, op, guardReshape(b, op));
                       });
    visited->getResult(0).replaceAllUsesWith(result);
    visited->erase();
  });
}

void check::lowerSubviews(ModuleOp module, GuardMessages &messages) {
  module.walk([&](memref::SubViewOp op) {
    GuardBuilder b(op, messages);
    auto source =
        memref::ExtractStridedMetadataOp::create(b, b.getLoc(), op.getSource());
    // It makes no difference which of several unit dims go.
    auto dropped =
        computeRankReductionMask(op.getStaticSizes(), op.getType().getShape());
    OpFoldResult offset = source.getOffset();
    Sizes sizes, strides;
    for (auto [dim, start, size, step, stride] :
         llvm::enumerate(op.getMixedOffsets(), op.getMixedSizes(),
                         op.getMixedStrides(), source.getStrides())) {
      offset = b.add(offset, b.mul(start, stride));
      if (dropped && dropped->contains(dim))
        continue;
      sizes.push_back(size);
      strides.push_back(b.mul(step, stride));
    }
    op.replaceAllUsesWith(createCast(b, op.getType(), source.getBaseBuffer(),
                                     offset, sizes, strides));
    op.erase();
  });
}
