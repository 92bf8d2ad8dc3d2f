//===- RewriteState.cpp - The tools of one rewrite ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/RewriteState.h"

#include "Analysis/OpKinds.h"
#include "mlir-reshape/Interfaces/RegroupOpInterface.h"

using namespace mlir;
using namespace mlir::reshape;

char Refusal::ID = 0;

llvm::Error reshape::refuse(const Twine &cause, Operation *op,
                            const Twine &note) {
  return llvm::make_error<Refusal>(cause.str(), op, note.str());
}

namespace {
class PlanSizes : public SizeProvider {
public:
  PlanSizes(SizeBuilder &builder, const LoopSpace &space, const OpPlan &plan,
            Site site)
      : builder(builder), space(space), plan(plan), site(site) {}

  OpFoldResult getOldExtent(unsigned loop) override {
    return builder.get(space.loops[loop].extent, site);
  }
  OpFoldResult getNewExtent(unsigned loop) override {
    return builder.get(plan.loops[loop].extent, site);
  }
  OpFoldResult getDimSize(unsigned port, unsigned dim) override {
    return builder.get(plan.shapes[port][dim], site);
  }
  OpFoldResult getOffset(unsigned loop, unsigned index) override {
    ArrayRef<Extent> offsets = plan.loops[loop].offsets;
    return builder.get(index < offsets.size() ? offsets[index] : 0, site);
  }

private:
  SizeBuilder &builder;
  const LoopSpace &space;
  const OpPlan &plan;
  Site site;
};
} // namespace

SmallVector<int64_t, 6>
reshape::getPortDims(const SizedPort &old, const OpPlan &plan, unsigned port) {
  SmallVector<int64_t, 6> dims = getTypeDims(plan.shapes[port]);
  const unsigned *oldDim = plan.regrouping.opaqueDims[port].begin();
  for (auto [dim, loop] : llvm::zip_equal(dims, plan.regrouping.ports[port]))
    if (loop == kOpaqueDim && llvm::is_contained(old.hiddenDims, *oldDim++))
      dim = ShapedType::kDynamic;
  return dims;
}

RewriteState::RewriteState(RewriterBase &rewriter, ShapeFacts &facts,
                           ViewPlanner &planner)
    : rewriter(rewriter), facts(facts), guard(rewriter), edits(rewriter),
      sizes(rewriter, facts), views(rewriter, facts, sizes, edits, planner) {}

Operation *RewriteState::applyPlan(Operation *op, const LoopSpace &space,
                                   const OpPlan &plan, ArrayRef<Value> operands,
                                   Operation *model) {
  PlanSizes planSizes(sizes, space, plan, {getAnchor(op), op->getLoc()});
  edits.mayLoseOperands(op);
  rewriter.setInsertionPoint(op);
  rewriter.startOpModification(op);
  for (auto [index, port, operand] : llvm::enumerate(space.ports, operands)) {
    if (port.operand)
      op->setOperand(*port.operand, operand);
    if (!port.result)
      continue;
    Value result = op->getResult(*port.result);
    auto type = cast<ShapedType>(result.getType());
    result.setType(port.operand ? operand.getType()
                                : type.clone(getPortDims(port, plan, index)));
  }
  Operation *rebuilt = op;
  if (model)
    op->copyProperties(model->getPropertiesStorage());
  else
    rebuilt = cast<RegroupOpInterface>(op).rebuild(rewriter, plan.regrouping,
                                                   planSizes);
  rewriter.finalizeOpModification(op);
  if (rebuilt == op)
    return op;

  for (auto [from, to] :
       llvm::zip_equal(op->getResults(), rebuilt->getResults())) {
    rewriter.replaceAllUsesWith(from, to);
    views.setReplacement(from, to);
  }
  edits.supersede(op, rebuilt);
  return rebuilt;
}

void RewriteState::bequeath(Operation *reshape, size_t numOldViews) {
  auto candidates = llvm::reverse(edits.getNewViews().drop_front(numOldViews));
  auto newest = llvm::find_if(candidates, isReshape);
  if (newest == candidates.end() || !isReshape(reshape))
    return;
  Operation *heir = *newest;
  heir->setDiscardableAttrs(reshape->getDiscardableAttrDictionary());
  edits.setHeir(reshape, heir);
}

Rewritten RewriteState::finish(ArrayRef<Operation *> ops) {
  edits.finish([&](Operation *op) { return facts.isBarrier(op); });
  Rewritten rewritten;
  for (Operation *op : ops)
    if (Operation *survivor = edits.getSurvivor(op))
      rewritten.ops.push_back(survivor);
  for (Operation *view : edits.getNewViews())
    if (edits.getSurvivor(view) == view)
      rewritten.views.push_back(view);
  return rewritten;
}
