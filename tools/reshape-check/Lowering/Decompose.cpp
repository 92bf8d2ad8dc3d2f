//===- Decompose.cpp - Tensor ops that do not bufferize -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;
using check::createEmpty;

Value check::createEmpty(GuardBuilder &b, Type type,
                         ArrayRef<OpFoldResult> sizes) {
  auto tensorType = cast<RankedTensorType>(type);
  b.requireShape(sizes, tensorType);
  SmallVector<Value> dynamicSizes;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (tensorType.isDynamicDim(dim))
      dynamicSizes.push_back(b.valueOf(size));
  return tensor::EmptyOp::create(b, b.getLoc(), tensorType, dynamicSizes);
}

/// A `linalg.generic` that overwrites every element of `inits` with what `body`
/// makes of the elements of `inputs`.
static SmallVector<Value>
createMap(GuardBuilder &b, ValueRange inputs, ValueRange inits,
          function_ref<SmallVector<Value>(ValueRange)> body) {
  int64_t rank = cast<ShapedType>(inits.front().getType()).getRank();
  SmallVector<AffineMap> maps;
  for (Value operand : llvm::concat<Value>(inputs, inits))
    maps.push_back(isa<TensorType>(operand.getType())
                       ? b.getMultiDimIdentityMap(rank)
                       : AffineMap::get(rank, 0, b.getContext()));
  SmallVector<utils::IteratorType> loops(rank, utils::IteratorType::parallel);
  return linalg::GenericOp::create(
             b, b.getLoc(), inits.getTypes(), inputs, inits, maps, loops,
             [&](OpBuilder &, Location loc, ValueRange elements) {
               // The builder that is passed here is `b`.
               linalg::YieldOp::create(
                   b, loc, body(elements.take_front(inputs.size())));
             })
      .getResults();
}

static SmallVector<Value> createIndices(GuardBuilder &b, int64_t rank) {
  return llvm::map_to_vector(llvm::seq(rank), [&](int64_t dim) -> Value {
    return linalg::IndexOp::create(b, b.getLoc(), dim);
  });
}

static SmallVector<Value> decomposeElementwise(GuardBuilder &b, Operation *op) {
  Value model = *llvm::find_if(op->getOperands(), [](Value operand) {
    return isa<TensorType>(operand.getType());
  });
  SmallVector<OpFoldResult> sizes = b.sizesOf(model);
  SmallVector<Value> inits;
  for (Type type : op->getResultTypes())
    inits.push_back(createEmpty(b, type, sizes));

  return createMap(b, op->getOperands(), inits, [&](ValueRange elements) {
    if (isa<tensor::BitcastOp>(op)) {
      Type type = getElementTypeOrSelf(op->getResult(0));
      return SmallVector<Value>{
          arith::BitcastOp::create(b, b.getLoc(), type, elements.front())};
    }
    Operation *scalar = b.clone(*op);
    scalar->setOperands(elements);
    for (Value result : scalar->getResults())
      result.setType(getElementTypeOrSelf(result));
    return SmallVector<Value>(scalar->getResults());
  });
}

static Value decomposeConcat(GuardBuilder &b, tensor::ConcatOp op) {
  size_t axis = op.getDim();
  SmallVector<OpFoldResult> sizes = guardConcat(b, op);
  Value result = createEmpty(b, op.getType(), sizes);
  SmallVector<OpFoldResult> offsets(sizes.size(), b.index(0));
  SmallVector<OpFoldResult> strides(sizes.size(), b.index(1));
  for (Value piece : op.getInputs()) {
    SmallVector<OpFoldResult> shape = b.sizesOf(piece);
    result = tensor::InsertSliceOp::create(b, b.getLoc(), piece, result,
                                           offsets, shape, strides);
    offsets[axis] = b.add(offsets[axis], shape[axis]);
  }
  return result;
}

namespace {
/// How the dims of a plain tensor lie in its packed form.
struct Tiling {
  template <typename OpTy>
  Tiling(GuardBuilder &b, OpTy op, int64_t rank)
      : outerOrder(op.getOuterDimsPerm()), tiledDims(op.getInnerDimsPos()),
        tiles(rank, b.index(1)) {
    if (outerOrder.empty())
      outerOrder = llvm::to_vector(llvm::seq(rank));
    for (auto [dim, tile] : llvm::zip_equal(tiledDims, op.getMixedTiles()))
      tiles[dim] = tile;
  }

  /// Requires `packed` to have just the tiles that cover `plain`.
  void guard(GuardBuilder &b, Value plain, Value packed, bool mayPad) const {
    for (auto [position, dim] : llvm::enumerate(outerOrder)) {
      OpFoldResult size = b.sizeOf(plain, dim);
      OpFoldResult covered = b.mul(b.sizeOf(packed, position), tiles[dim]);
      OpFoldResult excess = b.add(covered, b.mul(size, b.index(-1)));
      b.require(b.inBounds(excess, mayPad ? tiles[dim] : b.index(1)),
                "dim " + Twine(dim) + " is {0}, but its tiles cover {1}", size,
                covered);
    }
    for (auto [position, dim] : llvm::enumerate(tiledDims))
      b.requireEqual(b.sizeOf(packed, tiles.size() + position), tiles[dim],
                     "a tile of the packed tensor is {0} instead of {1}");
  }

  SmallVector<int64_t> outerOrder;
  ArrayRef<int64_t> tiledDims;
  /// One for each plain dim.
  SmallVector<OpFoldResult> tiles;
};
} // namespace

static SmallVector<Value> decomposePack(GuardBuilder &b, linalg::PackOp op) {
  int64_t rank = op.getSourceRank();
  Value padding = op.getPaddingValue();
  Tiling tiling(b, op, rank);
  tiling.guard(b, op.getSource(), op.getDest(), padding != nullptr);
  SmallVector<OpFoldResult> sizes = b.sizesOf(op.getSource());

  return createMap(b, {}, op.getDest(), [&](ValueRange) -> SmallVector<Value> {
    SmallVector<Value> packed = createIndices(b, op.getDestRank());
    SmallVector<Value> plain(rank);
    for (auto [position, dim] : llvm::enumerate(tiling.outerOrder))
      plain[dim] = packed[position];
    Value outside = b.equal(b.index(0), b.index(1));
    for (auto [position, dim] : llvm::enumerate(tiling.tiledDims)) {
      plain[dim] = b.valueOf(
          b.add(b.mul(plain[dim], tiling.tiles[dim]), packed[rank + position]));
      outside =
          b.either(outside, b.less(b.add(sizes[dim], b.index(-1)), plain[dim]));
    }
    auto read = [&](OpBuilder &builder, Location loc) -> Value {
      return tensor::ExtractOp::create(builder, loc, op.getSource(), plain);
    };
    if (!padding)
      return {read(b, b.getLoc())};
    return scf::IfOp::create(
               b, b.getLoc(), outside,
               [&](OpBuilder &builder, Location loc) {
                 scf::YieldOp::create(builder, loc, padding);
               },
               [&](OpBuilder &builder, Location loc) {
                 scf::YieldOp::create(builder, loc, read(builder, loc));
               })
        .getResults();
  });
}

static SmallVector<Value> decomposeUnpack(GuardBuilder &b,
                                          linalg::UnPackOp op) {
  int64_t rank = op.getDestRank();
  Tiling tiling(b, op, rank);
  tiling.guard(b, op.getDest(), op.getSource(), /*mayPad=*/true);

  return createMap(b, {}, op.getDest(), [&](ValueRange) -> SmallVector<Value> {
    SmallVector<Value> plain = createIndices(b, rank);
    SmallVector<Value> packed;
    for (int64_t dim : tiling.outerOrder)
      packed.push_back(b.createOrFold<arith::DivUIOp>(
          plain[dim], b.valueOf(tiling.tiles[dim])));
    for (int64_t dim : tiling.tiledDims)
      packed.push_back(b.createOrFold<arith::RemUIOp>(
          plain[dim], b.valueOf(tiling.tiles[dim])));
    return {tensor::ExtractOp::create(b, b.getLoc(), op.getSource(), packed)};
  });
}

/// MLIR's decomposition wants one type for the input, the init and the result.
static SmallVector<Value> decomposeSoftmax(GuardBuilder &b,
                                           linalg::SoftmaxOp op) {
  auto inputType = cast<RankedTensorType>(op.getInput().getType());
  for (auto [from, to] :
       llvm::zip_equal(b.sizesOf(op.getInput()), b.sizesOf(op.getOutput())))
    b.requireEqual(from, to, "a dim is {0} in the input and {1} in the init");
  auto castTo = [&](Value value, Type type) -> Value {
    if (value.getType() == type)
      return value;
    return tensor::CastOp::create(b, b.getLoc(), type, value);
  };
  Type resultType = op->getResult(0).getType();
  op.getOutputMutable().set(castTo(
      op.getOutput(), inputType.clone(getElementTypeOrSelf(op.getOutput()))));
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(b);
  if (failed(results))
    return {};
  return {castTo(results->front(), resultType)};
}

static bool hasRankedTensorResults(Operation *op) {
  return op->getNumResults() > 0 &&
         llvm::all_of(op->getResultTypes(), llvm::IsaPred<RankedTensorType>);
}

/// Returns nothing for an op that stays.
static SmallVector<Value> decompose(GuardBuilder &b, Operation *op) {
  if (isa<tensor::BitcastOp>(op) || OpTrait::hasElementwiseMappableTraits(op))
    return decomposeElementwise(b, op);
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return {decomposeConcat(b, concat)};
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return decomposePack(b, pack);
  if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
    return decomposeUnpack(b, unpack);
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
    return decomposeSoftmax(b, softmax);
  return {};
}

void check::decomposeTensorOps(ModuleOp module, GuardMessages &messages) {
  module.walk([&](Operation *op) {
    if (!hasRankedTensorResults(op))
      return;
    GuardBuilder b(op, messages);
    SmallVector<Value> results = decompose(b, op);
    if (results.empty())
      return;
    op->replaceAllUsesWith(results);
    op->erase();
  });
}
