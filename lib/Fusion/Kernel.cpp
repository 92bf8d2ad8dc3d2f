//===- Kernel.cpp - An op as loops, maps and a body -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/Kernel.h"

#include "Analysis/Motion.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::hasReduction(Operation *op) {
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    return llvm::any_of(generic.getIteratorTypes(), [](Attribute type) {
      return cast<linalg::IteratorTypeAttr>(type).getValue() ==
             utils::IteratorType::reduction;
    });
  // A contract would work out its loops from its maps.
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  return linalgOp &&
         (isa<linalg::ContractOp>(op) || linalgOp.getNumReductionLoops());
}

LogicalResult reshape::addExtents(MutableArrayRef<int64_t> extents,
                                  Access access) {
  auto type = access.value ? dyn_cast<RankedTensorType>(access.value.getType())
                           : nullptr;
  if (!type)
    return success();
  for (auto [subscript, size] :
       llvm::zip_equal(access.map.getResults(), type.getShape())) {
    auto loop = dyn_cast<AffineDimExpr>(subscript);
    if (ShapedType::isDynamic(size))
      continue;
    if (auto constant = dyn_cast<AffineConstantExpr>(subscript);
        constant && constant.getValue() >= size)
      return failure();
    if (!loop)
      continue;
    int64_t &extent = extents[loop.getPosition()];
    if (!ShapedType::isDynamic(extent) && extent != size)
      return failure();
    extent = size;
  }
  return success();
}

bool reshape::hasPlainSubscripts(AffineMap map) {
  llvm::SmallBitVector isSeen(map.getNumDims());
  for (AffineExpr subscript : map.getResults()) {
    if (isa<AffineConstantExpr>(subscript))
      continue;
    auto loop = dyn_cast<AffineDimExpr>(subscript);
    if (!loop || isSeen[loop.getPosition()])
      return false;
    isSeen.set(loop.getPosition());
  }
  return true;
}

bool reshape::givesExtent(ArrayRef<Access> accesses, unsigned loop) {
  return llvm::any_of(accesses, [&](const Access &access) {
    return llvm::any_of(access.map.getResults(), [&](AffineExpr subscript) {
      return isLoop(subscript, loop);
    });
  });
}

static bool isPlainOperand(Type type) {
  return isa<RankedTensorType>(type) ? whyNotPlain(type).empty()
                                     : !isa<ShapedType>(type);
}

std::optional<Kernel> Kernel::get(Operation *op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if ((!linalgOp && !isTensorArithmetic(op)) || op->getNumResults() == 0 ||
      !llvm::all_of(op->getOperandTypes(), isPlainOperand) ||
      !whyNoStructuredRule(op).empty() || hasDormantAttr(op))
    return std::nullopt;

  Kernel kernel{op, nullptr, {}, op->getNumOperands(), {}, {}};
  if (linalgOp) {
    kernel.body = linalgOp.getBlock();
    kernel.numInputs -= op->getNumResults();
    llvm::append_range(kernel.iterators, linalgOp.getIteratorTypesArray());
    for (auto [operand, map] :
         llvm::zip_equal(op->getOperands(), linalgOp.getIndexingMaps()))
      kernel.accesses.push_back({operand, cast<AffineMapAttr>(map).getValue()});
  } else {
    unsigned rank = cast<ShapedType>(op->getResult(0).getType()).getRank();
    AffineMap all = AffineMap::getMultiDimIdentityMap(rank, op->getContext());
    kernel.iterators.assign(rank, utils::IteratorType::parallel);
    for (Value operand : op->getOperands())
      kernel.accesses.push_back(
          {operand, isa<TensorType>(operand.getType())
                        ? all
                        : AffineMap::get(rank, 0, op->getContext())});
    kernel.accesses.append(op->getNumResults(), {nullptr, all});
  }
  kernel.extents.assign(kernel.getNumLoops(), ShapedType::kDynamic);
  for (Access access : kernel.accesses)
    if (access.map.getNumSymbols() ||
        failed(addExtents(kernel.extents, access)))
      return std::nullopt;
  return kernel;
}

SmallVector<AffineMap> Kernel::getMaps() const {
  return llvm::map_to_vector(accesses,
                             [](Access access) { return access.map; });
}

bool Kernel::isParallel() const {
  return !llvm::is_contained(iterators, utils::IteratorType::reduction);
}

bool Kernel::reads(unsigned number) const {
  if (!body)
    return number < numInputs;
  return number < body->getNumArguments() &&
         !body->getArgument(number).use_empty();
}

bool Kernel::overwrites(unsigned number) const {
  return !reads(numInputs + number) && invertOutput(number);
}

AffineMap Kernel::invertOutput(unsigned number) const {
  AffineMap map = getOutputs()[number].map;
  if (map.isIdentity())
    return map;
  if (!hasPlainSubscripts(map))
    return {};
  auto type = cast<ShapedType>(op->getResult(number).getType());
  for (auto [subscript, size] :
       llvm::zip_equal(map.getResults(), type.getShape()))
    if (isa<AffineConstantExpr>(subscript) && size != 1)
      return {};
  for (auto [loop, extent] : llvm::enumerate(extents))
    if (extent != 1 && !usesLoop(map, loop))
      return {};
  return inverseAndBroadcastProjectedPermutation(map);
}

bool reshape::hasSideEffects(Block &body) {
  return llvm::any_of(body.without_terminator(), [](Operation &op) {
    if (isMemoryEffectFree(&op) && !op.getNumRegions())
      return false;
    auto effects = getEffectsRecursively(&op);
    return !effects || mayNotReturn(&op) ||
           llvm::any_of(*effects, [](const auto &each) {
             return !isa<MemoryEffects::Read>(each.getEffect());
           });
  });
}

bool Kernel::isSpeculatable() const {
  if (!body)
    return cannotTrap(op);
  return llvm::all_of(llvm::make_pointer_range(body->without_terminator()),
                      cannotTrap);
}

bool Mover::mayBe(Operation *op) {
  return op && op->getNumResults() == 1 && op->getNumRegions() == 1 &&
         !isa<linalg::FillOp>(op) && op->getRegion(0).hasOneBlock() &&
         llvm::hasSingleElement(op->getRegion(0).front()) &&
         isa<linalg::LinalgOp>(op);
}

std::optional<Mover> Mover::get(Operation *op) {
  if (!mayBe(op))
    return std::nullopt;
  Block &body = op->getRegion(0).front();
  auto yielded = dyn_cast<BlockArgument>(body.back().getOperand(0));
  if (!yielded || yielded.getOwner() != &body)
    return std::nullopt;
  std::optional<Kernel> kernel = Kernel::get(op);
  if (!kernel || yielded.getArgNumber() >= kernel->numInputs)
    return std::nullopt;
  Access source = kernel->accesses[yielded.getArgNumber()];
  AffineMap loops = kernel->invertOutput(0);
  if (!loops || !hasPlainSubscripts(source.map))
    return std::nullopt;
  return Mover{op, {source.value, composeMaps(source.map, loops)}};
}

bool Mover::isTranspose() const {
  auto from = dyn_cast<RankedTensorType>(source.value.getType());
  if (!from)
    return false;
  for (auto [subscript, size] :
       llvm::zip_equal(source.map.getResults(), from.getShape()))
    if (isa<AffineConstantExpr>(subscript) && size != 1)
      return false;
  for (auto [dim, size] :
       llvm::enumerate(cast<ShapedType>(op->getResult(0).getType()).getShape()))
    if (size != 1 && !usesLoop(source.map, dim))
      return false;
  return true;
}
