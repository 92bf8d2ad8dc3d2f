//===- Explain.cpp - Foresee what propagate does --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The solver gives the causes, but the verdict comes from rewriting a copy:
// `propagate` may plan more than once.

#include "Transforms/Explain.h"

#include "Graph/Graph.h"
#include "Models/OpKinds.h"
#include "Transforms/Propagate.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;
using namespace mlir::reshape;

/// Rewritten ops keep their attributes, so this one leads back to the original.
static constexpr StringLiteral kOriginAttr = "reshape.origin";

using OperandSet = DenseSet<std::pair<Operation *, unsigned>>;

/// The operands in `graph` that a reshape still feeds after `propagate`.
static OperandSet findReshapedOperands(Operation *function, Graph &graph,
                                       ArrayRef<Operation *> listed) {
  IRMapping mapping;
  OwningOpRef<Operation *> copy(function->clone(mapping));
  IRRewriter rewriter(function->getContext());
  SmallVector<Operation *> scope, barriers;
  if (graph.scope.contains(function))
    scope.push_back(*copy);
  for (Operation *op : listed)
    if (Operation *copied = mapping.lookupOrNull(op))
      scope.push_back(copied);
  for (auto [index, entry] : llvm::enumerate(graph.entries)) {
    Operation *copied = mapping.lookup(entry.op);
    copied->setDiscardableAttr(
        kOriginAttr, rewriter.getIndexAttr(static_cast<int64_t>(index)));
    if (graph.scope.isBarrier(entry.op))
      barriers.push_back(copied);
  }
  auto whyKeepsName = [&](Operation *op) {
    auto origin = op->getAttrOfType<IntegerAttr>(kOriginAttr);
    return origin ? graph.scope.whyKeepsName(graph.entries[origin.getInt()].op)
                  : StringRef();
  };
  propagateIn(rewriter, Scope(scope, barriers, whyKeepsName),
              {graph.allowGeneric});

  OperandSet operands;
  Scope copiedScope(scope, barriers);
  Graph result({*copy, {}}, copiedScope, graph.allowGeneric);
  for (const Graph::Use &use : result.uses)
    if (auto origin =
            use.operand->getOwner()->getAttrOfType<IntegerAttr>(kOriginAttr);
        origin && result.getDepth(use)) {
      Operation *user = graph.entries[origin.getInt()].op;
      unsigned number = use.operand->getOperandNumber();
      operands.insert({user, number});
      // Where there was none, it has come from another operand.
      Operation *above = user->getOperand(number).getDefiningOp();
      if (result.roots[use.root].isComputed &&
          !(above && isReshapeOrCast(above)))
        for (unsigned other = 0; other < user->getNumOperands(); ++other)
          operands.insert({user, other});
    }
  return operands;
}

SmallVector<Explanation, 0>
reshape::explainReshapes(ArrayRef<Operation *> ops,
                         ArrayRef<Operation *> barriers, bool allowGeneric,
                         Scope::NameKeeper nameKeeper) {
  Scope scope(ops, barriers, std::move(nameKeeper));
  DenseMap<Operation *, Explanation> staying;
  DenseSet<Operation *> planned;
  for (const Scope::Part &part : scope.getParts()) {
    Graph graph(part, scope, allowGeneric);
    for (const Graph::Entry &entry : graph.entries)
      planned.insert(entry.op);
    OperandSet reshaped = findReshapedOperands(part.function, graph, ops);
    explainStaying(
        graph,
        [&](OpOperand &use) {
          return reshaped.contains({use.getOwner(), use.getOperandNumber()});
        },
        staying);
  }
  return llvm::map_to_vector<0>(findInteriorReshapes(ops), [&](Operation *op) {
    if (!planned.contains(op))
      return Explanation{op, "it is not inside a function", {}};
    auto known = staying.find(op);
    return known == staying.end() ? Explanation{op, {}, {}} : known->second;
  });
}
