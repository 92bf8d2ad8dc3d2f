//===- ShapeFacts.cpp - What is known of a function's shapes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/ShapeFacts.h"

#include "Algebra/LoopSpace.h"
#include "Analysis/InPlace.h"
#include "Analysis/Splats.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::hasOnlyStaticShapes(Operation *op) {
  auto isStatic = [](Type type) {
    if (auto tensor = dyn_cast<RankedTensorType>(type))
      return !ShapedType::isDynamicShape(tensor.getShape());
    auto memref = dyn_cast<MemRefType>(type);
    return !memref || !ShapedType::isDynamicShape(memref.getShape());
  };
  for (OpOperand &operand : op->getOpOperands())
    if (!isStatic(operand.get().getType()))
      return false;
  return llvm::all_of(op->getResultTypes(), isStatic);
}

void ShapeFacts::learnFromReshape(Operation *op) {
  Value source = op->getOperand(0), result = op->getResult(0);
  if (!whyNotPlain(source.getType()).empty() ||
      !whyNotPlain(result.getType()).empty())
    return;
  Shape from = tracer.getShape(source), to = tracer.getShape(result);
  if (isa<tensor::ReshapeOp>(op))
    return equations.equate(getProduct(from), getProduct(to), op);
  if (isa<tensor::CastOp>(op)) {
    for (auto [before, after] : llvm::zip_equal(from, to))
      equations.equate(before, after, op);
    return;
  }
  if (isCollapse(op))
    std::swap(from, to);
  for (auto [extent, group] : llvm::zip_equal(from, getReassociation(op)))
    equations.equate(
        extent, getProduct(ArrayRef(to).slice(group.front(), group.size())),
        op);
}

void ShapeFacts::equateLoops(Operation *op, const Rule &rule) {
  Shape loopExtents(rule.loops.size(), Extent::getInvalid());
  for (const Port &port : rule.ports) {
    for (auto [loop, extent] :
         llvm::zip(port.dims, tracer.getShape(getPortValue(op, port)))) {
      if (loop < 0 || !isUniform(rule.loops[loop].kind))
        continue;
      if (loopExtents[loop].isValid())
        equations.equate(loopExtents[loop], extent, op);
      else
        loopExtents[loop] = extent;
    }
  }
  for (Extent extent : loopExtents)
    if (extent.isValid())
      equations.noteLoop(extent, op);
}

void ShapeFacts::learnFromRule(Operation *op) {
  std::optional<Rule> rule = getRule(op);
  if (!rule)
    return;
  for (OpResult result : op->getResults())
    if (isa<RankedTensorType>(result.getType()))
      for (auto [known, traced] :
           llvm::zip_equal(tracer.getShape(result), tracer.retrace(result)))
        equations.equate(known, traced, op);
  equateLoops(op, *rule);
  for (const SizeRelation &relation : rule->sizes) {
    Extent size = tracer.getDim(op, *rule, relation.size);
    // What defines a result has been traced, but its sum may hide a term that
    // an equation has made static.
    if (rule->ports[relation.size.port].operand)
      equations.equate(size, tracer.traceRelation(op, *rule, relation), op);
    else if (Shape terms = getTerms(op, *rule, relation); isStaticShape(terms))
      equations.equate(size, symbols.getSum(terms) * relation.scale, op);
  }
}

Shape ShapeFacts::getTerms(Operation *op, const Rule &rule,
                           const SizeRelation &relation) {
  return resolve(tracer.getTerms(op, rule, relation), getAnchor(op));
}

void ShapeFacts::learn(Operation *op) {
  if (hasOnlyStaticShapes(op))
    return;
  if (isReshapeOrCast(op))
    learnFromReshape(op);
  else if (!getQueriedDim(op))
    learnFromRule(op);
  trace(op);
}

void ShapeFacts::trace(Operation *op) {
  if (std::optional<unsigned> dim = getQueriedDim(op)) {
    queriedExtents.try_emplace(op, tracer.getShape(op->getOperand(0))[*dim]);
    tracer.getExtent(op->getResult(0));
  }
  for (Value result : op->getResults())
    if (isa<RankedTensorType>(result.getType()))
      tracer.getShape(result);
}

static constexpr unsigned kMaxNeighbors = 16;

void ShapeFacts::learnChain(Value value) {
  for (unsigned step = 0; step < kMaxNeighbors; ++step) {
    Operation *above = value.getDefiningOp();
    if (!above || !isReshapeOrCast(above))
      return;
    learn(above);
    value = above->getOperand(0);
  }
}

void ShapeFacts::learnAbove(Operation *op, const Rule &rule) {
  for (const Port &port : rule.ports)
    learnChain(getPortValue(op, port));
  equateLoops(op, rule);
}

void ShapeFacts::learnAround(Operation *op) {
  if (!getOrder().isOrdered(op->getBlock()))
    return;
  for (Value value : op->getOperands())
    learnChain(value);
  SmallVector<Operation *> below = {op};
  unsigned numVisited = 0;
  while (!below.empty()) {
    Operation *next = below.pop_back_val();
    learn(next);
    for (Operation *user : next->getUsers()) {
      if (++numVisited > kMaxNeighbors)
        break;
      if (isReshapeOrCast(user) && getOrder().isOrdered(user->getBlock()))
        below.push_back(user);
    }
  }
}

Shape ShapeFacts::resolve(ArrayRef<Extent> shape, Operation *at) {
  return llvm::map_to_vector<6>(
      shape, [&](Extent extent) { return equations.resolve(extent, at); });
}

Shape ShapeFacts::getShape(Value shaped, Operation *at) {
  Shape shape = tracer.getShape(shaped);
  for (Extent &extent : shape)
    if (!extent.isStatic())
      extent = equations.resolve(extent, at);
  return shape;
}

/// `shape` with `count` elements, if that takes no other static extent. With
/// two dynamic dims, there would be no telling which has what.
static std::optional<Shape> resize(Shape shape, Extent count) {
  auto *dynamic = llvm::find_if_not(shape, std::mem_fn(&Extent::isStatic));
  if (dynamic != shape.end()) {
    *dynamic = 1;
    if (!isStaticShape(shape))
      return std::nullopt;
    *dynamic = count.divideBy(getProduct(shape)).value_or(Extent::getInvalid());
  }
  return count.isValid() && getProduct(shape) == count ? std::optional(shape)
                                                       : std::nullopt;
}

ShapeFacts::ViewPlace
ShapeFacts::placeView(Value root, std::optional<ArrayRef<Extent>> newShape,
                      ArrayRef<Extent> shape, Operation *user) {
  auto getRootShape = [&](Operation *at) {
    return newShape ? resolve(*newShape, at) : getShape(root, at);
  };
  ViewPlace inside{user, getRootShape(user), Shape(shape)};
  Block *block = root.getParentBlock();
  Operation *outer =
      block == user->getBlock() ? nullptr : block->findAncestorOpInBlock(*user);
  if (!outer || getProduct(inside.from) != getProduct(shape))
    return inside;
  // An equation from inside may have given the dynamic size another name.
  Shape from = getRootShape(outer);
  std::optional<Shape> to = resize(inside.to, getProduct(from));
  if (!to || resize(inside.from, getProduct(from)) != from)
    return inside;
  return {outer, std::move(from), std::move(*to)};
}

/// Whether the verifier has seen to it that `op` keeps the number of elements.
/// The answer stays the same when a rewrite changes the shape of the source.
static bool isCheckedByVerifier(Operation *op) {
  ArrayAttr groups = getReassociationAttr(op);
  auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  // It lets a 0-d tensor expand to anything.
  return groups && !groups.empty() && type &&
         !ShapedType::isDynamicShape(type.getShape());
}

StringRef ShapeFacts::whyOpaque(Operation *op) {
  if (isBarrier(op))
    return "it is a barrier";
  if (StringRef reason = opaque.lookup(op); !reason.empty())
    return reason;
  if (!getOrder().isOrdered(op->getBlock()))
    return "it is in a graph region or an unreachable block";
  Value source = op->getOperand(0), result = op->getResult(0);
  for (Value value : {source, result})
    if (StringRef reason = whyNotPlain(value.getType()); !reason.empty())
      return reason;
  if (isCheckedByVerifier(op))
    return {};
  if (statesSizeForCopy(op))
    return "bufferization would compute a wrong size from a subscript";

  Shape from = tracer.getShape(source), to = tracer.getShape(result);
  if (!isProperShape(from) || !isProperShape(to))
    return "it has a size that is zero, negative or too large";
  if (isStaticShape(from) && isStaticShape(to) &&
      getProduct(from) != getProduct(to))
    return "its source and result differ in their number of elements";
  if (isa<tensor::ReshapeOp>(op) && !symbols.areAvailable(to, op))
    return "its shape operand cannot be traced";
  return {};
}

bool ShapeFacts::isView(Operation *op) {
  if (!op || !isReshapeOrCast(op))
    return false;
  if (auto known = views.find(op); known != views.end())
    return known->second;
  bool isTransparent = whyOpaque(op).empty();
  // A large table is slower than a second look, where that gives the same.
  if (views.size() < kFewViews || !isCheckedByVerifier(op))
    views[op] = isTransparent;
  return isTransparent;
}

bool ShapeFacts::isReplaceableDim(Operation *op) {
  return getQueriedDim(op) && getOrder().isOrdered(op->getBlock()) &&
         !isBarrier(op);
}

bool ShapeFacts::isRebuildable(Value root) {
  Operation *op = root.getDefiningOp();
  return op && isUniformSource(op) && !isBarrier(op);
}
