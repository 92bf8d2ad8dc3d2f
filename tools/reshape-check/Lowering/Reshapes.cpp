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
using check::GuardBuilder;

using Sizes = SmallVector<OpFoldResult>;

static ArrayRef<OpFoldResult> groupOf(ArrayRef<OpFoldResult> sizes,
                                      ReassociationIndicesRef group) {
  return sizes.slice(group.front(), group.size());
}

template <typename OpTy>
static Sizes guardExpansion(GuardBuilder &b, OpTy op) {
  Sizes sizes =
      getMixedValues(op.getStaticOutputShape(), op.getOutputShape(), b);
  for (OpFoldResult size : sizes)
    b.require(b.less(b.index(-1), size), "the size {0} is negative", size);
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

template <typename OpTy>
static bool isRankedReshape(OpTy op) {
  return op.getType().hasRank() && op.getSource().getType().hasRank();
}

/// `ReadOp` reads one entry of the shape operand.
template <typename ReadOp, typename OpTy>
static Sizes guardReshape(GuardBuilder &b, OpTy op) {
  auto type = cast<ShapedType>(op.getType());
  Sizes sizes;
  for (int64_t dim : llvm::seq(type.getRank())) {
    Value size = b.toIndex(
        ReadOp::create(b, b.getLoc(), op.getShape(), b.valueOf(b.index(dim))));
    b.require(b.less(b.index(-1), size), "the size {0} is negative", size);
    sizes.push_back(size);
  }
  b.requireShape(sizes, type);
  b.requireEqual(b.product(b.sizesOf(op.getSource())), b.product(sizes),
                 "{0} elements are reshaped into {1}");
  return sizes;
}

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
  Sizes sizes = guardExpansion(b, op);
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
  Sizes sizes = guardCollapse(b, op);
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
  Sizes sizes = guardReshape<memref::LoadOp>(b, op);
  Sizes strides;
  for (size_t dim : llvm::seq(sizes.size()))
    strides.push_back(b.product(ArrayRef(sizes).drop_front(dim + 1)));
  auto source =
      memref::ExtractStridedMetadataOp::create(b, b.getLoc(), op.getSource());
  return createView(b, cast<MemRefType>(op.getType()), source, sizes, strides);
}

void check::lowerReshapes(ModuleOp module, GuardMessages &messages) {
  module.walk([&](Operation *visited) {
    GuardBuilder b(visited, messages);
    Value result;
    llvm::TypeSwitch<Operation *>(visited)
        .Case([&](tensor::ReshapeOp op) {
          // MLIR lowers only a shape of indices.
          if (isRankedReshape(op))
            result = createTensorReshape(
                b, op, guardReshape<tensor::ExtractOp>(b, op));
        })
        .Case([&](memref::ReshapeOp op) {
          if (isRankedReshape(op))
            result = lowerBufferReshape(b, op);
        })
        .Case([&](tensor::ExpandShapeOp op) {
          result = createTensorReshape(b, op, guardExpansion(b, op));
        })
        .Case([&](tensor::CollapseShapeOp op) {
          result = createTensorReshape(b, op, guardCollapse(b, op));
        })
        .Case([&](memref::ExpandShapeOp op) {
          result = lowerBufferExpansion(b, op);
        })
        .Case([&](memref::CollapseShapeOp op) {
          result = lowerBufferCollapse(b, op);
        });
    if (!result)
      return;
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
