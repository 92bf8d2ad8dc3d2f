//===- TargetedOps.cpp - The ops that take targets ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/OpKinds.h"
#include "TransformOps/TargetLoop.h"
#include "mlir-reshape/TransformOps/ReshapeTransformOps.h"

using namespace mlir;
using namespace mlir::reshape;
using transform::TransformResults;
using transform::TransformRewriter;
using transform::TransformState;

static std::optional<LoopGroups> readGroups(Attribute attribute) {
  auto array = dyn_cast<ArrayAttr>(attribute);
  if (!array)
    return std::nullopt;
  LoopGroups groups;
  for (Attribute element : array) {
    auto group = dyn_cast<ArrayAttr>(element);
    if (!group)
      return std::nullopt;
    SmallVector<int64_t> &loops = groups.emplace_back();
    for (Attribute loop : group) {
      auto number = dyn_cast<IntegerAttr>(loop);
      if (!number || !number.getType().isSignlessInteger(64))
        return std::nullopt;
      loops.push_back(number.getInt());
    }
  }
  return groups;
}

DiagnosedSilenceableFailure CollapseDimsOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state, getAllowGeneric());
  SmallVector<Attribute> attributes;
  if (getGroupsAttr())
    attributes.push_back(getGroupsAttr());
  if (getGroupsParam() && !loop.targets.empty()) {
    attributes = llvm::to_vector(state.getParams(getGroupsParam()));
    if (attributes.size() != 1 && attributes.size() != loop.targets.size())
      return emitSilenceableError()
             << "expected the groups param to hold one value, or one for each "
                "of the "
             << loop.targets.size() << " targets, but it holds "
             << attributes.size();
  }
  SmallVector<std::optional<LoopGroups>, 1> groups;
  for (Attribute attribute : attributes)
    if (!groups.emplace_back(readGroups(attribute)))
      return emitSilenceableError()
             << "expected groups to be an array of arrays of i64, but got "
             << attribute;
  if (groups.empty())
    groups.emplace_back();

  loop.run([&](Operation *target) {
    return collapseDims(loop.handles, target,
                        groups[groups.size() == 1 ? 0 : loop.position],
                        loop.options);
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure ExpandDimOp::apply(TransformRewriter &,
                                               TransformResults &results,
                                               TransformState &state) {
  TargetLoop loop(*this, state, getAllowGeneric());
  if (DiagnosedSilenceableFailure checked = loop.checkIntegers(getParams());
      !checked.succeeded())
    return checked;
  loop.run([&](Operation *target) {
    SmallVector<int64_t> numbers = {getDimAttr().getInt()};
    llvm::append_range(numbers, getSizes());
    auto param = getParams().begin();
    for (int64_t &number : numbers)
      if (ShapedType::isDynamic(number))
        number = loop.getInteger(*param++);
    return expandDim(loop.handles, target, numbers.front(),
                     ArrayRef(numbers).drop_front(), loop.options);
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure DropUnitDimsOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state, getAllowGeneric());
  loop.run([&](Operation *target) {
    return dropUnitDims(loop.handles, target, getDims(), getViaSlices(),
                        loop.options);
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure CollapsibleDimsOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  TargetLoop loop(*this, state);
  SmallVector<Attribute> params;
  for (Operation *listed : loop.targets) {
    LoopGroups groups;
    if (Operation *target = loop.handles.follow(listed))
      loop.report(
          getCollapsibleDims(target, {getAllowGeneric()}).moveInto(groups));
    params.push_back(loop.handles.getArrayAttr(
        llvm::map_to_vector(groups, [&](ArrayRef<int64_t> group) -> Attribute {
          return loop.handles.getI64ArrayAttr(group);
        })));
  }
  results.setParams(cast<OpResult>(getGroups()), params);
  return loop.finish();
}

template <typename OpTy>
static DiagnosedSilenceableFailure
applyPush(OpTy op, decltype(fuseByCollapsing) fuse, TransformResults &results,
          TransformState &state) {
  TargetLoop loop(op, state, op.getAllowGeneric());
  DenseSet<Operation *> into(llvm::from_range,
                             loop.handles.getOps(op.getInto()));
  auto mayChange = [&](Operation *neighbor) {
    return !op.getInto() || into.contains(neighbor);
  };
  loop.run([&](Operation *target) {
    llvm::Expected<Rewritten> result =
        fuse(loop.handles, target, mayChange, loop.options);
    // An op stays listed under a new name.
    if (result && op.getInto())
      into.insert_range(result->ops);
    return result;
  });
  return loop.finishWithOpsAndViews(results);
}

DiagnosedSilenceableFailure FuseByCollapsingOp::apply(TransformRewriter &,
                                                      TransformResults &results,
                                                      TransformState &state) {
  return applyPush(*this, fuseByCollapsing, results, state);
}

DiagnosedSilenceableFailure FuseByExpansionOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  return applyPush(*this, fuseByExpansion, results, state);
}

DiagnosedSilenceableFailure BubbleExpandOp::apply(TransformRewriter &,
                                                  TransformResults &results,
                                                  TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run([&](Operation *op) {
    return bubbleExpand(loop.handles, op, loop.options);
  });
  loop.setResult(results, 0, loop.all.views, isExpand);
  loop.setResult(results, 1, loop.all.views, isCollapse);
  return loop.finish();
}

DiagnosedSilenceableFailure ComposeOp::apply(TransformRewriter &,
                                             TransformResults &results,
                                             TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run(
      [&](Operation *op) { return compose(loop.handles, op, loop.options); });
  loop.setResult(results, 0, loop.all.views, isReshape);
  return loop.finish();
}

DiagnosedSilenceableFailure FoldCastOp::apply(TransformRewriter &,
                                              TransformResults &results,
                                              TransformState &state) {
  TargetLoop loop(*this, state);
  loop.run(
      [&](Operation *op) { return foldCast(loop.handles, op, loop.options); });
  loop.setResult(results, 0, loop.all.ops);
  loop.setResult(results, 1, loop.all.views, TargetLoop::isCast);
  return loop.finish();
}
