//===- SizeTracer.cpp - Follow sizes back to their sources ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/SizeTracer.h"

#include "Algebra/LoopSpace.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace mlir;
using namespace mlir::reshape;

/// Past this many definitions a value becomes a symbol of its own. That bounds
/// the stack, and the work for one target of a rewrite.
static constexpr unsigned kMaxTraceDepth = 24;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static bool fitsInIndex(Type type) {
  return type.isIndex() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

static Extent divideExactly(Extent dividend, Extent divisor) {
  return dividend.divideBy(divisor).value_or(Extent::getInvalid());
}

Extent SizeTracer::traceAffine(AffineExpr expr, unsigned numDims,
                               ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getExtent(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getExtent(operands[numDims + symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Extent lhs = traceAffine(binary.getLHS(), numDims, operands);
  Extent rhs = traceAffine(binary.getRHS(), numDims, operands);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return symbols.getSum({lhs, rhs});
  case AffineExprKind::Mul:
    return lhs * rhs;
  case AffineExprKind::Mod:
    return divideExactly(lhs, rhs) * 0;
  default:
    return divideExactly(lhs, rhs);
  }
}

Magnitude SizeTracer::getMagnitude(Value value) {
  if (auto known = magnitudes.find(value); known != magnitudes.end())
    return known->second;
  if (depth >= 2 * kMaxTraceDepth || !fitsInIndex(value.getType()))
    return {};
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Extent extent = getExtent(value);
  Magnitude bound = Magnitude::ofConstant(extent.getCoefficient());
  for (unsigned symbol : extent.getSymbols())
    bound =
        bound * (symbols[symbol].kind == SizeSymbol::Dim ? Magnitude::ofSize()
                                                         : Magnitude());
  if (!bound.fits())
    bound =
        inferMagnitude(value, [&](Value other) { return getMagnitude(other); });
  return magnitudes[value] = bound;
}

Extent SizeTracer::addPureScalar(Operation *op) {
  return symbols.addPureScalar(
      op->getResult(0),
      llvm::map_to_vector(op->getOperands(),
                          [&](Value operand) { return getExtent(operand); }));
}

Extent SizeTracer::wrapAround(Operation *op, Extent exact) {
  // A lone symbol is a 64-bit value, however it came about.
  bool isLone = exact.getCoefficient() == 1 && exact.getSymbols().size() == 1;
  if (exact.isStatic() || isLone ||
      cast<arith::ArithIntegerOverflowFlagsInterface>(op).hasNoSignedWrap() ||
      inferMagnitude(op->getResult(0), [&](Value operand) {
        return getMagnitude(operand);
      }).fits())
    return exact;
  bool isProduct = isa<arith::MulIOp>(op);
  if (auto known = wrappedProducts.find(exact);
      isProduct && known != wrappedProducts.end())
    return known->second;
  // Only a power of two still divides a value that has wrapped.
  int64_t grain = exact.getCoefficient() & -exact.getCoefficient();
  Extent wrapped = symbols.addQuotient(addPureScalar(op), grain) * grain;
  if (isProduct)
    wrappedProducts[exact] = wrapped;
  return wrapped;
}

Extent SizeTracer::traceArithmetic(Operation *op) {
  // Narrower integers wrap around.
  Type type = op->getResult(0).getType();
  if (!type.isIndex() && !type.isInteger(64))
    return Extent::getInvalid();
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return traceAffine(apply.getMap().getResult(0), apply.getMap().getNumDims(),
                       apply.getOperands());
  if (isa<arith::IndexCastOp, arith::ExtSIOp>(op) &&
      fitsInIndex(op->getOperand(0).getType()))
    return getExtent(op->getOperand(0));
  if (!isa<arith::MulIOp, arith::AddIOp, arith::SubIOp, arith::DivSIOp,
           arith::DivUIOp, arith::FloorDivSIOp, arith::CeilDivSIOp,
           arith::CeilDivUIOp>(op))
    return Extent::getInvalid();

  Extent lhs = getExtent(op->getOperand(0)), rhs = getExtent(op->getOperand(1));
  if (isa<arith::MulIOp>(op))
    return wrapAround(op, lhs * rhs);
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return wrapAround(
        op, symbols.getSum({lhs, isa<arith::SubIOp>(op) ? rhs * -1 : rhs}));
  if (lhs.getCoefficient() < 0 || rhs.getCoefficient() < 0)
    return Extent::getInvalid();
  // To an unsigned division, a negative operand is a large one.
  if (isa<arith::DivUIOp, arith::CeilDivUIOp>(op) &&
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return getMagnitude(operand).isNonNegative;
      }))
    return Extent::getInvalid();
  return divideExactly(lhs, rhs);
}

/// What divides a loop's start and its step divides its index.
Extent SizeTracer::traceArgument(BlockArgument argument) {
  Extent own = symbols.addScalar(argument);
  auto loop = dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
  if (!loop || !argument.getType().isIndex() || depth >= kMaxTraceDepth)
    return own;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  auto indices = loop.getLoopInductionVars();
  auto starts = loop.getLoopLowerBounds(), steps = loop.getLoopSteps();
  if (!indices || !starts || !steps)
    return own;
  for (auto [index, start, step] : llvm::zip(*indices, *starts, *steps)) {
    if (index != argument)
      continue;
    Extent first = getExtent(start), stride = getExtent(step);
    int64_t grain = std::gcd(first.getCoefficient(), stride.getCoefficient());
    if (grain > 1)
      return symbols.addQuotient(own, grain) * grain;
  }
  return own;
}

/// Exporters test each size for -1, which a size that is read never is.
std::optional<bool> SizeTracer::decide(Value condition) {
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  std::optional<int64_t> bound =
      test ? getConstantInteger(test.getRhs()) : std::nullopt;
  if (!bound || *bound > 0 || !fitsInIndex(test.getLhs().getType()) ||
      !getMagnitude(test.getLhs()).isNonNegative)
    return std::nullopt;
  using Predicate = arith::CmpIPredicate;
  Predicate predicate = test.getPredicate();
  if (predicate == Predicate::slt || predicate == Predicate::sge)
    return predicate == Predicate::sge;
  if (*bound < 0 && llvm::is_contained({Predicate::eq, Predicate::sle,
                                        Predicate::ne, Predicate::sgt},
                                       predicate))
    return predicate == Predicate::ne || predicate == Predicate::sgt;
  return std::nullopt;
}

Extent SizeTracer::traceScalar(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return traceArgument(cast<BlockArgument>(value));
  if (op->getNumResults() != 1 || !fitsInIndex(value.getType()))
    return symbols.addScalar(value);
  if (Extent constant = getConstantInteger(value).value_or(Extent::kInvalid);
      constant.isValid())
    return constant;
  if (depth >= kMaxTraceDepth)
    return symbols.addScalar(value);
  llvm::SaveAndRestore deeper(depth, depth + 1);

  if (std::optional<unsigned> dim = getQueriedDim(op))
    return getShape(op->getOperand(0))[*dim];
  if (auto select = dyn_cast<arith::SelectOp>(op))
    if (std::optional<bool> holds = decide(select.getCondition()))
      return getExtent(*holds ? select.getTrueValue() : select.getFalseValue());
  auto extract = dyn_cast<tensor::ExtractOp>(op);
  if (Extent extent =
          extract ? traceExtract(extract.getTensor(), extract.getIndices())
                  : traceArithmetic(op);
      extent.isValid())
    return extent;
  if (op->getNumOperands() == 0 || op->getNumRegions() != 0 || !isPure(op) ||
      !llvm::all_of(op->getOperandTypes(), fitsInIndex))
    return symbols.addScalar(value);
  return addPureScalar(op);
}

Extent SizeTracer::getExtent(OpFoldResult size) {
  auto value = dyn_cast<Value>(size);
  if (!value)
    return cast<IntegerAttr>(cast<Attribute>(size)).getInt();
  if (auto known = scalars.find(value); known != scalars.end())
    return known->second;
  Extent extent = traceScalar(value);
  scalars[value] = extent;
  if (value.getType().isIndex() && !extent.isStatic()) {
    // A value of an outer block can be used in more places.
    Value &known = knownValues[extent];
    if (!known || encloses(value.getParentBlock(),
                           getEnclosingBlock(known.getParentBlock())))
      known = value;
  }
  return extent;
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

static ArrayRef<int64_t> getDims(Type type) {
  // The concrete type spares a lookup of the interface.
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getShape() : cast<ShapedType>(type).getShape();
}

Shape reshape::readStaticDims(Type type) {
  static_assert(ShapedType::kDynamic == Extent::kInvalid);
  ArrayRef<int64_t> dims = getDims(type);
  return Shape(dims.begin(), dims.end());
}

Shape SizeTracer::traceSizes(ArrayRef<int64_t> dims, ValueRange sizes) {
  auto size = sizes.begin();
  return llvm::map_to_vector<6>(dims, [&](int64_t dim) {
    return ShapedType::isDynamic(dim) ? getExtent(*size++) : Extent(dim);
  });
}

Shape SizeTracer::traceReshape(Operation *op) {
  auto source = cast<ShapedType>(op->getOperand(0).getType());
  Type result = op->getResult(0).getType();
  if (isExpand(op)) {
    if (source.getRank() == 0)
      return Shape(getDims(result).size());
    return traceSizes(getStaticOutputShape(op), op->getOperands().drop_front());
  }
  if (isCollapse(op)) {
    Shape fine = getShape(op->getOperand(0));
    return llvm::map_to_vector<6>(getReassociation(op), [&](const auto &group) {
      return getProduct(ArrayRef(fine).slice(group.front(), group.size()));
    });
  }
  if (isa<tensor::CastOp>(op))
    return whyNotPlain(source).empty() ? getShape(op->getOperand(0)) : Shape();

  Shape shape = readStaticDims(result);
  for (auto [dim, extent] : llvm::enumerate(shape))
    if (!extent.isValid())
      extent = traceElement(op->getOperand(1), static_cast<int64_t>(dim));
  if (llvm::count(shape, Extent::getInvalid()) != 1 || !source.hasRank())
    return shape;
  // The number of elements gives away a lone dynamic dim.
  Extent &unknown = *llvm::find(shape, Extent::getInvalid());
  unknown = 1;
  Extent total = getProduct(getShape(op->getOperand(0)));
  Extent rest = getProduct(shape);
  // A dynamic rest may be zero, and then says nothing.
  bool isKnown =
      isProperShape({total}) && isProperShape({rest}) && rest.isStatic();
  unknown = isKnown ? symbols.addQuotient(total, rest.getCoefficient())
                    : Extent::getInvalid();
  return shape;
}

Extent SizeTracer::getDim(Operation *op, const Rule &rule,
                          SizeRelation::PortDim place) {
  return getShape(getPortValue(op, rule.ports[place.port]))[place.dim];
}

Shape SizeTracer::getTerms(Operation *op, const Rule &rule,
                           const SizeRelation &relation) {
  Shape terms;
  for (SizeRelation::PortDim place : relation.dims)
    terms.push_back(getDim(op, rule, place));
  for (OpFoldResult amount : relation.amounts)
    terms.push_back(getExtent(amount));
  return terms;
}

Extent SizeTracer::traceRelation(Operation *op, const Rule &rule,
                                 const SizeRelation &relation) {
  Shape terms = getTerms(op, rule, relation);
  return (terms.size() == 1 ? terms.front() : symbols.getSum(terms)) *
         relation.scale;
}

Shape SizeTracer::traceThroughRule(OpResult result) {
  Operation *op = result.getOwner();
  std::optional<Rule> rule = getRule(op);
  if (!rule)
    return {};
  const Port *own = llvm::find_if(rule->ports, [&](const Port &port) {
    return port.result == result.getResultNumber();
  });
  if (own == rule->ports.end())
    return {};
  if (own->operand)
    return getShape(getPortValue(op, *own));

  Shape loopExtents(rule->loops.size(), Extent::getInvalid());
  auto isShared = [&](int loop) {
    return loop >= 0 && isUniform(rule->loops[loop].kind);
  };
  for (const Port &port : llvm::reverse(rule->ports))
    if (port.operand && llvm::any_of(port.dims, isShared))
      for (auto [loop, extent] :
           llvm::zip(port.dims, getShape(getPortValue(op, port))))
        if (isShared(loop))
          loopExtents[loop] = extent;
  Shape shape = llvm::map_to_vector<6>(own->dims, [&](int loop) {
    return loop >= 0 ? loopExtents[loop] : Extent::getInvalid();
  });
  for (const SizeRelation &relation : rule->sizes)
    if (&rule->ports[relation.size.port] == own)
      shape[relation.size.dim] = traceRelation(op, *rule, relation);
  return shape;
}

Shape SizeTracer::traceShape(OpResult result) {
  Operation *op = result.getOwner();
  if (isReshapeOrCast(op))
    return traceReshape(op);
  if (depth >= kMaxTraceDepth)
    return {};
  if (isa<tensor::EmptyOp, tensor::SplatOp>(op)) {
    auto type = cast<ShapedType>(result.getType());
    return traceSizes(type.getShape(),
                      op->getOperands().take_back(type.getNumDynamicDims()));
  }
  if (ValueRange inits = getInits(op); result.getResultNumber() < inits.size())
    return getShape(inits[result.getResultNumber()]);
  return traceThroughRule(result);
}

void SizeTracer::computeShape(Value shaped) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Shape shape = readStaticDims(shaped.getType());
  Shape traced;
  if (auto result = dyn_cast<OpResult>(shaped))
    traced = traceShape(result);
  traced.resize(shape.size(), Extent::getInvalid());
  for (auto [dim, extent] : llvm::enumerate(shape))
    if (!extent.isValid())
      extent =
          traced[dim].isValid() ? traced[dim] : symbols.addDim(shaped, dim);
  shapes[shaped] = ArrayRef(shape).copy(allocator);
}

Shape SizeTracer::retrace(OpResult result) {
  Shape shape = getShape(result);
  auto isOwnDim = [&](Extent extent) {
    return symbols.getOwnDim(extent, result).has_value();
  };
  if (llvm::none_of(shape, isOwnDim))
    return shape;
  for (auto [extent, traced] : llvm::zip(shape, traceShape(result))) {
    if (!isOwnDim(extent) || !traced.isValid())
      continue;
    symbols.redefine(extent.getSymbols().front(), traced);
    extent = traced;
  }
  return shape;
}

Shape SizeTracer::getShape(Value shaped) {
  if (ShapedType::isDynamicShape(getDims(shaped.getType())))
    return Shape(getDynamicShape(shaped));
  return readStaticDims(shaped.getType());
}

ArrayRef<Extent> SizeTracer::getDynamicShape(Value shaped) {
  if (auto known = shapes.find(shaped); known != shapes.end())
    return known->second;
  // Reshapes are about to be erased, so no symbol may refer to one, however
  // long their chain is. Trace it from the top instead of recursing.
  SmallVector<Value> chain;
  for (Value value = shaped; !shapes.contains(value);) {
    chain.push_back(value);
    Operation *op = value.getDefiningOp();
    if (!op || !isReshapeOrCast(op) || isExpand(op))
      break;
    value = op->getOperand(0);
    auto type = cast<ShapedType>(value.getType());
    if (!type.hasRank() || type.hasStaticShape())
      break;
  }
  for (Value value : llvm::reverse(chain))
    computeShape(value);
  return shapes.lookup(shaped);
}
