//===- Packing.cpp - Copy an operand into panels --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Packing.h"

#include "Algebra/Maps.h"
#include "Analysis/InPlace.h"
#include "CPU/LoopNest.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::reshape;

/// The dims of the packed form of `input`. Its reductions are innermost.
static AffineMap getPanelMap(AffineMap input, const KernelPlan &plan,
                             ArrayRef<bool> isReduction) {
  AffineExpr lane = getAffineDimExpr(plan.laneLoop, input.getContext());
  SmallVector<AffineExpr> subscripts = {lane.floorDiv(plan.lanes)};
  for (bool reduces : {false, true})
    for (unsigned loop : llvm::seq(input.getNumDims()))
      if (loop != plan.laneLoop && isReduction[loop] == reduces &&
          usesLoop(input, loop))
        subscripts.push_back(getAffineDimExpr(loop, input.getContext()));
  subscripts.push_back(lane % plan.lanes);
  return AffineMap::get(input.getNumDims(), 0, subscripts, input.getContext());
}

/// The most that a level leaves of `loop`, if that is static.
static int64_t getBlockSize(const Computation &work, const KernelPlan &plan,
                            unsigned loop) {
  int64_t size = work.extents[loop];
  for (const KernelPlan::Level &level : plan.outer)
    if (level.loop == loop)
      size =
          ShapedType::isDynamic(size) ? level.step : std::min(size, level.step);
  return size;
}

/// The last loops of `input` that are one run both there and in a panel, as the
/// channels and the 3x3 window of PyTorch's filters are. All but the first are
/// whole.
static SmallVector<unsigned> findRun(const Computation &pack,
                                     AffineMap panelMap, const Spans &spans) {
  const Stream &input = pack.inputs.front();
  if (!input.map.isProjectedPermutation() ||
      InPlaceFinder().mayHaveGaps(input.tensor))
    return {};
  SmallVector<unsigned> run;
  for (auto [subscript, inPanel, size] :
       llvm::zip(llvm::reverse(input.map.getResults()),
                 llvm::reverse(panelMap.getResults().drop_front().drop_back()),
                 llvm::reverse(
                     cast<ShapedType>(input.tensor.getType()).getShape()))) {
    unsigned loop = cast<AffineDimExpr>(subscript).getPosition();
    if (subscript != inPanel || ShapedType::isDynamic(size) ||
        ShapedType::isDynamic(pack.extents[loop]))
      break;
    run.insert(run.begin(), loop);
    if (getConstantIntValue(spans[loop].size) != size)
      break;
  }
  return run;
}

/// Makes one loop of `run`, so that `pack` transposes whole vectors. Returns
/// the subscript that the loops of `run` have in that one.
static AffineExpr mergeRun(OpBuilder &builder, Computation &pack, Spans &spans,
                           ArrayRef<unsigned> run) {
  Stream &input = pack.inputs.front();
  int64_t first = input.map.getNumResults() - run.size();
  SmallVector<ReassociationIndices> groups;
  for (int64_t dim : llvm::seq(first))
    groups.push_back({dim});
  groups.emplace_back(
      llvm::to_vector(llvm::seq<int64_t>(first, first + run.size())));
  input.tensor =
      tensor::CollapseShapeOp::create(builder, pack.loc, input.tensor, groups);
  input.map = input.map.getMajorSubMap(first + 1);

  AffineExpr subscript = builder.getAffineDimExpr(run.front());
  int64_t length = 1;
  for (unsigned loop : run.drop_front()) {
    subscript = subscript * pack.extents[loop] + builder.getAffineDimExpr(loop);
    length *= std::exchange(pack.extents[loop], 1);
    spans[loop].size = builder.getIndexAttr(1);
  }
  pack.extents[run.front()] *= length;
  for (OpFoldResult *bound :
       {&spans[run.front()].start, &spans[run.front()].size})
    *bound = affine::makeComposedFoldedAffineApply(
        builder, pack.loc, builder.getAffineDimExpr(0) * length, *bound);
  return subscript;
}

Stream reshape::packBlock(OpBuilder &builder, const Computation &work,
                          const KernelPlan &plan, const Spans &spans,
                          const CPUTarget &target, linalg::LinalgOp producer) {
  const Stream &input = work.inputs[*plan.packed];
  Computation pack{work.loc, nullptr, {input}};
  if (producer) {
    pack = getComputation(producer, /*isFast=*/false);
    AffineMap loops =
        inversePermutation(pack.results.front().map).compose(input.map);
    for (Stream &source : pack.inputs)
      source = {source.tensor, source.map.compose(loops)};
  }
  pack.starts = {Value()};
  pack.isReduction.assign(spans.size(), false);
  pack.extents.assign(spans.size(), 1);
  Spans own(spans.size(), {builder.getIndexAttr(0), builder.getIndexAttr(1)});
  for (unsigned loop : llvm::seq(spans.size())) {
    if (!usesLoop(input.map, loop))
      continue;
    pack.extents[loop] = getBlockSize(work, plan, loop);
    own[loop] = spans[loop];
  }

  // The kernel finds its elements by its own loops.
  Stream panels(nullptr, getPanelMap(input.map, plan, work.isReduction));
  panels.panelLoop = plan.laneLoop;
  for (auto [origin, span] : llvm::zip_equal(panels.origin, own))
    origin = span.start;
  AffineMap map = panels.map;
  SmallVector<unsigned> run;
  if (!producer)
    run = findRun(pack, map, own);
  if (run.size() > 1 && pack.extents[run.back()] % plan.lanes != 0) {
    AffineExpr merged = mergeRun(builder, pack, own, run);
    map = getPanelMap(pack.inputs.front().map, plan, work.isReduction);
    panels.map = map.replace(builder.getAffineDimExpr(run.front()), merged,
                             map.getNumDims(), 0);
  }
  SmallVector<OpFoldResult> sizes = {builder.getIndexAttr(
      llvm::divideCeilSigned(pack.extents[plan.laneLoop], plan.lanes))};
  for (AffineExpr subscript : map.getResults().drop_front().drop_back()) {
    unsigned loop = cast<AffineDimExpr>(subscript).getPosition();
    sizes.push_back(ShapedType::isDynamic(pack.extents[loop])
                        ? own[loop].size
                        : builder.getIndexAttr(pack.extents[loop]));
  }
  sizes.push_back(builder.getIndexAttr(plan.lanes));
  Stream written(tensor::EmptyOp::create(builder, work.loc, sizes,
                                         getElementTypeOrSelf(input.tensor)),
                 map);
  written.panelLoop = plan.laneLoop;
  for (auto [origin, span] : llvm::zip_equal(written.origin, own))
    origin = span.start;
  pack.results = {written};
  panels.tensor =
      buildLoopNest(
          builder, pack,
          planPacking(pack.getShape(), target, plan.laneLoop, plan.lanes), own)
          .front();
  return panels;
}

namespace {
/// A constant, maybe through reshapes and then one slice.
struct ConstantView {
  ArrayRef<char> bytes;
  /// Above the slice.
  RankedTensorType type;
  tensor::ExtractSliceOp slice;
};
} // namespace

static std::optional<ConstantView> findConstant(const Stream &input) {
  if (!isa<TensorType>(input.tensor.getType()) ||
      !input.map.isProjectedPermutation())
    return std::nullopt;
  ConstantView view;
  view.slice = input.tensor.getDefiningOp<tensor::ExtractSliceOp>();
  if (view.slice &&
      (!view.slice.hasUnitStride() || view.slice.getDroppedDims().any()))
    return std::nullopt;
  Value whole = view.slice ? view.slice.getSource() : input.tensor;
  view.type = cast<RankedTensorType>(whole.getType());
  // A constant with other users would stay, beside its packed copy.
  Operation *op = whole.getDefiningOp();
  while (op && op->hasOneUse() && (isExpand(op) || isCollapse(op)))
    op = op->getOperand(0).getDefiningOp();
  auto constant = dyn_cast_if_present<arith::ConstantOp>(op);
  if (!constant || !op->hasOneUse() || !view.type.hasStaticShape() ||
      !view.type.getElementType().isIntOrFloat())
    return std::nullopt;
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant.getValue()))
    view.bytes = dense.getRawData();
  else if (auto resource =
               dyn_cast<DenseResourceElementsAttr>(constant.getValue()))
    view.bytes = resource.getData();
  if (8 * view.bytes.size() !=
      size_t(view.type.getNumElements()) * view.type.getElementTypeBitWidth())
    return std::nullopt;
  return view;
}

bool reshape::isPackableConstant(const Stream &input) {
  return findConstant(input).has_value();
}

static bool isMultipleOf(OpFoldResult offset, int64_t factor) {
  if (std::optional<int64_t> known = getConstantIntValue(offset))
    return *known % factor == 0;
  auto apply = cast<Value>(offset).getDefiningOp<affine::AffineApplyOp>();
  return apply && apply.getMap().getResult(0).isMultipleOf(factor);
}

std::optional<Stream> reshape::packConstant(OpBuilder &builder,
                                            const Stream &input,
                                            const KernelPlan &plan,
                                            ArrayRef<bool> isReduction) {
  std::optional<ConstantView> view = findConstant(input);
  if (!view)
    return std::nullopt;
  Location loc = input.tensor.getLoc();
  Stream panels(nullptr, getPanelMap(input.map, plan, isReduction));
  panels.panelLoop = plan.laneLoop;
  // For each loop, in the whole constant.
  SmallVector<int64_t> extents(isReduction.size()), strides(isReduction.size());
  for (auto [dim, size, stride] : llvm::enumerate(
           view->type.getShape(), computeStrides(view->type.getShape()))) {
    unsigned loop = input.map.getDimPosition(dim);
    extents[loop] = size;
    strides[loop] = stride;
    if (!view->slice)
      continue;
    OpFoldResult offset = view->slice.getMixedOffsets()[dim];
    if (loop == plan.laneLoop && !isMultipleOf(offset, plan.lanes))
      return std::nullopt;
    panels.origin[loop] = affine::makeComposedFoldedAffineApply(
        builder, loc, -builder.getAffineDimExpr(0), offset);
  }

  int64_t columns = extents[plan.laneLoop], across = strides[plan.laneLoop];
  SmallVector<int64_t> shape = {llvm::divideCeilSigned(columns, plan.lanes)},
                       steps = {across * plan.lanes};
  for (AffineExpr subscript :
       panels.map.getResults().drop_front().drop_back()) {
    shape.push_back(extents[cast<AffineDimExpr>(subscript).getPosition()]);
    steps.push_back(strides[cast<AffineDimExpr>(subscript).getPosition()]);
  }
  int64_t size = view->type.getElementTypeBitWidth() / 8;
  std::vector<char> bytes(computeProduct(shape) * plan.lanes * size);
  SmallVector<int64_t> rowStrides = computeStrides(shape);
  for (int64_t row : llvm::seq(computeProduct(shape))) {
    SmallVector<int64_t> index = delinearize(row, rowStrides);
    int64_t start = linearize(index, steps);
    for (int64_t lane :
         llvm::seq(std::min(plan.lanes, columns - index.front() * plan.lanes)))
      std::copy_n(&view->bytes[(start + lane * across) * size], size,
                  &bytes[(row * plan.lanes + lane) * size]);
  }
  shape.push_back(plan.lanes);
  panels.tensor = arith::ConstantOp::create(
      builder, loc,
      DenseElementsAttr::getFromRawBuffer(view->type.clone(shape), bytes));
  return panels;
}
