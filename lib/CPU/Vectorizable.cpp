//===- Vectorizable.cpp - Which ops may take vectors ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/RewriteState.h"
#include "CPU/CPU.h"
#include "Tiling/Tileable.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape;

/// A vector packs its elements, and a buffer pads each to a power of two of
/// bytes.
static bool liesAlikeInBuffers(Type element) {
  if (!element.isSignlessIntOrFloat())
    return element.isIndex();
  auto real = dyn_cast<FloatType>(element);
  unsigned bits = real ? APFloat::getSizeInBits(real.getFloatSemantics())
                       : element.getIntOrFloatBitWidth();
  return llvm::is_contained({8U, 16U, 32U, 64U}, bits);
}

/// MLIR misreads the index of a `tensor.extract`, and cannot lower all `math`
/// ops on vectors, so this lists what is known to work.
static bool worksOnVectors(Operation *op) {
  using namespace arith;
  using namespace math;
  return isa<linalg::YieldOp, linalg::IndexOp, affine::AffineApplyOp,
             ConstantOp, AddFOp, SubFOp, MulFOp, DivFOp, RemFOp, NegFOp,
             MaximumFOp, MinimumFOp, MaxNumFOp, MinNumFOp, CmpFOp, SelectOp,
             AddIOp, SubIOp, MulIOp, DivSIOp, DivUIOp, RemSIOp, RemUIOp, AndIOp,
             OrIOp, XOrIOp, ShLIOp, ShRSIOp, ShRUIOp, MaxSIOp, MaxUIOp, MinSIOp,
             MinUIOp, CmpIOp, ExtFOp, TruncFOp, ExtSIOp, ExtUIOp, TruncIOp,
             SIToFPOp, UIToFPOp, FPToSIOp, FPToUIOp, IndexCastOp, BitcastOp,
             AbsFOp, FmaOp, CeilOp, FloorOp, RoundOp, RoundEvenOp, CopySignOp,
             SqrtOp, RsqrtOp, ExpOp, Exp2Op, ExpM1Op, LogOp, Log2Op, Log1pOp,
             PowFOp, SinOp, CosOp, TanhOp, ErfOp, ErfcOp>(op);
}

/// For a CPU with AVX512-BF16, LLVM aborts on a comparison of `bf16` vectors,
/// and on any vector of 9, 17, 25... of them.
static bool mayAbortLLVM(linalg::LinalgOp op, Operation *scalar) {
  auto isBF16 = [](Type type) { return type.isBF16(); };
  if (llvm::none_of(scalar->getOperandTypes(), isBF16) &&
      llvm::none_of(scalar->getResultTypes(), isBF16))
    return false;
  constexpr int64_t longestVector = 128;
  return isa<arith::CmpFOp, arith::MaximumFOp, arith::MinimumFOp,
             arith::MaxNumFOp, arith::MinNumFOp>(scalar) ||
         llvm::any_of(op.getStaticLoopRanges(), [](int64_t extent) {
           return extent > 1 && extent <= longestVector && extent % 8 == 1;
         });
}

llvm::Error reshape::checkIsVectorizable(Operation *op, bool takesLookups) {
  if (llvm::Error error = checkIsTileable(op))
    return error;
  auto structured = cast<linalg::LinalgOp>(op);
  if (llvm::Error error = checkSumsKeepOrder(structured))
    return error;
  for (Type type : op->getOperandTypes())
    if (Type element = getElementTypeOrSelf(type);
        isa<ShapedType>(type) && !liesAlikeInBuffers(element))
      return refuse(
          llvm::formatv("a vector of {0} is not laid out as a buffer is",
                        element),
          op);
  // `loop_reductions` copies the inputs of all others.
  if (structured.getNumReductionLoops() == 0 &&
      llvm::any_of(structured.getDpsInputs(),
                   [](Value input) { return isInStridedSlice(input); }))
    return refuse("MLIR cannot lower all vectors that read a strided slice",
                  op);
  for (Operation &nested : *structured.getBlock()) {
    if (!worksOnVectors(&nested) &&
        !(takesLookups && isa<tensor::ExtractOp>(nested)))
      return refuse("'" + nested.getName().getStringRef() +
                        "' is not known to work on vectors",
                    &nested, "this op is in its body");
    if (mayAbortLLVM(structured, &nested))
      return refuse("LLVM cannot compile this on vectors of bf16 for every CPU",
                    &nested, "this op is in its body");
  }
  return llvm::Error::success();
}
