//===- Graph.h - A function's tensors and their uses ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ANALYSIS_GRAPH_H
#define MLIR_RESHAPE_ANALYSIS_GRAPH_H

#include "Analysis/Interior.h"
#include "Analysis/Memo.h"
#include "Analysis/Scope.h"
#include "Analysis/ShapeFacts.h"
#include "Interfaces/LoopSpace.h"

#include <vector>

namespace mlir::reshape {

/// The tensor ops of one function, in flat arrays in program order. Each
/// tensor is a root or a view of one; ops that may change are nodes.
class Graph {
public:
  static constexpr unsigned kNone = ~0U;

  struct Node {
    Operation *op;
    const LoopSpace *space;
    /// The first op that differs from this one only in its operands, if equal
    /// plans give the two equal properties.
    Operation *twin;
    /// The ports of all nodes are numbered in one sequence.
    unsigned firstPort;
  };

  /// The port of a node, or none for an op that stays as it is.
  struct End {
    unsigned node = kNone;
    unsigned port = 0;
    explicit operator bool() const { return node != kNone; }
  };

  struct Root {
    Value value;
    End producer;
    unsigned firstUse = kNone;
    unsigned firstView = kNone;
    /// Whether a compute op lies above its views.
    bool isComputed = false;
    bool isRebuildable = false;
  };

  struct View {
    Operation *op;
    unsigned parent;
    unsigned next;
    /// The number of reshapes from the root down to this view.
    unsigned depth;
  };

  struct Use {
    OpOperand *operand;
    End consumer;
    unsigned root;
    unsigned view;
    unsigned next;
    /// Whether a compute op lies at or below it.
    bool isCompute;
    /// Whether it only asks for the size of a dim.
    bool isDim;
  };

  Graph(Operation *function, const Scope &scope, bool allowGeneric);

  /// Finds the nodes. Until then there are only roots, views and uses.
  void findNodes();

  /// Whether `use` ties a compute op to another.
  bool isEdge(const Use &use) const {
    const Root &root = roots[use.root];
    return use.isCompute && root.isComputed && !root.isRebuildable;
  }
  unsigned getDepth(const Use &use) const {
    return use.view == kNone ? 0 : views[use.view].depth;
  }
  /// Why `op` is no node, as the end of "... because".
  std::string whyFixed(Operation *op);

  const Scope &scope;
  const bool allowGeneric;
  ShapeFacts facts;
  /// All ops on tensors, each after those inside it.
  std::vector<Operation *> ops;
  std::vector<Node> nodes;
  std::vector<Root> roots;
  std::vector<View> views;
  std::vector<Use> uses;
  unsigned numPorts = 0;
  /// Whether an expand has two dynamic dims in one group.
  bool hasTwoDynamicExpand = false;

private:
  struct Place {
    unsigned root;
    unsigned view;
  };

  void collectOps(Region &region);
  void learnFacts();
  Place getPlace(Value tensor);
  void addView(Operation *op);
  void addUsesAndRoots(Operation *op, bool isView);
  const LoopSpace *getSpace(Operation *op);
  Node makeNode(Operation *op);

  DenseMap<Value, Place> places;
  InteriorFinder interior;
  Memo<LoopSpace> spaces;
  Memo<Node> twins;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ANALYSIS_GRAPH_H
