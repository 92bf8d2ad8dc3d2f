//===- Applier.cpp - Plan in, IR out --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/Applier.h"

#include "Analysis/Splats.h"
#include "Apply/IndexArithmetic.h"
#include "Graph/Print.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "reshape-apply"

using namespace mlir;
using namespace mlir::reshape;

namespace {
class Applier {
public:
  explicit Applier(RewriteState &state)
      : state(state), rewriter(state.rewriter), facts(state.facts),
        edits(state.edits), views(state.views) {}

  void run(const Plan &plan);

private:
  using Uses = SmallVector<OpOperand *>;

  /// Does what `step` needs done before the IR changes.
  void prepare(const Step &step);
  /// Whether nothing but dropped views reads `value`.
  bool isUnread(Value value) const;
  Uses getPlainUses(Value value) const;
  void setUses(ArrayRef<OpOperand *> uses, Value value);
  /// Moves `view` to where a new one would stand.
  void hoist(Operation *view);

  void take(const step::Regroup &step);
  void take(const step::Feed &step);
  void take(const step::Retype &step);
  void take(const step::DropView &step);
  void take(const step::KeepView &step);
  void take(const step::DropDim &step);
  void take(const step::Detach &step);

  RewriteState &state;
  RewriterBase &rewriter;
  ShapeFacts &facts;
  Edits &edits;
  ViewBuilder &views;
  /// The uses that some step sees to.
  llvm::SmallDenseSet<OpOperand *, 16> mentioned;
  /// The op that followed each carried value before any was inserted there.
  DenseMap<Value, Operation *> anchors;
  SmallVector<std::pair<Operation *, Value>> newDims;
};
} // namespace

void Applier::prepare(const Step &step) {
  if (const auto *regroup = std::get_if<step::Regroup>(&step)) {
    for (const SizedPort &port : regroup->change.space->ports)
      if (port.operand)
        mentioned.insert(&regroup->op->getOpOperand(*port.operand));
  } else if (const auto *view = std::get_if<step::DropView>(&step)) {
    mentioned.insert(&view->op->getOpOperand(0));
  } else if (const auto *dim = std::get_if<step::DropDim>(&step)) {
    mentioned.insert(&dim->op->getOpOperand(0));
    facts.trace(dim->op);
  } else if (const auto *feed = std::get_if<step::Feed>(&step)) {
    mentioned.insert(feed->source);
  } else if (const auto *detach = std::get_if<step::Detach>(&step)) {
    mentioned.insert(detach->source);
  } else if (const auto *retype = std::get_if<step::Retype>(&step)) {
    anchors[retype->value] = getFirstOpAfter(retype->value);
  }
}

bool Applier::isUnread(Value value) const {
  for (SmallVector<Value> pending = {value}; !pending.empty();) {
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      if (!isReshapeOrCast(use.getOwner()) || !mentioned.contains(&use))
        return false;
      pending.push_back(use.getOwner()->getResult(0));
    }
  }
  return true;
}

Applier::Uses Applier::getPlainUses(Value value) const {
  Uses uses;
  for (OpOperand &use : value.getUses())
    if (!mentioned.contains(&use))
      uses.push_back(&use);
  return uses;
}

void Applier::setUses(ArrayRef<OpOperand *> uses, Value value) {
  for (OpOperand *use : uses)
    if (use->get() != value)
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(value); });
}

void Applier::take(const step::Regroup &step) {
  Operation *op = step.op;
  const LoopSpace &space = *step.change.space;
  const OpPlan &plan = *step.change.plan;
  SmallVector<Value> operands(space.ports.size());
  SmallVector<ShapedType> oldTypes(space.ports.size());
  Site before{getAnchor(op), op->getLoc()};
  for (auto [index, port] : llvm::enumerate(space.ports)) {
    if (port.result) {
      Value result = op->getResult(*port.result);
      oldTypes[index] = cast<ShapedType>(result.getType());
      if (isUnread(result) && !isUniformSource(op))
        edits.keep(op);
    }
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
  Operation *rebuilt = state.regroup(op, step.change, operands);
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

void Applier::take(const step::Feed &step) {
  const OpPlan &plan = *step.change.plan;
  Value old = step.source->get();
  Operation *user = step.source->getOwner();
  setUses(step.source,
          views.getOperand(old, step.change.space->ports[step.port].shape,
                           {plan.shapes[step.port], getCarriedDims(plan), {}},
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

void Applier::take(const step::Retype &step) {
  const LoopSpace &space = *step.change.space;
  const OpPlan &plan = *step.change.plan;
  Value value = step.value;
  auto type = cast<RankedTensorType>(value.getType());
  Operation *op = getOwner(value);
  redefineDims(facts, value, space, plan);
  SmallVector<Operation *> changed = {op};
  llvm::append_range(changed, value.getUsers());
  for (Operation *each : changed)
    rewriter.startOpModification(each);
  value.setType(type.clone(getCarriedDims(plan)));
  for (Operation *each : llvm::reverse(changed))
    rewriter.finalizeOpModification(each);
  views.setNewShape(value, plan.shapes[step.port], /*mayRebuild=*/false);
  if (Uses uses = getPlainUses(value); !uses.empty())
    setUses(uses, views.get(value,
                            {space.ports[step.port].shape, type.getShape(), {}},
                            {anchors.at(value), op->getLoc()}));
}

/// A dynamic view cannot move, as facts about sizes hang on its place. It is
/// built again instead.
void Applier::hoist(Operation *view) {
  if (view->getNumOperands() != 1 || !hasOnlyStaticShapes(view))
    return;
  Shape shape = readStaticDims(view->getResult(0).getType());
  if (Operation *anchor =
          facts.placeView(view->getOperand(0), std::nullopt, shape, view)
              .anchor;
      anchor != view)
    rewriter.moveOpBefore(view, anchor);
}

void Applier::take(const step::DropView &step) {
  Operation *view = step.op;
  Value result = view->getResult(0);
  edits.mayBecomeDead(view);
  Uses uses = getPlainUses(result);
  // A view that is short enough is used again, and then serves for its equals.
  auto [root, depth] = views.findOrigin(result);
  if (isReshape(view) && !views.isOutdated(root)) {
    hoist(view);
    if (view->getBlock() != root.getParentBlock())
      views.shareViews(root);
    // Longer views start with it.
    if (depth == 1)
      uses = Uses(llvm::make_pointer_range(result.getUses()));
  }
  if (uses.empty())
    return;
  auto type = cast<ShapedType>(result.getType());
  Shape shape = facts.getShape(result, view);
  size_t numOldViews = edits.getNewViews().size();
  setUses(uses, views.get(result, {shape, type.getShape(), type},
                          {view, view->getLoc()}));
  state.passOnHandles(view, numOldViews);
}

void Applier::take(const step::KeepView &step) {
  views.findOrigin(step.op->getResult(0));
}

void Applier::take(const step::DropDim &step) {
  newDims.emplace_back(step.op,
                       state.sizes.getValue(facts.getQueriedExtent(step.op),
                                            {step.op, step.op->getLoc()}));
}

void Applier::take(const step::Detach &step) {
  Value old = step.source->get();
  Operation *user = step.source->getOwner();
  rewriter.setInsertionPoint(user);
  setUses(step.source, tensor::EmptyOp::create(rewriter, user->getLoc(),
                                               step.type, ValueRange()));
  edits.release(old);
}

void Applier::run(const Plan &plan) {
  for (const Step &step : plan)
    prepare(step);
  for (const Step &step : plan)
    std::visit([&](const auto &kind) { take(kind); }, step);
  // Last and backwards, because any step may have used an earlier dim op.
  for (auto [op, value] : llvm::reverse(newDims)) {
    rewriter.replaceAllUsesWith(op->getResult(0), value);
    edits.mayBecomeDead(op);
    if (Operation *definition = value.getDefiningOp())
      edits.mayBecomeDead(definition);
  }
  cancelDivisions(rewriter, edits,
                  [&](Operation *op) { return facts.isBarrier(op); });
}

void reshape::applyPlan(RewriteState &state, const Plan &plan) {
  LLVM_DEBUG(printPlan(llvm::dbgs(), plan));
  Applier(state).run(plan);
}

#undef DEBUG_TYPE
