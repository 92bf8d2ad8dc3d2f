//===- ToMatmuls.cpp - Bring contractions to rank two or three ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   contract (%a : 2x3x4, %b : 4)   =>   %c = collapse_shape %a into 6x4
//                                        %e = expand_shape %b into 4x1
//                                        matmul (%c, %e)

#include "Apply/RewriteSession.h"

#include "Analysis/InPlace.h"
#include "Apply/GeneralReshapes.h"
#include "Apply/RewriteSession.h"
#include "Apply/RewriteState.h"
#include "Fusion/MatmulLayout.h"
#include "Fusion/NamedForms.h"
#include "Models/OpKinds.h"
#include "Regroup/Target.h"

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

static SmallVector<Operation *> findContractions(const Scope::Part &part,
                                                 const Scope &scope,
                                                 ProgramOrder &order) {
  InPlaceFinder inPlace;
  SmallVector<Operation *> found;
  for (Operation *top : part.sortTops(order))
    top->walk([&](linalg::LinalgOp op) {
      if (isa<linalg::GenericOp, linalg::ContractionOpInterface>(*op) &&
          !isa<linalg::MatmulOp, linalg::BatchMatmulOp>(*op) &&
          !isRetired(op) && !scope.isBarrier(op) &&
          scope.whyKeepsName(op).empty() && !inPlace.isOnTile(op))
        found.push_back(op);
    });
  return found;
}

SmallVector<Operation *> reshape::toMatmuls(RewriterBase &rewriter,
                                            ArrayRef<Operation *> ops,
                                            ArrayRef<Operation *> barriers,
                                            RewriteOptions options) {
  Scope scope = getScope(ops, barriers, options);
  runSweeps(rewriter, scope, {}, {transposeForMatmuls});
  SmallVector<Operation *> allChanged;
  RewriteCache cache;
  for (const Scope::Part &part : scope.getParts()) {
    RewriteSession session(cache);
    session.isBarrier = [&](Operation *op) { return scope.isBarrier(op); };
    OpList changed;
    Edits edits(rewriter, session.order);
    edits.keepCurrent(&changed);
    for (Operation *op : findContractions(part, scope, session.order)) {
      std::optional<Kernel> kernel = Kernel::get(op);
      auto cast = kernel ? matchProductSum(*kernel) : std::nullopt;
      if (!cast)
        continue;
      MemoKey request = beginRequest(RewriteKind::ToMatmul, {});
      request.add(static_cast<uint64_t>(*cast));
      // A contraction that cannot become a matmul stays as it is.
      if (auto rewritten = llvm::expectedToOptional(regroupOp(
              rewriter, op, {/*allowGeneric=*/false, &session}, request,
              /*isAllThatCan=*/false, [&](const LoopSpace &space) {
                return planMatmul(op, space, *cast);
              }))) {
        changed.add(rewritten->ops);
        for (Operation *view : rewritten->views)
          makeExpandLowerable(rewriter, view);
      }
    }
    specialize(rewriter, changed.getOps());
    llvm::append_range(allChanged, changed.getOps());
  }
  return allChanged;
}
