//===- Explain.cpp - Foresee what propagate does --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The solution gives the causes, and the verdict too if it is final and leaves
// all reshapes or none. Otherwise a copy of the function is rewritten.

#include "Apply/RewriteSession.h"
#include "Graph/Graph.h"
#include "Models/OpKinds.h"
#include "Solver/Explanation.h"
#include "Solver/Solver.h"
#include "mlir-reshape/Analysis/Queries.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;
using namespace mlir::reshape;

/// Rewritten ops keep their attributes, so this one leads back to the original.
static constexpr StringLiteral kOriginAttr = "reshape.origin";

using OperandPlace = std::pair<Operation *, unsigned>;
using OperandSet = DenseSet<OperandPlace>;

/// An interior reshape that ends up where there was none has come from nearby.
/// Adds the nearest operands that have one now.
static void blameNearest(Graph &graph, ArrayRef<OperandPlace> landings,
                         OperandSet &operands) {
  // The edges at each op. A loop also stands for its terminators.
  DenseMap<Operation *, SmallVector<const Graph::Use *>> edges;
  auto getEnds = [&](const Graph::Use &use) -> std::array<Operation *, 2> {
    Operation *user = use.operand->getOwner();
    return {getOwner(graph.roots[use.root].value),
            user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp()
                                                    : user};
  };
  OperandSet wanted(llvm::from_range, landings);
  SmallVector<const Graph::Use *> starts;
  for (const Graph::Use &use : graph.uses) {
    if (!use.isCompute || !graph.roots[use.root].isComputed)
      continue;
    for (Operation *end : getEnds(use))
      edges[end].push_back(&use);
    if (wanted.contains({use.operand->getOwner(), use.operandNumber}))
      starts.push_back(&use);
  }
  for (const Graph::Use *start : starts) {
    SmallVector<const Graph::Use *> found = {start};
    for (size_t i = 0; i < found.size(); ++i) {
      if (graph.getDepth(*found[i])) {
        operands.insert(
            {found[i]->operand->getOwner(), found[i]->operandNumber});
        break;
      }
      // Each op is searched once in all.
      for (Operation *end : getEnds(*found[i]))
        llvm::append_range(found, std::exchange(edges[end], {}));
    }
  }
}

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
  RewriteCache cache;
  RewriteSession session(cache);
  session.whyKeepsName = [&](Operation *op) {
    auto origin = op->getAttrOfType<IntegerAttr>(kOriginAttr);
    return origin ? graph.scope.whyKeepsName(graph.entries[origin.getInt()].op)
                  : StringRef();
  };
  propagate(rewriter, scope, barriers, {graph.allowGeneric, &session});

  OperandSet operands;
  SmallVector<OperandPlace> landings;
  Scope copiedScope(scope, barriers);
  Graph result({*copy, OpList(*copy)}, copiedScope, graph.allowGeneric);
  for (const Graph::Use &use : result.uses)
    if (auto origin =
            use.operand->getOwner()->getAttrOfType<IntegerAttr>(kOriginAttr);
        origin && result.getDepth(use) && result.roots[use.root].isComputed) {
      Operation *user = graph.entries[origin.getInt()].op;
      unsigned number = use.operand->getOperandNumber();
      operands.insert({user, number});
      if (use.isCompute)
        landings.push_back({user, number});
    }
  blameNearest(graph, landings, operands);
  return operands;
}

SmallVector<Explanation, 0> reshape::explain(ArrayRef<Operation *> ops,
                                             ArrayRef<Operation *> barriers,
                                             RewriteOptions options) {
  Scope scope = getScope(ops, barriers, options);
  DenseMap<Operation *, Explanation> staying;
  DenseSet<Operation *> planned;
  for (const Scope::Part &part : scope.getParts()) {
    Graph graph(part, scope, options.allowGeneric);
    for (const Graph::Entry &entry : graph.entries)
      planned.insert(entry.op);
    Solution solution = solve(graph, Goal::FewestReshapes);
    OperandSet reshaped;
    bool isAllOrNothing =
        solution.isFinal && (solution.plan.empty() || solution.price == 0);
    if (!isAllOrNothing)
      reshaped = findReshapedOperands(part.function, graph, ops);
    auto keepsReshape = [&](OpOperand &use) {
      if (isAllOrNothing)
        return solution.price != 0;
      return reshaped.contains({use.getOwner(), use.getOperandNumber()});
    };
    explainStaying(graph, solution, keepsReshape, staying);
  }
  return llvm::map_to_vector<0>(findInteriorReshapes(ops), [&](Operation *op) {
    if (const char *cause = "it is not inside a function";
        !planned.contains(op))
      return Explanation{op, cause, cause, {}};
    auto known = staying.find(op);
    return known == staying.end() ? Explanation{op, {}, {}, {}} : known->second;
  });
}

void reshape::emitSummary(ArrayRef<Explanation> explanations) {
  for (auto [position, count] : countKinds(
           llvm::map_to_vector(explanations, [](const Explanation &each) {
             return StringRef(each.kind);
           }))) {
    const Explanation *first = &explanations[position];
    InFlightDiagnostic remark = mlir::emitRemark(first->reshape->getLoc());
    bool goes = first->cause.empty();
    if (count == 1)
      remark << (goes ? "1 reshape goes: " : "1 reshape stays: ");
    else
      remark << count << (goes ? " reshapes go" : " reshapes stay")
             << ", such as this one: ";
    remark << (goes ? "propagate would remove it" : first->cause);
  }
}
