//===- Shrink.cpp - Compute once what is repeated -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %b = broadcast %x : 4 to 4x8     =>   %s = rsqrt %x : 4
//   %r = rsqrt %b : 4x8                   mul maps [ij, i, ij] (%y, %s)
//   mul (%y, %r)

#include "Fusion/Shrink.h"

#include "Fusion/Merge.h"
#include "Fusion/NamedForms.h"
#include "Fusion/Retarget.h"
#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

/// The loops that the result of `kernel` depends on. Makes its inputs look
/// through movers; the map of an init also places the result, so it stays.
static llvm::SmallBitVector findNeededLoops(Sweep &sweep, Kernel &kernel) {
  llvm::SmallBitVector isNeeded(kernel.getNumLoops());
  if (kernel.body)
    for (auto index : kernel.body->getOps<linalg::IndexOp>())
      if (!index->use_empty())
        isNeeded.set(index.getDim());
  for (auto [number, access] : llvm::enumerate(kernel.accesses)) {
    if (isNeeded.all())
      break;
    if (!kernel.reads(number) || isSplat(sweep, access.value))
      continue;
    if (number < kernel.numInputs)
      if (SmallVector<Access> steps = sweep.lookThroughMovers(access, kernel);
          !steps.empty())
        access = steps.back();
    for (unsigned loop = 0; loop < kernel.getNumLoops(); ++loop)
      if (usesLoop(access.map, loop))
        isNeeded.set(loop);
  }
  return isNeeded;
}

static bool isWorthShrinking(const Kernel &kernel,
                             const llvm::SmallBitVector &isNeeded) {
  bool saves = false;
  for (auto [loop, extent] : llvm::enumerate(kernel.extents)) {
    if (isNeeded[loop])
      continue;
    // If the loop has no trip, the body did not run at all.
    if (ShapedType::isDynamic(extent) && !kernel.isSpeculatable())
      return false;
    saves |= extent != 1;
  }
  return saves && !kernel.hasSideEffects() &&
         llvm::all_of(
             llvm::seq(kernel.op->getNumResults()),
             [&](unsigned output) { return kernel.invertOutput(output); });
}

/// The smaller op cannot keep a destination that was given on purpose, so that
/// is only dropped where the result is an intermediate one.
static bool mayLeaveDestinations(Sweep &sweep, const Kernel &kernel) {
  auto isScratch = [](Access output) {
    return !output.value || output.value.getDefiningOp<tensor::EmptyOp>();
  };
  return llvm::all_of(kernel.getOutputs(), isScratch) ||
         (sweep.mayDissolve(kernel.op) &&
          llvm::all_of(kernel.op->getUses(), [&](OpOperand &use) {
            Operation *user = use.getOwner();
            return sweep.isSizeQuery(use) || isa<linalg::LinalgOp>(user) ||
                   isTensorArithmetic(user);
          }));
}

/// Returns the broadcasts that stand for the old results.
static SmallVector<Value> shrink(Sweep &sweep, const Kernel &kernel,
                                 const llvm::SmallBitVector &isNeeded) {
  RewriterBase &rewriter = sweep.rewriter;
  Operation *op = kernel.op;
  SmallVector<AffineExpr> oldLoops;
  unsigned numLoops = 0;
  for (unsigned loop = 0; loop < kernel.getNumLoops(); ++loop)
    oldLoops.push_back(isNeeded[loop] ? rewriter.getAffineDimExpr(numLoops++)
                                      : rewriter.getAffineConstantExpr(0));
  Merger merger(kernel);
  AffineMap loops = AffineMap::get(numLoops, 0, oldLoops, op->getContext());
  merger.members.front().loops = loops;
  merger.iterators.resize(numLoops);
  merger.takesScalars = true;

  rewriter.setInsertionPoint(op);
  SmallVector<SmallVector<int64_t>> keptDims;
  for (auto [output, result] :
       llvm::zip_equal(merger.outputs, op->getResults())) {
    auto type = cast<RankedTensorType>(result.getType());
    AffineMap map = composeMaps(output.map, loops);
    SmallVector<int64_t> shape, &dims = keptDims.emplace_back();
    for (auto [dim, subscript] : llvm::enumerate(map.getResults())) {
      if (!isa<AffineDimExpr>(subscript))
        continue;
      dims.push_back(static_cast<int64_t>(dim));
      shape.push_back(type.getDimSize(dim));
    }
    output = {sweep.createEmpty(type.clone(shape), result, dims),
              map.getSubMap(llvm::to_vector_of<unsigned>(dims))};
  }
  Operation *small = buildMerged(sweep, merger);

  SmallVector<Value> repeated;
  for (auto [result, source, dims] :
       llvm::zip_equal(op->getResults(), small->getResults(), keptDims)) {
    auto type = cast<RankedTensorType>(result.getType());
    Value init = sweep.motion.inPlace.getDestination(result);
    if (!init)
      init = sweep.createEmpty(type, result,
                               llvm::to_vector(llvm::seq(type.getRank())));
    AffineMap map = rewriter.getMultiDimIdentityMap(type.getRank())
                        .getSubMap(llvm::to_vector_of<unsigned>(dims));
    repeated.push_back(
        createNamedMover(rewriter, op->getLoc(), {source, map}, init)
            ->getResult(0));
    sweep.release(repeated.back());
    sweep.adopt(repeated.back().getDefiningOp(), op);
  }
  sweep.replace(op, small, repeated);
  return repeated;
}

/// Whether `kernel` does elementwise work, and may become a smaller generic.
static bool isCandidate(Sweep &sweep, const Kernel &kernel) {
  return kernel.isParallel() &&
         !(kernel.body && llvm::hasSingleElement(*kernel.body)) &&
         !isa<linalg::FillOp>(kernel.op) && !kernel.op->use_empty() &&
         (isa<linalg::GenericOp>(kernel.op) || sweep.mayRename(kernel.op));
}

void reshape::shrinkKernels(Sweep &sweep) {
  DenseSet<Value> broadcasts;
  auto isNew = [&](Value value) { return broadcasts.contains(value); };
  for (Operation *op : sweep.ops) {
    if (auto kernel = Kernel::get(op); kernel && isCandidate(sweep, *kernel)) {
      llvm::SmallBitVector isNeeded = findNeededLoops(sweep, *kernel);
      if (isWorthShrinking(*kernel, isNeeded) &&
          mayLeaveDestinations(sweep, *kernel)) {
        broadcasts.insert_range(shrink(sweep, *kernel, isNeeded));
        continue;
      }
    }
    if (llvm::none_of(op->getOperands(), isNew))
      continue;
    if (std::optional<Kernel> kernel = Kernel::get(op))
      absorbMovers(
          sweep, *kernel,
          sweep.options.allowGeneric || !isContractionOrWindow(*kernel), isNew);
  }
}
