//===- ToMatmuls.cpp - Bring contractions to rank two or three ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   contract (%a : 2x3x4, %b : 4)   =>   %c = collapse_shape %a into 6x4
//                                        %e = expand_shape %b into 4x1
//                                        matmul (%c, %e)

#include "Transforms/ToMatmuls.h"

#include "Analysis/InPlace.h"
#include "Apply/GeneralReshapes.h"
#include "Apply/OpTracker.h"
#include "Apply/RewriteState.h"
#include "Fusion/Fusion.h"
#include "Fusion/MatmulLayout.h"
#include "Fusion/NamedForms.h"
#include "Models/OpKinds.h"
#include "Transforms/Target.h"

using namespace mlir;
using namespace mlir::reshape;

static constexpr unsigned kOutput = 2;

static bool indexes(const OpPlan &plan, unsigned port, int loop) {
  return llvm::is_contained(plan.regrouping.ports[port], loop);
}

/// Gives `input` a unit loop of its own, `m` or `n`, unless it has one.
static void addMissingRole(OpPlan &plan, unsigned input) {
  DimList &output = plan.regrouping.ports[kOutput];
  if (llvm::any_of(output,
                   [&](int loop) { return !indexes(plan, 1 - input, loop); }))
    return;
  int loop = static_cast<int>(plan.regrouping.numLoops++);
  plan.loops.emplace_back();
  plan.regrouping.groups.push_back({{}, {static_cast<unsigned>(loop)}});
  // `m` comes second to last and `n` last. The result has its `n` by then.
  for (unsigned port : {input, kOutput}) {
    DimList &dims = plan.regrouping.ports[port];
    size_t position = dims.size() - (input == 0 && !dims.empty());
    dims.insert(dims.begin() + position, loop);
    plan.shapes[port].insert(plan.shapes[port].begin() + position, 1);
  }
}

static bool isMatmul(const OpPlan &plan, linalg::TypeFn cast,
                     MLIRContext *context) {
  SmallVector<AffineMap> maps;
  for (const DimList &dims : plan.regrouping.ports) {
    if (llvm::any_of(dims, [](int loop) { return loop < 0; }))
      return false;
    maps.push_back(AffineMap::getMultiDimMapWithTargets(
        plan.loops.size(), llvm::to_vector_of<unsigned>(dims), context));
  }
  auto iterators = llvm::map_to_vector(plan.loops, [](const SizedLoop &loop) {
    return loop.kind == LoopKind::Reduction ? utils::IteratorType::reduction
                                            : utils::IteratorType::parallel;
  });
  auto form = findContractionForm(iterators, maps, cast);
  return form && (form->is(linalg::MatmulOp::getOperationName()) ||
                  form->is(linalg::BatchMatmulOp::getOperationName()));
}

static llvm::Expected<OpPlan> planMatmul(Operation *op, LoopSpace space,
                                         linalg::TypeFn cast) {
  if (space.ports.size() != 3)
    return refuse("an operand is a scalar", op);
  SmallVector<LoopGroup> groups;
  for (const LoopList &run : findMergeableRuns(space, UnitLoops::Ignore))
    groups.push_back({run, {space.getExtent(run)}});
  OpPlan plan = regroup(space, groups);
  // A generic has to keep a reduction too.
  space.unitDims = UnitDimPolicy::Paired;
  dropAllUnitDims(space, plan, /*allowGeneric=*/false);
  addMissingRole(plan, 1);
  addMissingRole(plan, 0);
  if (!isMatmul(plan, cast, op->getContext()))
    return refuse("its loops do not merge into those of a matmul", op);
  return plan;
}

static SmallVector<Operation *>
findContractions(OpTracker &tracker, const Scope &scope, ProgramOrder &order) {
  InPlaceFinder inPlace;
  SmallVector<Operation *> found;
  for (Operation *root : tracker.getRoots(order))
    root->walk([&](linalg::LinalgOp op) {
      if (isa<linalg::GenericOp, linalg::ContractionOpInterface>(*op) &&
          !isa<linalg::MatmulOp, linalg::BatchMatmulOp>(*op) &&
          !isRetired(op) && !scope.isBarrier(op) &&
          scope.whyKeepsName(op).empty() && !inPlace.isOnTile(op))
        found.push_back(op);
    });
  return found;
}

SmallVector<Operation *> reshape::toMatmulsIn(RewriterBase &rewriter,
                                              Scope scope) {
  runSweeps(rewriter, scope, {}, {transposeForMatmuls});
  SmallVector<Operation *> changed;
  RewriteCache cache;
  for (const Scope::Part &part : scope.getParts()) {
    TargetRewriter targets{rewriter, cache};
    targets.isBarrier = [&](Operation *op) { return scope.isBarrier(op); };
    OpTracker tracker(rewriter, scope, part);
    for (Operation *op : findContractions(tracker, scope, targets.order)) {
      std::optional<Kernel> kernel = Kernel::get(op);
      auto cast = kernel ? matchProductSum(*kernel) : std::nullopt;
      if (!cast)
        continue;
      MemoKey request = beginRequest(RewriteKind::ToMatmul, {});
      request.add(static_cast<uint64_t>(*cast));
      // A contraction that cannot become a matmul stays as it is.
      if (auto rewritten = llvm::expectedToOptional(targets.regroupOp(
              op, request, /*isAllThatCan=*/false, [&](const LoopSpace &space) {
                return planMatmul(op, space, *cast);
              }))) {
        tracker.noteChanges(rewritten->ops);
        for (Operation *view : rewritten->views)
          makeExpandLowerable(rewriter, view);
      }
    }
    specializeIn(rewriter, Scope(tracker.getChanged(), {}));
    llvm::append_range(changed, tracker.getChanged());
  }
  return changed;
}

SmallVector<Operation *> reshape::toMatmuls(RewriterBase &rewriter,
                                            ArrayRef<Operation *> scope,
                                            ArrayRef<Operation *> barriers) {
  return toMatmulsIn(rewriter, Scope(scope, barriers));
}
