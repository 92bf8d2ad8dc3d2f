//===- HandleRewriter.cpp - Keep handles valid ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/Handles/HandleRewriter.h"

#include "Models/Carried.h"
#include "Models/OpKinds.h"
#include "Support/UpstreamAssertions.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"

using namespace mlir;
using namespace mlir::reshape;

/// What the ops of one run of a script share.
struct reshape::ScriptState : transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScriptState)

  explicit ScriptState(transform::TransformState &state) : Extension(state) {}

  using Extension::replacePayloadOp;
  using Extension::replacePayloadValue;

  ScriptFlow flow;
  RemovedOps removed;
  /// Renamed ops on whose trip a loop in a calling sequence has yet to go.
  SmallVector<Operation *> awaited;
  /// The ops that each argument of an action has held.
  DenseSet<std::pair<Value, Operation *>> trips;
};

HandleRewriter::HandleRewriter(Operation *transformOp,
                               transform::TransformState &state)
    : IRRewriter(transformOp->getContext()), transformOp(transformOp),
      state(state), script(getOrAddExtension<ScriptState>(state)),
      surroundings(script.flow.getSurroundings(transformOp)) {
  setListener(&recorder);
  script.removed.beginStep();
  if (!script.removed.isLocated())
    locatePayload();
  if (surroundings.isInLoop()) {
    catchUp();
    return;
  }
  script.awaited.clear();
  script.trips.clear();
  script.removed.sweep(
      [&](Operation *op, Operation *successor) {
        updateHandles(op, successor);
      },
      [&](Operation *op) { eraseOp(op); },
      /*isInCopy=*/!surroundings.alternatives.empty());
}

/// The script may have replaced its root, but the operands of an op exist.
void HandleRewriter::locatePayload() {
  Value handle = transformOp->getOperand(0);
  if (!surroundings.alternatives.empty()) {
    transform::AlternativesOp outermost = surroundings.alternatives.back();
    handle =
        outermost->isAncestor(transformOp) ? outermost.getScope() : Value();
  }
  Operation *root = state.getTopLevel();
  if (!handle || !canLookInto(handle))
    return script.removed.locate(root, root);
  if (auto ops = state.getPayloadOps(handle); !ops.empty())
    script.removed.locate(*ops.begin(), root);
}

//===----------------------------------------------------------------------===//
// Handles
//===----------------------------------------------------------------------===//

SmallVector<Value> HandleRewriter::getHandles(Operation *op) const {
  SmallVector<Value> handles;
  (void)state.getHandlesForPayloadOp(op, handles, /*includeOutOfScope=*/true);
  return handles;
}

bool HandleRewriter::isLive(Value handle) {
  auto [entry, isNew] = liveness.try_emplace(handle);
  if (isNew)
    entry->second = surroundings.isLive(handle);
  return entry->second;
}

/// With assertions, MLIR does not let an op look into a caller's handle.
bool HandleRewriter::canLookInto(Value handle) const {
  return !mayAssertInMLIR() ||
         handle.getParentRegion()->isAncestor(transformOp->getParentRegion());
}

void HandleRewriter::ValueRecorder::notifyOperationReplaced(Operation *op,
                                                            ValueRange values) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values))
    replacements[result] = value;
}

HandleRewriter::Fate HandleRewriter::updateHandles(Value value,
                                                   Value successor) {
  SmallVector<Value> handles;
  if (failed(state.getHandlesForPayloadValue(value, handles,
                                             /*includeOutOfScope=*/true)))
    return Fate::Erase;
  // MLIR forgets a handle that loses its last value, and then crashes on it.
  SetVector<Value> emptied;
  for (Value handle : successor ? ArrayRef<Value>() : handles) {
    if (!isLive(handle))
      continue;
    // A consumed handle is still listed for its values, but has none.
    if (!canLookInto(handle) || surroundings.mayBeConsumed(handle))
      return Fate::Retire;
    if (llvm::all_of(state.getPayloadValues(handle),
                     [&](Value held) { return held == value; }))
      emptied.insert(handle);
  }
  (void)script.replacePayloadValue(value, successor);
  // Nothing else maps a handle from outside, and this takes any.
  for (Value handle : emptied)
    (void)state.mapBlockArgument(BlockArgument(handle.getImpl()), {});
  return llvm::any_of(
             handles,
             [&](Value handle) { return surroundings.findLoopOver(handle); })
             ? Fate::Retire
             : Fate::Erase;
}

Operation *HandleRewriter::checkHandleTypes(Operation *op,
                                            Operation *successor) {
  if (!successor || successor->getName() == op->getName())
    return successor;
  for (Value handle : getHandles(op)) {
    if (!isa<transform::OperationType>(handle.getType()) || !isLive(handle))
      continue;
    if (keepsTypesTrue && !isCompute(op))
      return nullptr;
    if (!warnedHandles.insert(handle).second)
      continue;
    InFlightDiagnostic warning = mlir::emitWarning(transformOp->getLoc());
    warning << "a handle of type " << handle.getType() << " now holds a '"
            << successor->getName() << "'; make it a !transform.any_op";
    warning.attachNote(handle.getLoc()) << "this is the handle";
    warning.attachNote(op->getLoc()) << "this op was replaced";
  }
  return successor;
}

HandleRewriter::Fate HandleRewriter::updateHandles(Operation *op,
                                                   Operation *successor) {
  successor = checkHandleTypes(op, successor);
  bool givesResults = successor &&
                      successor->getNumResults() == op->getNumResults() &&
                      script.removed.successorGivesResults(op);
  // MLIR expects no handle to an op's values when the op leaves its own.
  Fate fate = Fate::Erase;
  bool isRecorded = false;
  for (OpResult result : op->getResults()) {
    Value value =
        givesResults ? successor->getResult(result.getResultNumber()) : Value();
    if (auto recorded = recorder.replacements.find(result);
        recorded != recorder.replacements.end()) {
      isRecorded = true;
      value = recorded->second;
      recorder.replacements.erase(recorded);
    }
    fate = std::max(fate, updateHandles(result, value));
  }
  script.removed.setSuccessor(op, successor, givesResults && !isRecorded);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        fate = std::max(fate, updateHandles(argument, nullptr));
  SmallVector<Value> left;
  for (Value result : op->getResults())
    (void)state.getHandlesForPayloadValue(result, left,
                                          /*includeOutOfScope=*/true);
  if (!left.empty())
    return Fate::Retire;

  bool mustUpdate = false;
  for (Value handle : getHandles(op)) {
    transform::ForeachOp loop = surroundings.findLoopOver(handle);
    fate = std::max(fate, loop ? Fate::Retire : Fate::Detach);
    // MLIR scans a whole handle for each op, so a dead one is left as it is. A
    // loop's handle gets the successor, so that stock ops report its end.
    mustUpdate |= isLive(handle) || (loop && successor);
    if (loop && successor && !loop->isAncestor(transformOp))
      script.awaited.push_back(op);
  }
  if (mustUpdate)
    (void)script.replacePayloadOp(op, successor);
  return fate;
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

void HandleRewriter::catchUp() {
  for (Operation *parent = transformOp->getParentOp();
       isa<transform::TransformOpInterface>(parent);
       parent = parent->getParentOp()) {
    bool isSequence = isa<transform::NamedSequenceOp>(parent);
    if (isSequence ? surroundings.sites.size() > 1
                   : isa<transform::ForeachOp>(parent))
      for (Value argument : parent->getRegion(0).getArguments())
        if (!surroundings.mayBeConsumed(argument))
          catchUp(argument, isSequence && surroundings.isInWalk);
    if (isSequence || !parent->getParentOp())
      break;
  }
  // The handles of a caller can only be found from their ops.
  for (Operation *op : std::exchange(script.awaited, {})) {
    if (getHandles(op).empty())
      script.awaited.push_back(op);
    else if (isRetired(op))
      updateHandles(op, follow(op));
  }
}

void HandleRewriter::catchUp(Value handle, bool isAction) {
  SmallVector<Operation *> ops;
  if (isa<transform::TransformHandleTypeInterface>(handle.getType()))
    llvm::append_range(ops, state.getPayloadOps(handle));
  else if (isa<transform::TransformValueHandleTypeInterface>(
               handle.getType()) &&
           isLive(handle))
    for (Value value : state.getPayloadValues(handle))
      if (Operation *op = script.removed.findRetiredOwner(value))
        ops.push_back(op);
  for (Operation *op : ops) {
    // A stock op may have erased any other, and left it in the handle.
    Operation *successor = script.removed.has(op) ? follow(op) : op;
    // A walk may come to both an op and its successor, which is one trip too
    // many.
    if (isAction && successor &&
        !script.trips.insert({handle, successor}).second && successor != op)
      successor = nullptr;
    if (successor != op)
      updateHandles(op, successor);
  }
}

bool HandleRewriter::isYetToVisit(Operation *op, Value handle) {
  transform::ForeachOp loop = surroundings.findLoopOver(handle);
  if (!loop)
    return false;
  Value trip = loop.getBody().getArgument(
      llvm::find(loop.getTargets(), handle) - loop.getTargets().begin());
  auto isCurrent = [&](Operation *each) {
    return llvm::is_contained(getHandles(each), trip);
  };
  if (isCurrent(op) || !canLookInto(handle))
    return !isCurrent(op);
  auto [entry, isNew] = laterTrips.try_emplace(handle);
  if (isNew) {
    // If the current op is gone, all the others count as later.
    for (Operation *each : state.getPayloadOps(handle)) {
      if (isCurrent(each))
        entry->second.clear();
      else
        entry->second.insert(each);
    }
  }
  return entry->second.contains(op);
}

StringRef HandleRewriter::whyKeepsName(Operation *op) {
  for (Value handle : getHandles(op)) {
    if (isa<transform::OperationType>(handle.getType()) && isLive(handle))
      return "it must keep its name, which is the type of a handle that the "
             "script reads later";
    if (isYetToVisit(op, handle))
      return "it must keep its name until a transform.foreach has visited it";
  }
  return {};
}

//===----------------------------------------------------------------------===//
// Edits
//===----------------------------------------------------------------------===//

void HandleRewriter::startOpModification(Operation *op) {
  bool mayRetire = surroundings.isInLoop() ||
                   (surroundings.sites.size() > 1 && mayAssertInMLIR());
  if (mayRetire)
    snapshots.try_emplace(op, op);
  // A loop changes once for each value that it carries. It keeps its arguments,
  // and the users of that value are announced by themselves.
  if (isControlFlow(op))
    return;

  SmallVector<Value> handles;
  for (Region &region : op->getRegions())
    for (Value argument : region.getArguments())
      if (succeeded(state.getHandlesForPayloadValue(
              argument, handles, /*includeOutOfScope=*/true)))
        heldArguments.emplace_back(op, argument);
  // A new type outdates the users too, and each change may find new ones.
  if (mayRetire)
    for (Operation *user : op->getUsers())
      snapshots.try_emplace(user, user);
}

void HandleRewriter::finalizeOpModification(Operation *op) {
  for (; !heldArguments.empty() && heldArguments.back().first == op;
       heldArguments.pop_back()) {
    Value argument = heldArguments.back().second;
    // An empty region has gone to the op's successor, with its arguments.
    if (llvm::none_of(op->getRegions(), [&](Region &region) {
          return region.empty() ||
                 llvm::is_contained(region.getArguments(), argument);
        }))
      updateHandles(argument, nullptr);
  }
  IRRewriter::finalizeOpModification(op);
}

void HandleRewriter::remove(Operation *op, Operation *replacement) {
  auto *rewriteListener = dyn_cast_if_present<Listener>(getListener());
  Fate fate = Fate::Erase;
  op->walk([&](Operation *nested) {
    Operation *successor = nested == op ? replacement : nullptr;
    Fate own = std::max(updateHandles(nested, successor),
                        watched.contains(nested) ? Fate::Detach : Fate::Erase);
    if (successor && (own != Fate::Erase || surroundings.isInLoop()))
      watch(successor);
    fate = std::max(fate, own);
    if (rewriteListener)
      rewriteListener->notifyOperationErased(nested);
  });

  // A linalg.index is only valid in an op that has loops. So it only stays for
  // a walk that may be at an earlier op of its body.
  bool isInReach = surroundings.isInWalk &&
                   (!isa<linalg::IndexOp>(op) ||
                    std::any_of(op->getBlock()->begin(), op->getIterator(),
                                [&](Operation &earlier) {
                                  return !getHandles(&earlier).empty();
                                }));
  // A loop keeps what it has yielded in no handle.
  bool mayBeYielded =
      llvm::any_of(surroundings.loops, [](transform::ForeachOp loop) {
        return loop->getNumResults() > 0;
      });
  if (isInReach || mayBeYielded || fate == Fate::Retire) {
    if (!isRetired(op))
      script.removed.retire(op, replacement,
                            isInReach ? RemovedOps::Place::Block
                                      : RemovedOps::Place::Attic,
                            snapshots);
    return;
  }
  op->walk([&](Operation *nested) {
    snapshots.erase(nested);
    if (fate == Fate::Erase)
      script.removed.setSuccessor(nested, nullptr);
  });
  if (fate == Fate::Erase)
    return op->erase();
  script.removed.detach(op);
}

void HandleRewriter::replaceOp(Operation *op, Operation *replacement) {
  replaceAllOpUsesWith(op, replacement);
  remove(op, replacement);
}

void HandleRewriter::replaceOp(Operation *op, ValueRange values) {
  replaceAllOpUsesWith(op, values);
  SmallVector<Operation *> owners;
  for (Value value : values)
    if (value)
      owners.push_back(value.getDefiningOp());
  remove(op,
         !owners.empty() && llvm::all_equal(owners) ? owners.front() : nullptr);
}

void HandleRewriter::eraseBlock(Block *block) {
  for (Value argument : block->getArguments())
    updateHandles(argument, nullptr);
  IRRewriter::eraseBlock(block);
}

void HandleRewriter::eraseOp(Operation *op) { remove(op, nullptr); }

Operation *HandleRewriter::follow(Operation *op) const {
  return script.removed.follow(
      op, [&](Operation *successor) { return !getHandles(successor).empty(); });
}

SmallVector<Operation *>
HandleRewriter::follow(ArrayRef<Operation *> ops) const {
  SmallVector<Operation *> survivors;
  DenseSet<Operation *> seen(ops.size());
  for (Operation *op : ops)
    if (Operation *survivor = follow(op);
        survivor && seen.insert(survivor).second)
      survivors.push_back(survivor);
  return survivors;
}

SmallVector<Operation *> HandleRewriter::getOps(Value handle) const {
  if (!handle)
    return {};
  return follow(llvm::to_vector(state.getPayloadOps(handle)));
}
