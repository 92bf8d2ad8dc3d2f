//===- RewriteState.cpp - The tools of one rewrite ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/RewriteState.h"

#include "Models/OpKinds.h"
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
  PlanSizes(SizeBuilder &builder, SizeSymbols &symbols, const LoopSpace &space,
            const OpPlan &plan, Site site)
      : builder(builder), symbols(symbols), space(space), plan(plan),
        site(site) {}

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
    const SizedLoop &info = plan.loops[loop];
    Extent steps = index < info.offsets.size() ? info.offsets[index] : 0;
    return builder.get(info.phase
                           ? symbols.getSum({steps * info.scale, info.phase})
                           : steps * info.scale,
                       site);
  }

private:
  SizeBuilder &builder;
  SizeSymbols &symbols;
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
                           RewriteCache &cache)
    : rewriter(rewriter), facts(facts), cache(cache),
      edits(rewriter, facts.getOrder()), sizes(rewriter, facts),
      views(rewriter, facts, sizes, edits, cache.viewPlanner) {}

Operation *RewriteState::regroup(Operation *op, const Change &change,
                                 ArrayRef<Value> operands) {
  assert(change.plan->shapes.size() == change.space->ports.size() &&
         "the plan is for this space");
  SmallVector<Value> oldOperands(op->getOperands());
  rewriter.startOpModification(op);
  for (auto [index, port, operand] :
       llvm::enumerate(change.space->ports, operands)) {
    if (port.operand)
      op->setOperand(*port.operand, operand);
    if (!port.result)
      continue;
    Value result = op->getResult(*port.result);
    auto type = cast<ShapedType>(result.getType());
    result.setType(port.operand
                       ? operand.getType()
                       : type.clone(getPortDims(port, *change.plan, index)));
  }
  rewriter.setInsertionPoint(isInsertion(op) ? getAnchor(op) : op);
  PlanSizes planSizes(sizes, facts.getSymbols(), *change.space, *change.plan,
                      {getAnchor(op), op->getLoc()});
  Operation *rebuilt = cast<RegroupOpInterface>(op).rebuild(
      rewriter, change.plan->regrouping, planSizes);
  rewriter.finalizeOpModification(op);
  edits.release(oldOperands);
  // The op may have looked through a view that was made for it.
  for (Value operand : operands)
    if (operand)
      edits.release(operand);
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

void RewriteState::passOnHandles(Operation *reshape, size_t numOldViews) {
  auto candidates = llvm::reverse(edits.getNewViews().drop_front(numOldViews));
  auto newest = llvm::find_if(candidates, isReshape);
  if (newest == candidates.end() || !isReshape(reshape))
    return;
  Operation *successor = *newest;
  if (DictionaryAttr attributes = reshape->getDiscardableAttrDictionary();
      !attributes.empty())
    rewriter.modifyOpInPlace(
        successor, [&] { successor->setDiscardableAttrs(attributes); });
  edits.setSuccessor(reshape, successor);
}

void RewriteState::eraseDeadOps() {
  edits.finish([&](Operation *op) { return facts.isBarrier(op); });
}

Rewritten RewriteState::finish(ArrayRef<Operation *> ops) {
  eraseDeadOps();
  Rewritten rewritten;
  rewritten.isChanged = true;
  for (Operation *op : ops)
    if (Operation *survivor = edits.getSurvivor(op))
      rewritten.ops.push_back(survivor);
  for (Operation *view : edits.getNewViews())
    if (edits.getSurvivor(view) == view)
      rewritten.views.push_back(view);
  return rewritten;
}
