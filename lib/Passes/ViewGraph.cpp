//===- ViewGraph.cpp - Draw the reshapes that stay ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Scope.h"
#include "Models/OpKinds.h"
#include "Passes/Passes.h"
#include "Solver/Explanation.h"
#include "mlir-reshape/Analysis/Explain.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace mlir::reshape {
#define GEN_PASS_DEF_RESHAPEVIEWGRAPHPASS
#include "mlir-reshape/Passes.h.inc"
} // namespace mlir::reshape

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// Writes one cluster for each function. Labels are HTML, for which LLVM has an
/// escape that leaves no character special.
class GraphPrinter {
public:
  GraphPrinter(raw_ostream &os, ArrayRef<Explanation> explanations) : os(os) {
    for (const Explanation &explanation : explanations)
      interior[explanation.reshape] = &explanation;
  }

  void print(ArrayRef<Scope::Part> parts) {
    os << "digraph reshapes {\n"
          "  graph [fontname=Helvetica];\n"
          "  node [shape=box, fontname=Helvetica, fontsize=11];\n"
          "  edge [fontname=Helvetica, fontsize=10];\n";
    for (auto [index, part] : llvm::enumerate(parts)) {
      Operation *function = part.function;
      os << "  subgraph cluster_" << index << " {\n    label=<";
      printText(getName(function));
      os << ">;\n";
      function->walk([&](Operation *op) { printNode(op); });
      function->walk([&](Operation *op) { printEdges(op); });
      os << "  }\n";
    }
    os << "}\n";
  }

private:
  static std::string getName(Operation *function) {
    auto name =
        function->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    return name ? "@" + name.str() : function->getName().getStringRef().str();
  }

  /// Graphviz rejects control characters and broken UTF-8.
  void printText(StringRef text) {
    std::string printable;
    llvm::raw_string_ostream stream(printable);
    stream.write_escaped(text);
    llvm::printHTMLEscaped(printable, os);
  }

  void printWrapped(StringRef text) {
    constexpr size_t kLineWidth = 40;
    size_t column = kLineWidth;
    for (StringRef word : llvm::split(text, ' ')) {
      bool breaks = column + word.size() > kLineWidth;
      os << (breaks ? "<br/>" : " ");
      column = (breaks ? 0 : column + 1) + word.size();
      printText(word);
    }
  }

  void printNode(Operation *op) {
    const Explanation *explanation = interior.lookup(op);
    if (!explanation && !isCompute(op))
      return;
    unsigned id = ids.size();
    ids[op] = id;
    os << "    n" << id << " [label=<<b>";
    printText(op->getName().getStringRef());
    os << "</b>";
    if (std::string location = getShortLocation(op); !location.empty())
      printWrapped(location);
    if (!explanation) {
      os << ">];\n";
      return;
    }
    bool stays = !explanation->cause.empty();
    printWrapped(stays ? "stays: " + explanation->cause : "goes");
    os << ">, style=\"rounded,filled\", fillcolor="
       << (stays ? "lightsalmon" : "honeydew") << "];\n";
  }

  void printEdges(Operation *op) {
    auto head = ids.find(op);
    if (head == ids.end())
      return;
    for (Value operand : op->getOperands()) {
      Operation *source = operand.getDefiningOp();
      SmallPtrSet<Operation *, 4> visited;
      while (source && !ids.contains(source) && isReshapeOrCast(source) &&
             visited.insert(source).second)
        source = source->getOperand(0).getDefiningOp();
      auto tail = ids.find(source);
      if (tail == ids.end())
        continue;
      os << "    n" << tail->second << " -> n" << head->second << " [label=< ";
      printText(llvm::to_string(operand.getType()));
      os << ">];\n";
    }
  }

  raw_ostream &os;
  DenseMap<Operation *, const Explanation *> interior;
  DenseMap<Operation *, unsigned> ids;
};

struct ViewGraphPass : reshape::impl::ReshapeViewGraphPassBase<ViewGraphPass> {
  using Base::Base;
  void getDependentDialects(DialectRegistry &registry) const override {
    addPassDependencies(registry);
  }
  void runOnOperation() override {
    Operation *root = getOperation();
    std::string text;
    llvm::raw_string_ostream os(text);
    GraphPrinter(os, explain(root, {}, {allowGeneric}))
        .print(Scope(root, {}).getParts());
    // In one piece, since the pass may run on several functions at once.
    llvm::errs() << text;
    markAllAnalysesPreserved();
  }
};
} // namespace
