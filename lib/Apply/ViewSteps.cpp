//===- ViewSteps.cpp - Well-typed chains of reshapes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply/ViewSteps.h"

#include "Algebra/LoopSpace.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;

using TypeDims = SmallVector<int64_t, 6>;

TypeDims reshape::getTypeDims(ArrayRef<Extent> shape) {
  return llvm::map_to_vector<6>(shape, [](Extent extent) {
    return extent.isStatic() ? extent.getCoefficient() : ShapedType::kDynamic;
  });
}

TypeDims reshape::collapseTypeDims(ArrayRef<int64_t> dims,
                                   ArrayRef<ReassociationIndices> groups) {
  return llvm::map_to_vector<6>(groups, [&](ReassociationIndicesRef group) {
    SaturatedInteger product = SaturatedInteger::wrap(1);
    for (int64_t dim : group)
      product = product * SaturatedInteger::wrap(dims[dim]);
    return product.asInteger();
  });
}

static bool hasStrides(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && !memref.getLayout().isIdentity();
}

FailureOr<ShapedType>
reshape::getCollapsedType(ShapedType type, ArrayRef<Extent> shape,
                          ArrayRef<ReassociationIndices> groups) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return type.clone(collapseTypeDims(type.getShape(), groups));
  // MLIR's own function does not check enough, and aborts where it does.
  SmallVector<int64_t> strides;
  if (hasStrides(memref))
    strides = memref.getStridesAndOffset().first;
  for (ReassociationIndicesRef group : groups)
    if (!isContiguous(shape, strides, group.front(), group.back()))
      return failure();
  return ShapedType(
      memref::CollapseShapeOp::computeCollapsedType(memref, groups));
}

FailureOr<ShapedType>
reshape::getExpandedType(ShapedType type, ArrayRef<int64_t> dims,
                         ArrayRef<ReassociationIndices> groups) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return type.clone(dims);
  return FailureOr<ShapedType>(
      memref::ExpandShapeOp::computeExpandedType(memref, dims, groups));
}

namespace {
class StepPlanner {
public:
  explicit StepPlanner(ShapedType type) : type(type) {}

  void castTo(ArrayRef<int64_t> dims) {
    if (type.getShape() == dims)
      return;
    // Static sizes only clash in code that cannot run, which must still verify.
    if (failed(verifyCompatibleShape(type.getShape(), dims)))
      castTo(TypeDims(dims.size(), ShapedType::kDynamic));
    type = type.clone(dims);
    steps.push_back({ViewStep::Cast, type, {}});
  }

  LogicalResult collapse(ArrayRef<Extent> shape, const Reassociation &groups) {
    if (groups.empty())
      castTo(TypeDims(shape.size(), 1));
    else if (hasStrides(type))
      castTo(getTypeDims(shape));
    return add(ViewStep::Collapse, getCollapsedType(type, shape, groups),
               groups);
  }

  LogicalResult expand(const ViewRequest &request,
                       const Reassociation &groups) {
    TypeDims dims(request.dims), staticDims = getTypeDims(request.shape);
    if (groups.empty())
      dims.assign(dims.size(), 1);
    // Show static sizes where that saves a cast or a second dynamic dim.
    for (auto [group, source] : llvm::zip_equal(groups, type.getShape()))
      if (!ShapedType::isDynamic(source) || hasTwoDynamicDims(group, dims))
        for (int64_t dim : group)
          if (ShapedType::isDynamic(dims[dim]))
            dims[dim] = staticDims[dim];
    castTo(collapseTypeDims(dims, groups));
    return add(ViewStep::Expand, getExpandedType(type, dims, groups), groups);
  }

  LogicalResult finish(const ViewRequest &request) {
    if (!request.type || !isa<MemRefType>(type)) {
      castTo(request.dims);
      return success();
    }
    if (type == request.type)
      return success();
    if (!memref::CastOp::areCastCompatible(type, request.type))
      return failure();
    return add(ViewStep::Cast, cast<ShapedType>(request.type));
  }

  ViewSteps steps;

private:
  LogicalResult add(ViewStep::Kind kind, std::optional<ShapedType> result,
                    const Reassociation &groups = {}) {
    if (!result)
      return failure();
    type = *result;
    Builder builder(type.getContext());
    steps.push_back({kind, type,
                     kind == ViewStep::Cast
                         ? nullptr
                         : getReassociationIndicesAttribute(builder, groups)});
    if (kind == ViewStep::Expand)
      steps.back().outputShape = builder.getDenseI64ArrayAttr(type.getShape());
    return success();
  }

  ShapedType type;
};
} // namespace

unsigned reshape::countReshapes(ArrayRef<ViewStep> steps) {
  return llvm::count_if(
      steps, [](const ViewStep &step) { return step.kind != ViewStep::Cast; });
}

std::optional<ViewSteps> ViewPlanner::planCast(ShapedType type,
                                               const ViewRequest &request) {
  StepPlanner planner(type);
  if (failed(planner.finish(request)))
    return std::nullopt;
  return planner.steps;
}

std::optional<ViewSteps> ViewPlanner::plan(ShapedType type,
                                           ArrayRef<Extent> shape,
                                           const ViewRequest &request,
                                           EqualityOracle areEqual) {
  std::optional<ReshapePath> path;
  auto planAnew = [&]() -> std::optional<ViewSteps> {
    auto [collapse, expand] =
        path ? *path : findReshapePath(shape, request.shape, areEqual);
    StepPlanner planner(type);
    if ((collapse && failed(planner.collapse(shape, listDims(*collapse)))) ||
        (expand && failed(planner.expand(request, listDims(*expand)))) ||
        failed(planner.finish(request)))
      return std::nullopt;
    return planner.steps;
  };
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return planAnew();

  bool isStatic = !ShapedType::isDynamicShape(tensor.getShape()) &&
                  !ShapedType::isDynamicShape(request.dims);
  if (isStatic && tensor.getShape() == request.dims)
    return ViewSteps();
  MemoKey key;
  key.add(type.getAsOpaquePointer());
  key.addList(request.dims);
  // Between static tensors, the types decide.
  if (!isStatic) {
    path = findReshapePath(shape, request.shape, areEqual);
    key.addList(getTypeDims(request.shape));
    for (const std::optional<GroupSizes> *sizes :
         {&path->collapse, &path->expand}) {
      key.add(sizes->has_value());
      key.addList(llvm::to_vector_of<int64_t>(sizes->value_or(GroupSizes())));
    }
  }
  const ViewSteps *steps = known.get(key, planAnew);
  assert(steps && "only the layout of a memref can stand in the way");
  return *steps;
}
