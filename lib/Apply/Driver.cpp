//===- Driver.cpp - Apply plans to the IR ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/Driver.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::isReplaceableDim(ShapeFacts &facts, Operation *op) {
  return getQueriedDim(op) && facts.getOrder().isOrdered(op->getBlock()) &&
         !facts.isBarrier(op);
}

void Driver::setUses(ArrayRef<OpOperand *> uses, Value value) {
  for (OpOperand *use : uses)
    if (use->get() != value)
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(value); });
}

void Driver::rewriteOp(Operation *op, const Step &step,
                       function_ref<Uses(OpResult)> getPlainUses) {
  const LoopSpace &space = *step.space;
  const OpPlan &plan = *step.plan;
  SmallVector<Value> operands(space.ports.size());
  SmallVector<ShapedType> oldTypes(space.ports.size());
  Site before{getAnchor(op), op->getLoc()};
  for (auto [index, port] : llvm::enumerate(space.ports)) {
    if (port.result)
      oldTypes[index] = cast<ShapedType>(op->getResult(*port.result).getType());
    if (!port.operand)
      continue;
    // The operand's own type may be a root's new one by now.
    SmallVector<int64_t, 6> dims = getPortDims(port, plan, index);
    OpOperand &operand = op->getOpOperand(*port.operand);
    operands[index] =
        isSharedOutput(operand)
            ? operand.get()
            : views.getOperand(operand.get(), port.shape,
                               {plan.shapes[index], dims, {}}, before);
  }

  Site after{op->getNextNode(), op->getLoc()};
  Operation *rebuilt = applyPlan(op, space, plan, operands, step.signature);
  for (auto [port, shape, oldType] :
       llvm::zip_equal(space.ports, plan.shapes, oldTypes)) {
    if (!port.result)
      continue;
    OpResult result = rebuilt->getResult(*port.result);
    views.setNewShape(result, shape, /*mayRebuild=*/!step.isTarget);
    Uses uses = getPlainUses(result);
    if (!uses.empty())
      setUses(uses,
              views.get(result, {port.shape, oldType.getShape(), {}}, after));
  }
  if (isUniformSource(rebuilt) && !step.isTarget)
    edits.mayBecomeDead(rebuilt);
}

/// All ends of a carried tensor have one type, whatever each knows of its size.
static SmallVector<int64_t> getCarriedDims(const OpPlan &plan) {
  return llvm::map_to_vector(plan.loops, [](const SizedLoop &loop) {
    return loop.isUniform() && loop.extent.isStatic()
               ? loop.extent.getCoefficient()
               : ShapedType::kDynamic;
  });
}

void Driver::rewriteSource(OpOperand &source, const Step &step, unsigned port) {
  Value old = source.get();
  Operation *user = source.getOwner();
  setUses(&source,
          views.getOperand(
              old, step.space->ports[port].shape,
              {step.plan->shapes[port], getCarriedDims(*step.plan), {}},
              {user, user->getLoc()}));
  edits.release(old);
}

/// Says how the dims that `value` has under `plan` give its old ones.
static void redefineDims(ShapeFacts &facts, Value value, const LoopSpace &space,
                         const OpPlan &plan) {
  SizeSymbols &symbols = facts.getSymbols();
  Shape shape = facts.getTracer().getShape(value);
  for (const Regrouping::Group &group : plan.regrouping.groups) {
    std::optional<unsigned> symbol =
        group.from.empty()
            ? std::nullopt
            : symbols.getOwnDim(shape[group.from.front()], value);
    if (!symbol)
      continue;
    Extent merged = symbols.addDim(value, group.to.front());
    for (unsigned inner : llvm::drop_begin(group.to))
      merged *= plan.loops[inner].extent;
    Extent oldInner = space.getExtent(ArrayRef(group.from).drop_front());
    symbols.redefine(*symbol,
                     symbols.addQuotient(merged, oldInner.getCoefficient()));
  }
}

void Driver::rewriteCarried(Value value, const Step &step, unsigned port,
                            ArrayRef<OpOperand *> plainUses) {
  auto type = cast<RankedTensorType>(value.getType());
  Operation *op = getOwner(value);
  redefineDims(facts, value, *step.space, *step.plan);
  SmallVector<Operation *> changed = {op};
  llvm::append_range(changed, value.getUsers());
  for (Operation *each : changed)
    rewriter.startOpModification(each);
  value.setType(type.clone(getCarriedDims(*step.plan)));
  for (Operation *each : llvm::reverse(changed))
    rewriter.finalizeOpModification(each);
  views.setNewShape(value, step.plan->shapes[port], /*mayRebuild=*/false);
  if (!plainUses.empty())
    setUses(plainUses,
            views.get(value,
                      {step.space->ports[port].shape, type.getShape(), {}},
                      {getFirstOpAfter(value), op->getLoc()}));
}

void Driver::detach(OpOperand &source, RankedTensorType type) {
  Value old = source.get();
  rewriter.setInsertionPoint(source.getOwner());
  setUses(&source,
          tensor::EmptyOp::create(rewriter, source.getOwner()->getLoc(), type,
                                  ValueRange()));
  edits.release(old);
}

void Driver::rewriteView(Operation *view, ArrayRef<OpOperand *> plainUses) {
  Value result = view->getResult(0);
  edits.mayBecomeDead(view);
  if (plainUses.empty())
    return;
  auto type = cast<ShapedType>(result.getType());
  Shape shape = facts.getShape(result, view);
  size_t numOldViews = edits.getNewViews().size();
  Value replacement =
      views.get(result, {shape, type.getShape(), type}, {view, view->getLoc()});
  setUses(plainUses, replacement);
  bequeath(view, numOldViews);
}

void Driver::rewriteDim(Operation *op) {
  Extent extent = facts.getQueriedExtent(op);
  newDims.emplace_back(op, sizes.getValue(extent, {op, op->getLoc()}));
}

void Driver::replaceDims() {
  // Last and backwards, because any step may have used an earlier dim op.
  for (auto [op, value] : llvm::reverse(newDims)) {
    rewriter.replaceAllUsesWith(op->getResult(0), value);
    edits.mayBecomeDead(op);
    if (Operation *definition = value.getDefiningOp())
      edits.mayBecomeDead(definition);
  }
}
