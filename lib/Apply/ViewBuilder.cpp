//===- ViewBuilder.cpp - Get a tensor in another shape --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/ViewBuilder.h"

#include "Analysis/Splats.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// How far to look for a view that exists already.
static constexpr unsigned kMaxViewsToSearch = 8;

ViewBuilder::Origin ViewBuilder::findOrigin(Value value) {
  SmallVector<Value> chain;
  Origin origin{value, 0};
  while (chain.size() < kMaxLocalChain &&
         facts.isView(origin.root.getDefiningOp())) {
    if (auto known = origins.find(origin.root); known != origins.end()) {
      origin = known->second;
      break;
    }
    chain.push_back(origin.root);
    origin.root = origin.root.getDefiningOp()->getOperand(0);
  }
  for (Value link : llvm::reverse(chain)) {
    origin.depth += isReshape(link.getDefiningOp());
    // Short chains are quicker to walk again than to remember.
    if (chain.size() > kMaxViewsToSearch)
      origins[link] = origin;
  }
  if (Value replacement = replacements.lookup(origin.root))
    origin.root = replacement;
  return origin;
}

void ViewBuilder::setNewShape(Value root, ArrayRef<Extent> shape,
                              bool mayRebuild) {
  newShapes[root] = {shape, mayRebuild};
}

void ViewBuilder::setReplacement(Value root, Value replacement) {
  replacements[root] = replacement;
}

bool ViewBuilder::isOutdated(Value root) {
  return newShapes.contains(root) || facts.isRebuildable(root);
}

Value ViewBuilder::findInChain(Value value, const ViewRequest &request,
                               unsigned maxDepth, Operation *at) {
  unsigned depth = findOrigin(value).depth;
  for (unsigned step = 0; step < kMaxViewsToSearch; ++step) {
    if (depth <= maxDepth &&
        ArrayRef(facts.getShape(value, at)) == request.shape)
      return value;
    Operation *view = value.getDefiningOp();
    if (!facts.isView(view))
      break;
    depth -= isReshape(view);
    value = view->getOperand(0);
  }
  return nullptr;
}

Value ViewBuilder::findSibling(Value source, const ViewStep &step,
                               Operation *anchor) {
  if (!step.type.hasStaticShape())
    return nullptr;
  unsigned numSearched = 0;
  for (Operation *user : source.getUsers()) {
    if (++numSearched > kMaxViewsToSearch)
      break;
    if ((isExpand(user) || isCollapse(user)) &&
        user->getResult(0).getType() == step.type &&
        isShortlyBefore(user, anchor) && facts.isView(user))
      return user->getResult(0);
  }
  return nullptr;
}

Value ViewBuilder::findUnexpanded(Value source, const ViewStep &step) {
  Operation *expand = source.getDefiningOp();
  bool isUndone = step.kind == ViewStep::Collapse && expand &&
                  isExpand(expand) &&
                  getReassociationAttr(expand) == step.groups &&
                  expand->getOperand(0).getType() == step.type;
  return isUndone && !facts.isBarrier(expand) ? expand->getOperand(0) : nullptr;
}

template <typename CastOp, typename CollapseOp, typename ExpandOp>
static Value createStep(OpBuilder &builder, Location loc, Value source,
                        const ViewStep &step, ValueRange dynamicSizes) {
  if (step.kind == ViewStep::Cast)
    return CastOp::create(builder, loc, step.type, source);
  if (step.kind == ViewStep::Collapse)
    return CollapseOp::create(builder, loc, step.type, source, step.groups);
  return ExpandOp::create(builder, loc, step.type, source, step.groups,
                          dynamicSizes, step.outputShape);
}

static SmallVector<Value> getDynamicSizes(SizeBuilder &sizes,
                                          ArrayRef<Extent> shape,
                                          ArrayRef<int64_t> dims, Site site) {
  SmallVector<Value> values;
  for (auto [extent, dim] : llvm::zip_equal(shape, dims))
    if (ShapedType::isDynamic(dim))
      values.push_back(sizes.getValue(extent, site));
  return values;
}

Value ViewBuilder::emit(Value source, ArrayRef<ViewStep> steps,
                        ArrayRef<Extent> shape, Site site,
                        bool reusesSiblings) {
  rewriter.setInsertionPoint(site.anchor);
  for (const ViewStep &step : steps) {
    Value existing = findUnexpanded(source, step);
    if (!existing && reusesSiblings)
      existing = findSibling(source, step, site.anchor);
    if (existing) {
      source = existing;
      continue;
    }
    SmallVector<Value> dynamicSizes;
    if (step.kind == ViewStep::Expand)
      dynamicSizes = getDynamicSizes(sizes, shape, step.type.getShape(), site);
    source = isa<MemRefType>(step.type)
                 ? createStep<memref::CastOp, memref::CollapseShapeOp,
                              memref::ExpandShapeOp>(rewriter, site.loc, source,
                                                     step, dynamicSizes)
                 : createStep<tensor::CastOp, tensor::CollapseShapeOp,
                              tensor::ExpandShapeOp>(rewriter, site.loc, source,
                                                     step, dynamicSizes);
  }
  return source;
}

Value ViewBuilder::castAs(Value value, const ViewRequest &request, Site site) {
  auto type = cast<ShapedType>(value.getType());
  if (request.type ? type == request.type : type.getShape() == request.dims)
    return value;
  std::optional<ViewSteps> steps = ViewPlanner::planCast(type, request);
  return steps ? emit(value, *steps, request.shape, site, false) : nullptr;
}

Value ViewBuilder::rebuild(Value root, const ViewRequest &request, Site site) {
  Operation *source = root.getDefiningOp();
  site.loc = source->getLoc();
  SmallVector<Value> dynamicSizes =
      getDynamicSizes(sizes, request.shape, request.dims, site);
  rewriter.setInsertionPoint(site.anchor);
  Operation *copy = remakeUniform(
      rewriter, source,
      cast<RankedTensorType>(root.getType()).clone(request.dims), dynamicSizes);
  edits.setSuccessor(source, copy);
  return copy->getResult(0);
}

bool ViewBuilder::canReshapeInPlace(Value value, const ViewRequest &request) {
  if (!value.getDefiningOp<linalg::FillOp>() || !value.hasOneUse() ||
      newShapes.contains(value) || !facts.isRebuildable(value))
    return false;
  ArrayRef<int64_t> dims = cast<RankedTensorType>(value.getType()).getShape();
  return dims != request.dims && !ShapedType::isDynamicShape(dims) &&
         !ShapedType::isDynamicShape(request.dims);
}

Value ViewBuilder::reshapeInPlace(Value value, const ViewRequest &request) {
  auto fill = value.getDefiningOp<linalg::FillOp>();
  auto type = cast<RankedTensorType>(value.getType());
  Value oldInit = fill.getOutputs().front();
  rewriter.setInsertionPoint(fill);
  Value init = tensor::EmptyOp::create(rewriter, fill.getLoc(),
                                       type.clone(request.dims), ValueRange());
  rewriter.modifyOpInPlace(fill, [&] {
    fill.getOutputsMutable()[0].set(init);
    value.setType(init.getType());
  });
  edits.release(oldInit);
  return value;
}

Value ViewBuilder::emitFromRoot(Value root, ArrayRef<Extent> from,
                                ArrayRef<ViewStep> steps, ArrayRef<Extent> to,
                                Site site) {
  bool reusesSiblings = !newShapes.contains(root);
  if (countReshapes(steps) < 2)
    return emit(root, steps, to, site, reusesSiblings);

  // Other views may start with the same collapse.
  Shape middle =
      findReshapePath(from, to, facts.getOracle(site.anchor)).getMiddle(from);
  ArrayRef<ViewStep> rest = steps.drop_until(
      [](const ViewStep &step) { return step.kind == ViewStep::Collapse; });
  ShapedType middleType = rest.consume_front().type;
  Value collapsed =
      findBuilt(root, {middle, middleType.getShape(), middleType}, site);
  if (!collapsed) {
    collapsed =
        emit(root, steps.drop_back(rest.size()), middle, site, reusesSiblings);
    remember(root, middle, collapsed);
  }
  return emit(collapsed, rest, to, site, reusesSiblings);
}

Value ViewBuilder::build(Value value, Value root, const ViewRequest &request,
                         Site site) {
  auto change = newShapes.find(root);
  bool isChanged = change != newShapes.end();
  ShapeFacts::ViewPlace place = facts.placeView(
      root, isChanged ? std::optional(change->second.shape) : std::nullopt,
      request.shape, site.anchor);
  ViewRequest placed{place.to, request.dims, request.type};
  std::optional<ViewSteps> steps =
      planner.plan(cast<ShapedType>(root.getType()), place.from, placed,
                   facts.getOracle(place.anchor));
  if (!steps)
    return nullptr;
  unsigned length = countReshapes(*steps);
  bool isRebuilt = length && facts.isRebuildable(root) &&
                   (!ShapedType::isDynamicShape(request.dims) ||
                    takesDynamicDims(root.getDefiningOp())) &&
                   (!isChanged || change->second.mayRebuild);
  Site outer = site;
  if (length || !ShapedType::isDynamicShape(request.dims))
    outer.anchor = place.anchor;

  bool isRenamed = placed.shape != request.shape;
  if (Value known = isRenamed ? findBuilt(root, placed, site) : nullptr)
    return known;
  Value old = isChanged ? nullptr
                        : findInChain(value, request, isRebuilt ? 0 : length,
                                      site.anchor);
  bool reusesOld =
      old && (!sharingRoots.contains(root) ||
              encloses(old.getParentBlock(), outer.anchor->getBlock()));
  Value view = reusesOld ? castAs(old, request, site) : nullptr;
  if (!view)
    view = isRebuilt ? rebuild(root, placed, outer)
                     : emitFromRoot(root, place.from, *steps, place.to, outer);
  if (isRenamed)
    remember(root, place.to, view);
  return view;
}

void ViewBuilder::remember(Value root, ArrayRef<Extent> shape, Value view) {
  if (view && view != root)
    built[{root, shape.copy(allocator), view.getParentBlock()}] = view;
}

Value ViewBuilder::findBuilt(Value root, const ViewRequest &request,
                             Site site) {
  for (Block *block = site.anchor->getBlock(); block;
       block = getEnclosingBlock(block))
    if (Value known = built.lookup({root, request.shape, block}))
      if (Value cast = castAs(known, request, site))
        return cast;
  return nullptr;
}

Value ViewBuilder::get(Value value, const ViewRequest &request, Site site) {
  Value root = findOrigin(value).root;
  if (auto type = dyn_cast<RankedTensorType>(root.getType());
      type && type.getShape() == request.dims &&
      !ShapedType::isDynamicShape(request.dims))
    return root;

  if (Value known = findBuilt(root, request, site))
    return known;

  Value view = build(value, root, request, site);
  remember(root, request.shape, view);
  return view;
}

Value ViewBuilder::getOperand(Value value, ArrayRef<Extent> shape,
                              const ViewRequest &request, Site site) {
  if (canReshapeInPlace(value, request)) {
    Value known = findBuilt(value, request, site);
    return known ? known : reshapeInPlace(value, request);
  }
  if (Value view = get(value, request, site))
    return view;

  // The root of a memref may hide that the value itself is contiguous, and the
  // value may hide sizes that only its user shows.
  if (Value existing =
          findInChain(value, request, /*maxDepth=*/~0U, site.anchor))
    if (Value cast = castAs(existing, request, site))
      return cast;
  std::optional<ViewSteps> steps =
      planner.plan(cast<ShapedType>(value.getType()), shape, request,
                   facts.getOracle(site.anchor));
  if (!steps)
    llvm_unreachable("a plan merges only dims that are contiguous");
  return emit(value, *steps, request.shape, site, /*reusesSiblings=*/true);
}
