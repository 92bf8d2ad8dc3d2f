//===- Clusters.cpp - Merge ops into their only consumer ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %a = exp %x                      =>   %r = generic (%x) outs (%sum) {
//   %b = mul (%a, %a)                       exp, mulf, addf
//   %r = reduce %b outs (%sum)            }
//
// One pass from the last op to the first forms clusters: an op joins the
// cluster that has all its readers, if that reads each element once. Then each
// cluster becomes one op, so a long chain takes linear time.

#include "Apply/RewriteSession.h"
#include "Fusion/InexactFolds.h"
#include "Fusion/Merge.h"
#include "Fusion/NamedForms.h"
#include "Fusion/Shrink.h"
#include "Fusion/UnusedResults.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/Debug.h"

#include <deque>

#define DEBUG_TYPE "reshape-fusion"

using namespace mlir;
using namespace mlir::reshape;

namespace {
struct Cluster {
  const Kernel &getLast() const { return *members.front().kernel; }

  /// The last op first.
  SmallVector<InnerKernel, 2> members;
  SmallVector<int64_t, 6> extents;
  InexactFolds folds;
  bool readsSplat = false;
};

class ClusterFinder {
public:
  explicit ClusterFinder(Sweep &sweep) : sweep(sweep) {}

  /// Takes the ops from the last to the first.
  void add(Operation *op);

  std::deque<Cluster> clusters;

private:
  struct Place {
    Cluster *cluster = nullptr;
    InnerKernel member = {};
  };

  bool canBeLast(const Kernel &kernel);
  /// The cluster that has all readers of `producer`, and its loops there.
  Place findPlace(const Kernel &producer);
  bool canMove(const Kernel &producer, Place place);

  Sweep &sweep;
  std::deque<Kernel> kernels;
  DenseMap<Operation *, Place> places;
};
} // namespace

/// `map` with zero for each loop that runs once, so that equal maps look equal.
static AffineMap withoutUnitLoops(AffineMap map, ArrayRef<int64_t> extents) {
  if (!llvm::is_contained(extents, 1))
    return map;
  SmallVector<AffineExpr> loops;
  for (auto [loop, extent] : llvm::enumerate(extents))
    loops.push_back(extent == 1 ? getAffineConstantExpr(0, map.getContext())
                                : getAffineDimExpr(loop, map.getContext()));
  return map.replaceDimsAndSymbols(loops, {}, map.getNumDims(), 0);
}

static bool visitsEachElementOnce(AffineMap map, ArrayRef<int64_t> extents) {
  return hasPlainSubscripts(map) &&
         llvm::all_of(llvm::enumerate(extents), [&](auto loop) {
           return loop.value() == 1 || usesLoop(map, loop.index());
         });
}

ClusterFinder::Place ClusterFinder::findPlace(const Kernel &producer) {
  Place found;
  for (OpResult result : producer.op->getResults()) {
    AffineMap inverse = producer.invertOutput(result.getResultNumber());
    if (!inverse)
      return {};
    for (OpOperand &use : result.getUses()) {
      if (sweep.isSizeQuery(use))
        continue;
      auto [cluster, user] = places.lookup(use.getOwner());
      if (!cluster || (found.cluster && found.cluster != cluster) ||
          use.getOwner()->getBlock() != producer.op->getBlock())
        return {};
      found.cluster = cluster;
      // An accumulator, or an init that shows through, is no mere input.
      unsigned number = use.getOperandNumber();
      const Kernel &reader = *user.kernel;
      if (number >= reader.numInputs &&
          !reader.invertOutput(number - reader.numInputs))
        return {};
      if (!reader.reads(number))
        continue;
      AffineMap read = composeMaps(reader.accesses[number].map, user.loops);
      if (!visitsEachElementOnce(read, cluster->extents))
        return {};
      AffineMap loops = composeMaps(inverse, read);
      if (!found.member.loops)
        found.member = {&producer, loops};
      else if (withoutUnitLoops(loops, cluster->extents) !=
               withoutUnitLoops(found.member.loops, cluster->extents))
        return {};
    }
  }
  return found.member.loops ? found : Place();
}

/// A loop alone would claim the whole dim of which a window only takes a part.
static bool becomesLoop(AffineMap before, AffineMap after) {
  return llvm::any_of(llvm::zip_equal(before.getResults(), after.getResults()),
                      [](auto pair) {
                        return !isa<AffineDimExpr>(std::get<0>(pair)) &&
                               isa<AffineDimExpr>(std::get<1>(pair));
                      });
}

bool ClusterFinder::canMove(const Kernel &producer, Place place) {
  const Kernel &last = place.cluster->getLast();
  SmallVector<int64_t, 6> extents = place.cluster->extents;
  for (auto [number, own] : llvm::enumerate(producer.accesses)) {
    Access access{own.value, composeMaps(own.map, place.member.loops)};
    if (failed(addExtents(extents, access)) ||
        becomesLoop(own.map, access.map) ||
        (producer.reads(number) && !isSplat(sweep, own.value) &&
         !sweep.canMoveRead(access, producer.op, last)))
      return false;
  }

  if (producer.hasSideEffects() ||
      place.cluster->folds.areStartedBy(producer.op) ||
      !sweep.motion.mayRunBodyIn(producer.op, last.op))
    return false;
  place.cluster->extents = std::move(extents);
  return true;
}

bool ClusterFinder::canBeLast(const Kernel &kernel) {
  return !isa<linalg::FillOp>(kernel.op) && !kernel.op->use_empty() &&
         !kernel.hasSideEffects() &&
         (sweep.options.allowGeneric || !isContractionOrWindow(kernel)) &&
         (isa<linalg::GenericOp>(kernel.op) || sweep.mayRename(kernel.op));
}

void ClusterFinder::add(Operation *op) {
  std::optional<Kernel> described = Kernel::get(op);
  if (!described)
    return;
  const Kernel &kernel = kernels.emplace_back(std::move(*described));
  Place place = kernel.isParallel() ? findPlace(kernel) : Place();
  if (place.cluster && sweep.mayDissolve(op) && canMove(kernel, place)) {
    sweep.motion.ignore(op);
  } else if (canBeLast(kernel)) {
    place = {&clusters.emplace_back(), Merger(kernel).members.front()};
    place.cluster->extents = kernel.extents;
  } else {
    return;
  }
  places[op] = place;
  place.cluster->members.push_back(place.member);
  place.cluster->folds.add(op);
  for (auto [number, input] : llvm::enumerate(kernel.getInputs()))
    place.cluster->readsSplat |=
        kernel.reads(number) && isSplat(sweep, input.value);
}

static void mergeClusters(Sweep &sweep) {
  ClusterFinder finder(sweep);
  for (Operation *op : llvm::reverse(sweep.ops))
    finder.add(op);

  // The later clusters go first, as their accesses name the old results.
  for (const Cluster &cluster : finder.clusters) {
    if (cluster.members.size() == 1 && !cluster.readsSplat)
      continue;
    LLVM_DEBUG(llvm::dbgs()
               << "merge " << cluster.members.size() << " ops into "
               << cluster.getLast().op->getName() << " at "
               << cluster.getLast().op->getLoc() << '\n');
    Merger merger(cluster.getLast());
    merger.members.assign(cluster.members.rbegin(), cluster.members.rend());
    merger.takesScalars = true;
    Operation *merged = buildMerged(sweep, merger);
    sweep.replace(cluster.getLast().op, merged, merged->getResults());
    for (const InnerKernel &member : llvm::drop_begin(cluster.members)) {
      for (Value result : member.kernel->op->getResults())
        sweep.answerSizeQueries(result);
      for (Value operand : member.kernel->op->getOperands())
        sweep.release(operand);
    }
  }
}

SmallVector<Operation *>
reshape::fuseElementwise(RewriterBase &rewriter, ArrayRef<Operation *> scope,
                         ArrayRef<Operation *> barriers,
                         RewriteOptions options) {
  return runSweeps(rewriter, getScope(scope, barriers, options), options,
                   {dropUnusedResults, shrinkKernels, mergeClusters});
}

#undef DEBUG_TYPE
