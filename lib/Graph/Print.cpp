//===- Print.cpp - Graphs and plans as text, for traces -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Print.h"

#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

static void printOp(raw_ostream &os, Operation *op) {
  os << op->getName();
  if (auto place = op->getLoc()->findInstanceOf<FileLineColLoc>())
    os << " at " << place.getLine() << ':' << place.getColumn();
}

template <typename Shapes>
static void printShapes(raw_ostream &os, const Shapes &shapes) {
  for (const Shape &shape : shapes) {
    os << " [";
    llvm::interleaveComma(shape, os, [&](Extent each) { os << each.str(); });
    os << ']';
  }
}

static void printPorts(raw_ostream &os, const LoopSpace &space) {
  printShapes(os, llvm::map_range(space.ports, [](const SizedPort &port) {
                return port.shape;
              }));
}

void reshape::printGraph(raw_ostream &os, const Graph &graph) {
  for (auto [index, node] : llvm::enumerate(graph.nodes)) {
    printOp(os << "node " << index << ": ", node.op);
    printPorts(os, *node.space);
    os << '\n';
  }
  auto printEnd = [&](Graph::End end, Operation *op) {
    if (end)
      os << "node " << end.node << " port " << end.port;
    else
      printOp(os, op);
  };
  for (const Graph::Use &use : graph.uses) {
    if (!graph.isEdge(use))
      continue;
    os << "edge: ";
    printEnd(graph.roots[use.root].producer,
             getOwner(graph.roots[use.root].value));
    os << " to ";
    printEnd(use.consumer, use.operand->getOwner());
    os << ", reshapes: " << graph.getDepth(use) << '\n';
  }
}

void reshape::printPlan(raw_ostream &os, const Plan &plan) {
  auto print = [&](StringRef verb, Operation *op, Change change = {}) {
    printOp(os << verb << ' ', op);
    if (change.plan) {
      printPorts(os << " from", *change.space);
      printShapes(os << " to", change.plan->shapes);
    }
    os << '\n';
  };
  auto printStep = llvm::makeVisitor(
      [&](const step::Regroup &s) { print("regroup", s.op, s.change); },
      [&](const step::Feed &s) {
        print("feed", s.source->getOwner(), s.change);
      },
      [&](const step::Retype &s) {
        print("retype", getOwner(s.value), s.change);
      },
      [&](const step::DropView &s) { print("drop", s.op); },
      [&](const step::KeepView &s) { print("keep", s.op); },
      [&](const step::DropDim &s) { print("answer", s.op); },
      [&](const step::Detach &s) { print("detach", s.source->getOwner()); });
  for (const Step &step : plan)
    std::visit(printStep, step);
}
