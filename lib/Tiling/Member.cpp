//===- Member.cpp - An op as a part of a tile -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/Member.h"

#include "Analysis/Splats.h"
#include "Fusion/Kernel.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "Tiling/Tileable.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace mlir::reshape;

/// The bits of a word stand for loops.
static constexpr size_t kMaxLoops = 64;

bool Member::hasWindow(const Port &port, int loop) const {
  if (!llvm::is_contained(port.dims, kOpaqueDim) || !isa<linalg::LinalgOp>(op))
    return false;
  AffineMap map = cast<linalg::LinalgOp>(op).getMatchingIndexingMap(
      &op->getOpOperand(*port.operand));
  return llvm::any_of(
      llvm::zip_equal(port.dims, map.getResults()), [&](auto dim) {
        auto [own, subscript] = dim;
        return own == kOpaqueDim && subscript.isFunctionOfDim(loop);
      });
}

const Port &Member::getResultPort(unsigned result) const {
  const Port *port = llvm::find_if(
      ports, [&](const Port &each) { return each.result == result; });
  assert(port != ports.end() && "each result of a member has a port");
  return *port;
}

OpOperand *Member::getDestination(unsigned result,
                                  InPlaceFinder &inPlace) const {
  if (std::optional<unsigned> init = getResultPort(result).operand)
    return &op->getOpOperand(*init);
  Value reused = inPlace.getDestination(op->getResult(result));
  for (OpOperand &operand : op->getOpOperands())
    if (operand.get() == reused)
      return &operand;
  return nullptr;
}

/// The extent of `loop` in the tensors that have it. A slice or a pad only has
/// one if it leaves the loop as it is.
static Extent getExtent(Operation *op, const Rule &rule, int loop,
                        SizeTracer &tracer) {
  bool isResized = rule.loops[loop].kind == LoopKind::Resized;
  if (isResized && (isa<tensor::ConcatOp>(op) ||
                    !llvm::all_of(rule.loops[loop].offsets, isZeroInteger)))
    return Extent::getInvalid();
  Extent extent = Extent::getInvalid();
  for (const Port &port : llvm::reverse(rule.ports)) {
    const int *dim = llvm::find(port.dims, loop);
    if (dim == port.dims.end()) {
      if (isResized)
        return Extent::getInvalid();
      continue;
    }
    Extent own =
        tracer.getShape(getPortValue(op, port))[dim - port.dims.begin()];
    if (isResized && extent.isValid() && own != extent)
      return Extent::getInvalid();
    if (!extent.isValid() || (!extent.isStatic() && own.isStatic()))
      extent = own;
  }
  return extent.getCoefficient() > 0 ? extent : Extent::getInvalid();
}

/// Whether the sizes of the results of `op` are known without them.
static bool hasTracedSizes(Operation *op, SizeTracer &tracer) {
  return llvm::all_of(op->getResults(), [&](OpResult result) {
    return cast<ShapedType>(result.getType()).hasStaticShape() ||
           tracer.isTraced(result);
  });
}

/// Whether the tiles along `loop` may run in any order.
static bool isParallel(Operation *op, const Rule &rule, unsigned loop) {
  LoopKind kind = rule.loops[loop].kind;
  if (kind == LoopKind::Reduction)
    return false;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    // A window can be cut too, if the tiles then read overlapping slices.
    return kind == LoopKind::Parallel ||
           (structured.getIteratorTypesArray()[loop] ==
                utils::IteratorType::parallel &&
            !errorToBool(checkSlices(structured)));
  if (isForeign(op)) {
    auto iterators = cast<TilingInterface>(op).getLoopIteratorTypes();
    return kind == LoopKind::Parallel &&
           iterators.size() == rule.loops.size() &&
           iterators[loop] == utils::IteratorType::parallel;
  }
  return kind != LoopKind::Frozen;
}

static StringRef whyNoMember(Operation *op) {
  if (op->getNumResults() == 0 ||
      !llvm::all_of(op->getResultTypes(), llvm::IsaPred<RankedTensorType>) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return "it is not an op on tensors";
  if (StringRef reason = whyNoStructuredRule(op); !reason.empty())
    return reason;
  for (Type type : op->getOperandTypes())
    if (StringRef reason = whyNotPlain(type); !reason.empty())
      return reason;
  if (isForeign(op) && !isa<TilingInterface>(op))
    return "it cannot be tiled";
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (structured ? hasSideEffects(*structured.getBlock())
                 : !isMemoryEffectFree(op))
    return "it has side effects";
  if (structured && structured.hasIndexSemantics() &&
      structured.getRegionBuilder())
    return "a tile of it cannot say where its indices start";
  return {};
}

llvm::Expected<Member> reshape::describeMember(Operation *op,
                                               SizeTracer &tracer) {
  if (StringRef reason = whyNoMember(op); !reason.empty())
    return llvm::createStringError(reason);
  std::optional<Rule> rule = getRule(op);
  if (!rule || rule->loops.size() > kMaxLoops ||
      llvm::count_if(rule->ports, [](const Port &port) {
        return port.result;
      }) != op->getNumResults())
    return llvm::createStringError("it has no rule");
  if (!hasTracedSizes(op, tracer))
    return llvm::createStringError("its sizes are only known once it has run");

  Member member{op, rule->ports, {}};
  for (int loop : llvm::seq<int>(rule->loops.size())) {
    bool isWrittenOnce = llvm::all_of(rule->ports, [&](const Port &port) {
      return !port.result || (llvm::count(port.dims, loop) == 1 &&
                              !member.hasWindow(port, loop));
    });
    member.extents.push_back(isWrittenOnce && isParallel(op, *rule, loop)
                                 ? getExtent(op, *rule, loop, tracer)
                                 : Extent::getInvalid());
  }
  return member;
}

/// A dim stays as it is if all others in its group are unit dims.
static DimList getKeptDimsOfReshape(Operation *op) {
  auto source = cast<ShapedType>(op->getOperand(0).getType()),
       result = cast<ShapedType>(op->getResult(0).getType());
  ShapedType fine = isExpand(op) ? result : source;
  DimList kept(result.getRank(), kWhole);
  for (auto [coarse, group] : llvm::enumerate(getReassociation(op))) {
    auto wide = llvm::filter_to_vector(
        group, [&](int64_t dim) { return fine.getDimSize(dim) != 1; });
    if (wide.size() == 1 && isExpand(op))
      kept[wide.front()] = coarse;
    else if (wide.size() == 1)
      kept[coarse] = wide.front();
  }
  return kept;
}

std::optional<DimList> reshape::getKeptDims(Operation *op, SizeTracer &tracer) {
  if (!isa<tensor::ExtractSliceOp, tensor::ExpandShapeOp,
           tensor::CollapseShapeOp, tensor::CastOp>(op) ||
      !whyNotPlain(op->getOperand(0).getType()).empty() ||
      !whyNotPlain(op->getResult(0).getType()).empty() ||
      !hasTracedSizes(op, tracer))
    return std::nullopt;
  if (isReshape(op))
    return getKeptDimsOfReshape(op);
  if (isa<tensor::CastOp>(op))
    return getIdentityDims(
        cast<ShapedType>(op->getResult(0).getType()).getRank());
  std::optional<Rule> rule = getRule(op);
  if (!rule)
    return std::nullopt;
  DimList kept = rule->ports.back().dims;
  for (int &dim : kept)
    if (rule->loops[dim].kind != LoopKind::Resized ||
        !getExtent(op, *rule, dim, tracer).isValid())
      dim = kWhole;
  return kept;
}

ViewedTensor
reshape::lookThroughViews(Value operand, DimList dims, SizeTracer &tracer,
                          function_ref<bool(Operation *)> mayRepeat) {
  ViewedTensor viewed{operand, std::move(dims), {}};
  while (Operation *view = viewed.root.getDefiningOp()) {
    std::optional<DimList> kept = getKeptDims(view, tracer);
    if (!kept || !mayRepeat(view) || viewed.views.size() == kMaxLocalChain)
      break;
    viewed.root = view->getOperand(0);
    viewed.views.push_back(view);
    DimList above(cast<ShapedType>(viewed.root.getType()).getRank(), kWhole);
    for (auto [source, loop] : llvm::zip_equal(*kept, viewed.dims))
      if (source != kWhole)
        above[source] = loop;
    viewed.dims = std::move(above);
  }
  return viewed;
}

bool reshape::canRemakeInTiles(Operation *op) {
  return op && isUniformSource(op) && takesDynamicDims(op) &&
         whyNotPlain(op->getResult(0).getType()).empty();
}

bool reshape::isForeign(Operation *op) {
  return !isTensorArithmetic(op) &&
         !isa<linalg::LinalgOp, linalg::SoftmaxOp, linalg::PackOp,
              linalg::UnPackOp, tensor::PadOp, tensor::ConcatOp,
              tensor::InsertSliceOp, tensor::BitcastOp>(op);
}
