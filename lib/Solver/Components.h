//===- Components.h - What the edges of a graph connect ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SOLVER_COMPONENTS_H
#define MLIR_RESHAPE_SOLVER_COMPONENTS_H

#include "Graph/Graph.h"
#include "llvm/ADT/IntEqClasses.h"

namespace mlir::reshape {

/// No plan in one component changes the price of another.
class Components {
public:
  explicit Components(const Graph &graph)
      : numRoots(graph.roots.size()), classes(numRoots + graph.nodes.size()),
        edges(graph.nodes.size()) {
    for (auto [index, use] : llvm::enumerate(graph.uses)) {
      for (Graph::End end : {graph.roots[use.root].producer, use.consumer}) {
        if (!end || !graph.isEdge(use))
          continue;
        classes.join(use.root, numRoots + end.node);
        edges[end.node].push_back(index);
      }
    }
    classes.compress();
  }

  unsigned size() const { return classes.getNumClasses(); }
  unsigned ofRoot(unsigned root) const { return classes[root]; }
  unsigned ofNode(unsigned node) const { return classes[numRoots + node]; }
  ArrayRef<unsigned> getEdges(unsigned node) const { return edges[node]; }

private:
  unsigned numRoots;
  llvm::IntEqClasses classes;
  std::vector<SmallVector<unsigned, 4>> edges;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SOLVER_COMPONENTS_H
