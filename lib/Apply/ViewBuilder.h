//===- ViewBuilder.h - Get a tensor in another shape ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_VIEWBUILDER_H
#define MLIR_RESHAPE_APPLY_VIEWBUILDER_H

#include "Apply/Edits.h"
#include "Apply/SizeBuilder.h"
#include "Apply/ViewSteps.h"
#include "Models/OpKinds.h"

namespace mlir::reshape {

/// Builds views from the root of a value's chain of reshapes and casts, so that
/// no reshape meets its inverse. Requests must come in program order.
class ViewBuilder {
public:
  /// The top of a chain, and the number of reshapes below it.
  struct Origin {
    Value root;
    unsigned depth;
  };

  ViewBuilder(RewriterBase &rewriter, ShapeFacts &facts, SizeBuilder &sizes,
              Edits &edits, ViewPlanner &planner)
      : rewriter(rewriter), facts(facts), sizes(sizes), edits(edits),
        planner(planner) {}

  /// May stop at a view, unless it was asked about the chain from the top down.
  Origin findOrigin(Value value);

  /// Notes that `root` has a new type, which outdates the views of it. `shape`
  /// must outlive the builder.
  void setNewShape(Value root, ArrayRef<Extent> shape, bool mayRebuild);
  /// Makes the chains that began at `root` begin at `replacement`.
  void setReplacement(Value root, Value replacement);

  /// Uses no old view of `root` again that could stand further out.
  void shareViews(Value root) { sharingRoots.insert(root); }

  /// Whether no old view of `root` will be used again.
  bool isOutdated(Value root);

  /// The elements of `value` as `request` asks for them. Only a memref's layout
  /// can make it null.
  Value get(Value value, const ViewRequest &request, Site site);

  /// The same for an operand of a planned op, in which `value` has `shape`. The
  /// op must take the result in its place.
  Value getOperand(Value value, ArrayRef<Extent> shape,
                   const ViewRequest &request, Site site);

  /// Creates `steps`, the last of which has `shape` if it is an expand.
  Value emit(Value source, ArrayRef<ViewStep> steps, ArrayRef<Extent> shape,
             Site site, bool reusesSiblings);

private:
  struct NewShape {
    ArrayRef<Extent> shape;
    bool mayRebuild;
  };

  Value findInChain(Value value, const ViewRequest &request, unsigned maxDepth,
                    Operation *at);
  Value findSibling(Value source, const ViewStep &step, Operation *anchor);
  /// The source of the expand that gave `source`, if `step` would undo that.
  Value findUnexpanded(Value source, const ViewStep &step);
  Value findBuilt(Value root, const ViewRequest &request, Site site);
  void remember(Value root, ArrayRef<Extent> shape, Value view);
  /// A static fill with one use need not be copied, with its region.
  bool canReshapeInPlace(Value value, const ViewRequest &request);
  Value reshapeInPlace(Value value, const ViewRequest &request);
  Value rebuild(Value root, const ViewRequest &request, Site site);
  Value emitFromRoot(Value root, ArrayRef<Extent> from,
                     ArrayRef<ViewStep> steps, ArrayRef<Extent> to, Site site);
  Value build(Value value, Value root, const ViewRequest &request, Site site);
  Value castAs(Value value, const ViewRequest &request, Site site);

  RewriterBase &rewriter;
  ShapeFacts &facts;
  SizeBuilder &sizes;
  Edits &edits;
  ViewPlanner &planner;
  llvm::SmallDenseMap<Value, Origin> origins;
  llvm::SmallDenseMap<Value, NewShape> newShapes;
  llvm::SmallDenseMap<Value, Value> replacements;
  llvm::SmallDenseSet<Value> sharingRoots;
  llvm::SmallDenseMap<std::tuple<Value, ArrayRef<Extent>, Block *>, Value, 8>
      built;
  llvm::BumpPtrAllocator allocator;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_VIEWBUILDER_H
