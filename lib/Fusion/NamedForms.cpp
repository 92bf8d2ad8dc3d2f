//===- NamedForms.cpp - The names of elementwise ops and movers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/NamedForms.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;
using linalg::ElementwiseKind;

bool reshape::hasNoFlags(Operation *op) {
  return llvm::all_of(op->getAttrs(), [](NamedAttribute attribute) {
    if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(attribute.getValue()))
      return flags.getValue() == arith::FastMathFlags::none;
    if (auto flags =
            dyn_cast<arith::IntegerOverflowFlagsAttr>(attribute.getValue()))
      return flags.getValue() == arith::IntegerOverflowFlags::none;
    return !isa<arith::RoundingModeAttr>(attribute.getValue());
  });
}

Operation *reshape::createNamedOp(OpBuilder &builder, OperationState &state,
                                  unsigned numInputs) {
  state.addAttribute(
      "operandSegmentSizes",
      builder.getDenseI32ArrayAttr({static_cast<int32_t>(numInputs), 1}));
  Block &body = state.addRegion()->emplaceBlock();
  for (Value operand : state.operands)
    body.addArgument(getElementTypeOrSelf(operand), state.location);
  auto op = cast<linalg::LinalgOp>(Operation::create(state));
  auto inside = ImplicitLocOpBuilder::atBlockEnd(state.location, op.getBlock());
  op.getRegionBuilder()(inside, *op.getBlock(), state.attributes.getAttrs(),
                        /*emitError=*/nullptr);
  return insertWithBody(builder, op);
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

/// The kind that is the one scalar op `op`.
static std::optional<ElementwiseKind> getKindOfScalarOp(Operation *op) {
  using Kind = ElementwiseKind;
  Type type = op->getResult(0).getType();
  // For single bits, the kinds mean logic rather than arithmetic.
  if (!hasNoFlags(op) || !type.isSignlessIntOrFloat() || type.isInteger(1))
    return std::nullopt;
  if (isa<arith::AddFOp, arith::AddIOp>(op))
    return Kind::add;
  if (isa<arith::SubFOp, arith::SubIOp>(op))
    return Kind::sub;
  if (isa<arith::MulFOp, arith::MulIOp>(op))
    return Kind::mul;
  if (isa<arith::DivFOp, arith::DivSIOp>(op))
    return Kind::div;
  if (isa<arith::MaximumFOp, arith::MaxSIOp>(op))
    return Kind::max_signed;
  if (isa<arith::MinimumFOp, arith::MinSIOp>(op))
    return Kind::min_signed;
  // These have the names of their kinds.
  if (isa<arith::NegFOp, math::ExpOp, math::LogOp, math::CeilOp, math::FloorOp,
          math::RoundOp, math::SqrtOp, math::RsqrtOp, math::TanhOp, math::ErfOp,
          math::PowFOp>(op))
    return linalg::symbolizeElementwiseKind(op->getName().stripDialect());
  return std::nullopt;
}

/// A pass may have edited the body, which is what the op means.
static bool hasBodyOfItsName(linalg::LinalgOp op) {
  auto buildBody = op.getRegionBuilder();
  if (!buildBody)
    return false;
  Region region;
  Block &body = region.emplaceBlock();
  for (BlockArgument argument : op.getBlock()->getArguments())
    body.addArgument(argument.getType(), argument.getLoc());
  auto builder = ImplicitLocOpBuilder(op.getLoc(), op.getContext());
  builder.setInsertionPointToEnd(&body);
  // The name may have no body for these types.
  auto ignoreError = [] { return InFlightDiagnostic(); };
  buildBody(builder, body, op->getAttrs(), ignoreError);
  return OperationEquivalence::isRegionEquivalentTo(
      &region, &op->getRegion(0), OperationEquivalence::IgnoreLocations);
}

std::optional<ElementwiseKind>
reshape::findElementwiseKind(const Kernel &kernel) {
  if (!isa<linalg::MapOp>(kernel.op)) {
    StringRef name = kernel.op->getName().stripDialect();
    if (!kernel.body || !hasBodyOfItsName(cast<linalg::LinalgOp>(kernel.op)))
      return std::nullopt;
    if (name == "max" || name == "min")
      return name == "max" ? ElementwiseKind::max_signed
                           : ElementwiseKind::min_signed;
    return linalg::symbolizeElementwiseKind(name);
  }
  Operation *op = &kernel.body->front();
  if (!llvm::hasNItems(*kernel.body, 2) ||
      !llvm::equal(kernel.body->back().getOperands(), op->getResults()) ||
      !llvm::equal(op->getOperands(),
                   kernel.body->getArguments().take_front(kernel.numInputs)))
    return std::nullopt;
  return getKindOfScalarOp(op);
}

Operation *reshape::createElementwise(OpBuilder &builder, const Kernel &kernel,
                                      ElementwiseKind kind) {
  OperationState state(kernel.op->getLoc(),
                       linalg::ElementwiseOp::getOperationName());
  for (Access access : kernel.accesses)
    state.addOperands(access.value);
  state.addTypes(state.operands.back().getType());
  state.addAttribute(
      "kind", linalg::ElementwiseKindAttr::get(builder.getContext(), kind));
  state.addAttribute("indexing_maps",
                     builder.getAffineMapArrayAttr(kernel.getMaps()));
  return createNamedOp(builder, state, kernel.numInputs);
}

//===----------------------------------------------------------------------===//
// Movers
//===----------------------------------------------------------------------===//

static SmallVector<int64_t> getDims(AffineMap map) {
  return llvm::map_to_vector(
      llvm::seq(map.getNumResults()),
      [&](unsigned dim) -> int64_t { return map.getDimPosition(dim); });
}

bool reshape::hasNamedMover(Access source, Value init) {
  auto from = dyn_cast<RankedTensorType>(source.value.getType());
  // The named ops also want each dim to be static on both sides, or on neither.
  return from && source.map.isProjectedPermutation() &&
         (source.map.isPermutation() || llvm::is_sorted(getDims(source.map))) &&
         llvm::equal(
             from.getShape(),
             applyPermutationMap(source.map,
                                 cast<ShapedType>(init.getType()).getShape()));
}

Operation *reshape::createNamedMover(OpBuilder &builder, Location loc,
                                     Access source, Value init) {
  if (source.map.isIdentity())
    return linalg::CopyOp::create(builder, loc, source.value, init);
  if (source.map.isPermutation())
    return linalg::TransposeOp::create(builder, loc, source.value, init,
                                       getDims(inversePermutation(source.map)));
  SmallVector<int64_t> added;
  for (unsigned dim = 0; dim < source.map.getNumDims(); ++dim)
    if (!usesLoop(source.map, dim))
      added.push_back(dim);
  return linalg::BroadcastOp::create(builder, loc, source.value, init, added);
}
