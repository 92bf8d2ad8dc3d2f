//===- BubbleExpand.cpp - Swap a collapse and an expand -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %c = collapse_shape %x : 2x12 into 24   =>   %e = expand %x into 2x3x4
//   %r = expand_shape %c into 6x4                %r = collapse %e into 6x4

#include "Apply/RewriteSession.h"
#include "Chains/Chains.h"
#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

static std::string describeSplit(ArrayRef<Extent> sizes) {
  return llvm::join(llvm::map_range(sizes,
                                    [](Extent size) {
                                      return size.isStatic() ? size.str() : "?";
                                    }),
                    "x");
}

/// The dims that both splits of one dim of the middle tensor collapse from.
static std::optional<Shape> refine(ArrayRef<Extent> before,
                                   ArrayRef<Extent> after) {
  if (before.size() == 1 || after.size() == 1)
    return Shape(before.size() == 1 ? after : before);
  return findCommonRefinement(before, after);
}

llvm::Expected<Rewritten> reshape::bubbleExpand(RewriterBase &rewriter,
                                                Operation *expand,
                                                RewriteOptions options) {
  SessionRef session(options);
  if (!isExpand(expand))
    return refuse("expected an expand_shape, but got '" +
                      expand->getName().getStringRef() + "'",
                  expand, "this is the target");
  Operation *collapse = expand->getOperand(0).getDefiningOp();
  if (!collapse || !isCollapse(collapse))
    return refuse("the source of the expand_shape is not a collapse_shape",
                  expand);
  if (!isa<TensorType>(expand->getResult(0).getType()))
    return refuse("cannot swap reshapes of memrefs; use compose", expand);
  ShapeFacts facts(session->order);
  for (Operation *op : {expand, collapse})
    if (llvm::Error error = checkIsView(op, facts))
      return error;
  Reassociation merged = getReassociation(collapse);
  if (merged.empty())
    return refuse("the middle tensor is 0-d, so it has no dims to pair up; use "
                  "compose",
                  expand);
  facts.learnAround(expand);

  Value source = collapse->getOperand(0), result = expand->getResult(0);
  Shape from = facts.getShape(source, expand),
        to = facts.getShape(result, expand);
  Shape fine;
  for (auto [dim, above, below] :
       llvm::enumerate(merged, getReassociation(expand))) {
    ArrayRef<Extent> before = ArrayRef(from).slice(above.front(), above.size());
    ArrayRef<Extent> after = ArrayRef(to).slice(below.front(), below.size());
    std::optional<Shape> pieces = refine(before, after);
    if (!pieces)
      return refuse("dim " + Twine(dim) +
                        " of the middle tensor is collapsed "
                        "from " +
                        describeSplit(before) + " and expanded to " +
                        describeSplit(after) +
                        ", which have no provable common refinement",
                    expand);
    fine.append(*pieces);
  }

  RewriteState state(rewriter, facts, session->cache);
  Site site{expand, expand->getLoc()};
  auto type = cast<ShapedType>(result.getType());
  ViewRequest request{to, type.getShape(), type};
  auto planFrom = [&](Value value, ArrayRef<Extent> shape) {
    std::optional<ViewSteps> steps = session->cache.viewPlanner.plan(
        cast<ShapedType>(value.getType()), shape, request,
        facts.getOracle(expand));
    assert(steps && "only a memref may have no way to a shape");
    return *steps;
  };
  // Where half of the pair would do nothing or cancel, take the shortest way.
  Value root = state.views.findOrigin(source).root;
  if (fine.size() == to.size() || fine.size() == from.size() ||
      facts.isRebuildable(root) ||
      countReshapes(planFrom(root, facts.getShape(root, expand))) < 2)
    return replaceReshape(state, expand,
                          state.views.get(result, request, site));

  Value expanded = state.views.get(source, {fine, getTypeDims(fine), {}}, site);
  return replaceReshape(state, expand,
                        state.views.emit(expanded, planFrom(expanded, fine), to,
                                         site, /*reusesSiblings=*/false));
}
