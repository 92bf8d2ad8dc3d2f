//===- GuardOps.cpp - What each op requires at run time -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Guards/GuardOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::reshape;

static bool isRanked(Value shaped) {
  return cast<ShapedType>(shaped.getType()).hasRank();
}

static void guardLinalg(GuardBuilder &b, linalg::LinalgOp op) {
  if (!op.hasDynamicShape())
    return;
  struct Subscript {
    AffineExpr expr;
    OpFoldResult size;
    unsigned operand;
  };
  SmallVector<Subscript> computed;
  SmallVector<OpFoldResult> extents(op.getNumLoops());
  for (auto [operand, map] :
       llvm::zip_equal(op->getOpOperands(), op.getIndexingMapsArray())) {
    unsigned number = operand.getOperandNumber();
    for (auto [dim, expr] : llvm::enumerate(map.getResults())) {
      OpFoldResult size = b.sizeOf(operand.get(), dim);
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop)
        computed.push_back({expr, size, number});
      else if (OpFoldResult &extent = extents[loop.getPosition()]; !extent)
        extent = size;
      else
        b.requireEqual(extent, size,
                       "loop " + Twine(loop.getPosition()) +
                           " runs to {0}, but to {1} in operand #" +
                           Twine(number));
    }
  }
  if (computed.empty())
    return;

  Value empty = b.anyIsZero(extents);
  SmallVector<Value> last = llvm::map_to_vector(extents, [&](OpFoldResult n) {
    return b.valueOf(b.add(n, b.index(-1)));
  });
  SmallVector<Value> first(extents.size(), b.valueOf(b.index(0)));
  for (const Subscript &subscript : computed) {
    for (ValueRange corner : {ValueRange(first), ValueRange(last)}) {
      Value position =
          affine::expandAffineExpr(b, b.getLoc(), subscript.expr, corner, {});
      b.require(b.either(empty, b.inBounds(position, subscript.size)),
                "operand #" + Twine(subscript.operand) +
                    " is accessed at {0} in a dim of {1}",
                position, subscript.size);
    }
  }
}

static void guardAccess(GuardBuilder &b, Value shaped, ValueRange indices) {
  for (auto [dim, position] : llvm::enumerate(indices)) {
    OpFoldResult size = b.sizeOf(shaped, dim);
    b.require(b.inBounds(position, size),
              "index {0} is outside dim " + Twine(dim) + ", which is {1}",
              position, size);
  }
}

static bool isDim(OpFoldResult size) {
  auto value = dyn_cast<Value>(size);
  return value && value.getDefiningOp<ShapedDimOpInterface>();
}

void reshape::guardSizes(GuardBuilder &b, ArrayRef<OpFoldResult> sizes) {
  for (OpFoldResult size : sizes)
    if (!isDim(size))
      b.require(b.less(b.index(-1), size), "the size {0} is negative", size);
}

/// A count of bytes that wraps around would get too small a buffer.
static void guardAllocation(GuardBuilder &b, ShapedType type,
                            ValueRange sizes) {
  guardSizes(b, getAsOpFoldResult(sizes));
  if (llvm::all_of(sizes, isDim))
    return;
  auto constant = [&](double value) -> Value {
    return arith::ConstantOp::create(b, b.getLoc(), b.getF64FloatAttr(value));
  };
  double room = 0x1p56;
  for (int64_t size : type.getShape())
    room /= std::max<int64_t>(size, 1);
  Value count = constant(1);
  for (Value size : sizes) {
    Value bits =
        arith::IndexCastOp::create(b, b.getLoc(), b.getI64Type(), size);
    count = arith::MulFOp::create(
        b, b.getLoc(), count,
        arith::SIToFPOp::create(b, b.getLoc(), b.getF64Type(), bits));
  }
  b.require(arith::CmpFOp::create(b, b.getLoc(), arith::CmpFPredicate::OLT,
                                  count, constant(room)),
            "the result is too large for any memory");
}

static void guardSlice(GuardBuilder &b, OffsetSizeAndStrideOpInterface op,
                       Value whole) {
  SmallVector<OpFoldResult> sizes = op.getMixedSizes();
  guardSizes(b, sizes);
  Value empty = b.anyIsZero(sizes);
  for (auto [dim, offset, size, stride] :
       llvm::enumerate(op.getMixedOffsets(), sizes, op.getMixedStrides())) {
    OpFoldResult extent = b.sizeOf(whole, dim);
    OpFoldResult last = b.add(offset, b.mul(b.add(size, b.index(-1)), stride));
    for (OpFoldResult position : {offset, last})
      b.require(b.either(empty, b.inBounds(position, extent)),
                "the slice reaches {0} in dim " + Twine(dim) + ", which is {1}",
                position, extent);
  }
}

template <typename OpTy>
static void guardInsertion(GuardBuilder &b, OpTy op) {
  guardSlice(b, op, op.getDest());
  llvm::SmallBitVector dropped = op.getDroppedDims();
  int64_t sourceDim = 0;
  for (auto [dim, size] : llvm::enumerate(op.getMixedSizes()))
    if (!dropped.test(dim))
      b.requireEqual(b.sizeOf(op.getSource(), sourceDim++), size,
                     "{0} elements go into a slice of {1} in dim " +
                         Twine(dim));
}

static void guardPad(GuardBuilder &b, tensor::PadOp op) {
  SmallVector<OpFoldResult> sizes = b.sizesOf(op.getSource());
  for (auto [size, low, high] :
       llvm::zip_equal(sizes, op.getMixedLowPad(), op.getMixedHighPad())) {
    guardSizes(b, {low, high});
    size = b.add(size, b.add(low, high));
  }
  b.requireShape(sizes, op.getResultType());
}

static void guardCast(GuardBuilder &b, Value source, Value result) {
  if (!isRanked(source) || !isRanked(result))
    return;
  SmallVector<OpFoldResult> sizes = b.sizesOf(source);
  b.requireShape(sizes, cast<ShapedType>(result.getType()));
  auto type = dyn_cast<MemRefType>(result.getType());
  if (!type || !type.isStrided())
    return;
  auto layout = memref::ExtractStridedMetadataOp::create(b, b.getLoc(), source);
  b.requireLayout(layout.getOffset(), sizes,
                  getAsOpFoldResult(layout.getStrides()), type);
}

static void guardSameShape(GuardBuilder &b, Value source, Value target) {
  if (!isRanked(source) || !isRanked(target))
    return;
  for (auto [dim, from, to] :
       llvm::enumerate(b.sizesOf(source), b.sizesOf(target)))
    b.requireEqual(from, to,
                   "dim " + Twine(dim) +
                       " is {0} in the source and {1} in the target");
}

static void guardSameDims(GuardBuilder &b, Value first, Value other,
                          std::optional<size_t> except = std::nullopt) {
  for (size_t dim :
       llvm::seq<size_t>(cast<ShapedType>(first.getType()).getRank()))
    if (dim != except)
      b.requireEqual(b.sizeOf(first, dim), b.sizeOf(other, dim),
                     "dim " + Twine(dim) +
                         " is {0} in one operand and {1} in another");
}

static void guardElementwise(GuardBuilder &b, Operation *op) {
  if (!OpTrait::hasElementwiseMappableTraits(op))
    return;
  auto tensors = llvm::filter_to_vector(op->getOperands(), [](Value operand) {
    return isa<RankedTensorType>(operand.getType());
  });
  for (size_t number = 1; number < tensors.size(); ++number)
    guardSameDims(b, tensors.front(), tensors[number]);
}

SmallVector<OpFoldResult> reshape::guardConcat(GuardBuilder &b,
                                               tensor::ConcatOp op) {
  size_t axis = op.getDim();
  SmallVector<OpFoldResult> sizes = b.sizesOf(op.getInputs().front());
  for (Value piece : op.getInputs().drop_front()) {
    guardSameDims(b, op.getInputs().front(), piece, axis);
    sizes[axis] = b.add(sizes[axis], b.sizeOf(piece, axis));
  }
  return sizes;
}

void reshape::guardShapes(ModuleOp module, GuardMessages &messages) {
  module.walk([&](Operation *visited) {
    GuardBuilder b(visited, messages);
    llvm::TypeSwitch<Operation *>(visited)
        .Case([&](linalg::LinalgOp op) { guardLinalg(b, op); })
        .Case([&](tensor::PadOp op) { guardPad(b, op); })
        .Case([&](tensor::InsertSliceOp op) { guardInsertion(b, op); })
        .Case([&](tensor::ParallelInsertSliceOp op) {
          b.setInsertionPoint(op->getParentOp());
          guardInsertion(b, op);
        })
        .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
            [&](auto op) { guardSlice(b, op, op.getSource()); })
        .Case<tensor::EmptyOp, tensor::SplatOp, bufferization::AllocTensorOp,
              memref::AllocOp, memref::AllocaOp>([&](auto op) {
          guardAllocation(b, op.getType(), op.getDynamicSizes());
        })
        .Case([&](tensor::GenerateOp op) {
          guardAllocation(b, op.getType(), op.getDynamicExtents());
        })
        .Case([&](tensor::ConcatOp op) {
          b.requireShape(guardConcat(b, op), op.getType());
        })
        .Case([&](linalg::SoftmaxOp op) {
          guardSameShape(b, op.getInput(), op.getOutput());
        })
        .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto op) {
          if (auto indices = affine::expandAffineMap(
                  b, b.getLoc(), op.getAffineMap(), op.getMapOperands()))
            guardAccess(b, op.getMemRef(), *indices);
        })
        .Case<tensor::CastOp, memref::CastOp>(
            [&](auto op) { guardCast(b, op.getSource(), op.getResult()); })
        .Case([&](tensor::ExtractOp op) {
          guardAccess(b, op.getTensor(), op.getIndices());
        })
        .Case([&](tensor::InsertOp op) {
          guardAccess(b, op.getDest(), op.getIndices());
        })
        .Case<memref::LoadOp, memref::StoreOp>(
            [&](auto op) { guardAccess(b, op.getMemRef(), op.getIndices()); })
        .Case([&](bufferization::MaterializeInDestinationOp op) {
          guardSameShape(b, op.getSource(), op.getDest());
        })
        .Case([&](memref::CopyOp op) {
          guardSameShape(b, op.getSource(), op.getTarget());
        })
        .Default([&](Operation *op) { guardElementwise(b, op); });
  });
}

static bool isSignedDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
             arith::FloorDivSIOp>(op);
}

bool reshape::isRiskyDivision(Operation *op) {
  APInt divisor;
  return (isSignedDivision(op) ||
          isa<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp>(op)) &&
         (!matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) ||
          divisor.isZero() || (divisor.isAllOnes() && isSignedDivision(op)));
}

void reshape::guardDivisions(ModuleOp module, GuardMessages &messages) {
  module.walk([&](Operation *op) {
    if (!isRiskyDivision(op) || isa<ShapedType>(op->getResult(0).getType()))
      return;
    GuardBuilder b(op, messages);
    Value divisor = op->getOperand(1);
    Type type = divisor.getType();
    unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    auto constant = [&](const APInt &bits) -> Value {
      return arith::ConstantOp::create(b, b.getLoc(),
                                       b.getIntegerAttr(type, bits));
    };
    auto differs = [&](Value value, const APInt &bits) -> Value {
      return arith::CmpIOp::create(b, b.getLoc(), arith::CmpIPredicate::ne,
                                   value, constant(bits));
    };
    Value isSafe = differs(divisor, APInt::getZero(width));
    b.require(isSafe, "division by zero");
    if (isSignedDivision(op)) {
      Value fits =
          b.either(differs(op->getOperand(0), APInt::getSignedMinValue(width)),
                   differs(divisor, APInt::getAllOnes(width)));
      b.require(fits, "the quotient overflows");
      isSafe = arith::AndIOp::create(b, b.getLoc(), isSafe, fits);
    }
    // Instruction selection may put a division before the call of its guard.
    op->setOperand(1, arith::SelectOp::create(b, b.getLoc(), isSafe, divisor,
                                              constant(APInt(width, 1))));
  });
}

void reshape::guardAsserts(ModuleOp module, GuardMessages &messages) {
  module.walk([&](cf::AssertOp op) {
    GuardBuilder(op, messages).require(op.getArg(), op.getMsg());
    messages.back().assertion = op.getMsg().str();
    op.erase();
  });
}
