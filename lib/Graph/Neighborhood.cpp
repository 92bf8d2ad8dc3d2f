//===- Neighborhood.cpp - The ops around a small scope --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Neighborhood.h"

#include "Models/OpKinds.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::reshape;

/// More ops than this are quicker to find by a walk than to sort.
static constexpr size_t kMaxListedOps = 256;
/// A tensor from outside with more outer users than this is not followed to
/// them, or many small scopes that share it would take quadratic time.
static constexpr unsigned kMaxOuterUses = 32;

namespace {
class NeighborhoodFinder {
public:
  explicit NeighborhoodFinder(const Scope &scope) : scope(scope) {}

  void addBelow(Value value, size_t maxViews);
  /// Returns the top of the chain.
  Value addAbove(Value operand);

  SetVector<Operation *> views;
  SetVector<Operation *> edgeViews;
  llvm::MapVector<Operation *, SmallVector<OpOperand *, 2>> outerUses;

private:
  bool isCrowded(Value value);

  const Scope &scope;
  DenseSet<Value> visited;
  DenseMap<Value, bool> crowded;
};
} // namespace

bool NeighborhoodFinder::isCrowded(Value value) {
  auto [entry, isNew] = crowded.try_emplace(value);
  if (isNew)
    entry->second = llvm::hasNItemsOrMore(
        value.user_begin(), value.user_end(), kMaxOuterUses + 1,
        [&](Operation *user) { return !scope.contains(user); });
  return entry->second;
}

void NeighborhoodFinder::addBelow(Value value, size_t maxViews) {
  bool isBounded = maxViews != SIZE_MAX;
  for (SmallVector<Value> pending = {value}; !pending.empty();) {
    Value next = pending.pop_back_val();
    if ((isBounded && isCrowded(next)) || !visited.insert(next).second)
      continue;
    for (OpOperand &use : next.getUses()) {
      Operation *user = use.getOwner();
      if (scope.contains(user))
        continue;
      bool isLink = use.getOperandNumber() == 0 && isReshapeOrCast(user);
      bool isFollowed =
          isLink && (!isBounded || views.contains(user) ||
                     (maxViews && !isCrowded(user->getResult(0))));
      if (!isFollowed) {
        outerUses[user].push_back(&use);
        if (isLink)
          edgeViews.insert(user);
        continue;
      }
      maxViews -= views.insert(user) && isBounded;
      pending.push_back(user->getResult(0));
    }
  }
}

Value NeighborhoodFinder::addAbove(Value operand) {
  for (size_t length = 0;; ++length) {
    Operation *op = operand.getDefiningOp();
    if (!op || scope.contains(op) || views.contains(op))
      return operand;
    if (!isReshapeOrCast(op) || length == kMaxLocalChain ||
        isCrowded(operand)) {
      outerUses.try_emplace(op);
      if (isReshapeOrCast(op))
        edgeViews.insert(op);
      return operand;
    }
    views.insert(op);
    operand = op->getOperand(0);
  }
}

std::optional<Neighborhood>
reshape::findNeighborhood(ArrayRef<Operation *> listed, const Scope &scope,
                          ShapeFacts &facts) {
  auto isOrdered = [&](Operation *op) {
    return facts.getOrder().isOrdered(op->getBlock());
  };
  if (listed.size() > kMaxListedOps || !llvm::all_of(listed, isOrdered))
    return std::nullopt;

  NeighborhoodFinder finder(scope);
  for (Operation *op : listed)
    for (Value result : op->getResults())
      if (isa<TensorType>(result.getType()))
        finder.addBelow(result, SIZE_MAX);
  size_t numViewsBelow = finder.views.size();
  SmallVector<Value> inputs;
  for (Operation *op : listed)
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        if (isa<TensorType>(operand.getType()))
          inputs.push_back(finder.addAbove(operand));
    });
  for (Operation *view : finder.views.getArrayRef().drop_front(numViewsBelow))
    inputs.push_back(view->getResult(0));
  for (Value input : inputs)
    finder.addBelow(input, kMaxLocalChain);

  Neighborhood neighborhood;
  neighborhood.ops.assign(listed.begin(), listed.end());
  llvm::append_range(neighborhood.ops, finder.views);
  for (auto &[op, uses] : finder.outerUses) {
    if (finder.views.contains(op))
      continue;
    neighborhood.ops.push_back(op);
    neighborhood.outerUses[op] = std::move(uses);
  }
  if (!llvm::all_of(neighborhood.ops, isOrdered))
    return std::nullopt;
  for (Operation *view : finder.edgeViews)
    if (!finder.views.contains(view))
      facts.makeOpaque(view, "too much of what uses it is outside the scope");
  facts.getOrder().sort(neighborhood.ops);
  return neighborhood;
}
