//===- Graph.h - A function's tensors and their uses ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_GRAPH_GRAPH_H
#define MLIR_RESHAPE_GRAPH_GRAPH_H

#include "Algebra/LoopSpace.h"
#include "Algebra/Memo.h"
#include "Analysis/Motion.h"
#include "Graph/Scope.h"
#include "Graph/Signatures.h"
#include "Models/Carried.h"
#include "Sizes/ShapeFacts.h"

namespace mlir::reshape {

/// The tensor ops of one function, or those around a small scope, in flat
/// arrays in program order. Each tensor is a root or a view of one; ops that
/// may change are nodes, and so is each tensor that a loop or branch passes on.
///
/// The IR of a large function does not fit the caches, so one walk fills the
/// arrays, and planning reads the IR again only for dynamic or fixed ops.
class Graph {
public:
  static constexpr unsigned kNone = ~0U;

  struct Entry {
    enum Role : uint8_t {
      Fixed,
      /// It comes before the regions of a loop, and has their arguments.
      Enter,
      View,
      /// It may be a node, which `findNodes` decides.
      Candidate,
      Node
    };
    Operation *op;
    /// The op's uses of tensors, and its roots, begin at these.
    unsigned firstUse;
    unsigned firstRoot;
    /// The number of the view or node, or the candidate's signature.
    unsigned index = kNone;
    Role role = Fixed;
  };

  struct Node {
    Operation *op;
    const LoopSpace *space;
    /// The ports of all nodes are numbered in one sequence.
    unsigned firstPort;
    /// Whether the types of all its ports are static.
    bool isStatic;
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
    bool isReshape;
    /// Whether it is a `tensor.reshape`.
    bool hasShapeOperand;
  };

  struct Use {
    OpOperand *operand;
    End consumer;
    unsigned root;
    unsigned view;
    unsigned next;
    unsigned operandNumber : 26;
    /// Whether a compute op lies at or below it.
    bool isCompute : 1;
    /// Whether it only asks for the size of a dim.
    bool isDim : 1;
    /// Whether it is written to a destination, which a reshape makes a copy.
    bool isWritten : 1;
    bool isInLoop : 1;
    /// Whether it must get no new reshape, so that a loop copies nothing.
    bool forbidsReshape : 1;
    /// Whether an empty tensor would do as well.
    bool readsNothing : 1;
  };

  Graph(const Scope::Part &part, const Scope &scope, bool allowGeneric);

  /// Finds the nodes. Until then there are only roots, views and uses.
  void findNodes();

  /// Whether `use` ties a compute op to another.
  bool isEdge(const Use &use) const {
    const Root &root = roots[use.root];
    return (use.isCompute || use.isWritten) && !use.readsNothing &&
           root.isComputed && !root.isRebuildable;
  }
  unsigned getDepth(const Use &use) const {
    return use.view == kNone ? 0 : views[use.view].depth;
  }
  MutableArrayRef<Use> getUses(const Entry &entry) {
    const Entry *next = &entry + 1;
    return {uses.begin() + entry.firstUse,
            next == entries.end() ? uses.end() : uses.begin() + next->firstUse};
  }

  /// Whether a new reshape for `use` would copy on each trip of a loop.
  bool wouldCopy(const Use &use, bool collapses);

  /// The results of an entry's op, or its block arguments for `Enter`.
  ArrayRef<Root> getRoots(const Entry &entry) const;

  /// Why `op` is no node, as the end of "... because".
  std::string whyFixed(Operation *op);

  const Scope &scope;
  const bool allowGeneric;
  ProgramOrder order;
  ShapeFacts facts;
  Motion motion;
  InPlaceFinder &inPlace = motion.inPlace;
  /// All ops on tensors, each after those inside it.
  SmallVector<Entry, 0> entries;
  SmallVector<Node, 0> nodes;
  SmallVector<Root, 0> roots;
  SmallVector<View, 0> views;
  SmallVector<Use, 0> uses;
  /// The packs and unpacks that move nothing, and may go.
  SmallVector<Operation *, 0> idlePacks;
  /// Whether a rewrite may leave work that this graph does not show: a pack may
  /// turn idle, and a collapse that a loop needs may become free to go.
  bool mayRevealMore = false;
  unsigned numPorts = 0;
  /// Whether an expand has two dynamic dims in one group.
  bool hasTwoDynamicExpand = false;

private:
  class Builder;

  /// Whether stock bufferization is only right with the collapse `op`.
  bool makesSliceDense(Operation *op);
  bool takesWholeRows(Operation *op);
  /// Why `op` must stay although it may have a rule. Empty if it need not.
  StringRef whyHeld(Operation *op);
  const LoopSpace *getSpace(Operation *op);
  unsigned getRoot(const Entry &entry, unsigned result) const;
  void connect(const Entry &entry, unsigned node);
  StringRef whyHeld(const Carried &carried);
  void addCarriedNodes();

  SmallVector<Carried, 0> allCarried;
  Signatures signatures;
  Memo<LoopSpace> spaces;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_GRAPH_GRAPH_H
