//===- StructuredRule.cpp - The rule of a structured op -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "Models/Structured.h"

#include "Models/Roles.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::reshape;

StructuredKind reshape::getStructuredKind(linalg::LinalgOp linalgOp) {
  Operation *op = linalgOp;
  if (isa<linalg::GenericOp, linalg::ElementwiseOp>(op))
    return StructuredKind::Mapped;
  if (isa<linalg::MapOp, linalg::FillOp>(op))
    return StructuredKind::Pointwise;
  if (isa<linalg::TransposeOp>(op))
    return StructuredKind::Transpose;
  if (isa<linalg::BroadcastOp>(op))
    return StructuredKind::Broadcast;
  if (isa<linalg::ReduceOp>(op))
    return StructuredKind::Reduce;
  if (isa<linalg::ContractionOpInterface>(op) &&
      areContractionMaps(linalgOp.getIndexingMapsArray()))
    return StructuredKind::Contraction;
  // An input without dims stands for every element.
  bool isPointwise =
      !linalgOp.hasIndexSemantics() && linalgOp.getNumReductionLoops() == 0 &&
      llvm::all_of(linalgOp.getIndexingMapsArray(), [](AffineMap map) {
        return map.isIdentity() || map.getNumResults() == 0;
      });
  return isPointwise ? StructuredKind::Pointwise : StructuredKind::FixedRank;
}

/// Some contractions ignore their `cast`, which `linalg.contract` would obey.
static bool hasFalseCastAttr(linalg::LinalgOp op) {
  auto kind = op->getAttrOfType<linalg::TypeFnAttr>("cast");
  bool saysUnsigned = kind && kind.getValue() == linalg::TypeFn::cast_unsigned;
  return llvm::any_of(*op.getBlock(), [&](Operation &nested) {
    return saysUnsigned
               ? isa<arith::ExtSIOp, arith::SIToFPOp, arith::FPToSIOp>(nested)
               : isa<arith::ExtUIOp, arith::UIToFPOp, arith::FPToUIOp>(nested);
  });
}

/// MLIR folds `(a + b) - b` on complex numbers to `a`, which has other bits. A
/// rewrite could make `(a + b) - c` that, by showing that `c` is `b`.
static bool mayCancelInexactly(linalg::GenericOp op) {
  return llvm::any_of(*op.getBody(), [](Operation &second) {
    return isa<complex::AddOp, complex::SubOp>(second) &&
           llvm::any_of(second.getOperands(), [&](Value operand) {
             Operation *first = operand.getDefiningOp();
             return isa_and_present<complex::AddOp, complex::SubOp>(first) &&
                    first->getName() != second.getName();
           });
  });
}

bool reshape::hasDormantAttr(Operation *op) {
  return llvm::any_of(op->getDiscardableAttrs(), [](NamedAttribute attribute) {
    return llvm::is_contained({"cast", "dimensions", "doc", "indexing_maps",
                               "iterator_types", "kind", "library_call",
                               "permutation"},
                              attribute.getName().strref());
  });
}

StringRef reshape::whyNoStructuredRule(Operation *op) {
  if (auto generic = dyn_cast<linalg::GenericOp>(op)) {
    if (generic.getLibraryCallAttr())
      return "its library_call expects the present shapes";
    return mayCancelInexactly(generic)
               ? "MLIR might then cancel a complex add and sub in its body, "
                 "which changes bits"
               : "";
  }
  if (isa<linalg::ContractionOpInterface>(op) &&
      hasFalseCastAttr(cast<linalg::LinalgOp>(op)))
    return "its cast attribute disagrees with its body";
  if (hasDormantAttr(op) && mayChangeName(op, /*allowGeneric=*/true))
    return "it has an attribute that it ignores, and that its new form would "
           "obey";
  return {};
}

bool reshape::mayChangeName(Operation *op, bool allowGeneric) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!linalgOp)
    return false;
  // It only becomes a generic if it loses its last reduction.
  if (isa<linalg::ContractOp>(op))
    return allowGeneric;
  StructuredKind kind = getStructuredKind(linalgOp);
  return kind == StructuredKind::Contraction ||
         kind == StructuredKind::FixedRank;
}

/// Reads a subscript that is not a plain loop, for a dim of `size` elements.
static int readSubscript(linalg::LinalgOp op, AffineExpr subscript,
                         int64_t size, Rule &rule) {
  if (auto constant = dyn_cast<AffineConstantExpr>(subscript))
    return constant.getValue() == 0 && size == 1 ? kUnitDim : kOpaqueDim;

  SmallVector<int64_t> ranges(op.getStaticLoopRanges());
  SmallVector<AffineExpr> loops;
  for (auto [loop, range] : llvm::enumerate(ranges))
    loops.push_back(range == 1 ? getAffineConstantExpr(0, op.getContext())
                               : getAffineDimExpr(loop, op.getContext()));
  AffineExpr withoutUnits = subscript.replaceDims(loops);
  if (isa<AffineConstantExpr>(withoutUnits))
    return readSubscript(op, withoutUnits, size, rule);
  if (auto loop = dyn_cast<AffineDimExpr>(withoutUnits)) {
    if (!ShapedType::isDynamic(size) && size == ranges[loop.getPosition()])
      return static_cast<int>(loop.getPosition());
    // A plain loop would claim the whole dim, so the unit loops must stay.
    withoutUnits = subscript;
  }
  for (auto [index, loop] : llvm::enumerate(rule.loops))
    if (withoutUnits.isFunctionOfDim(index))
      freeze(loop, "it is part of a window or another computed subscript");
  return kOpaqueDim;
}

/// The last write wins in a parallel loop that an output ignores.
static void freezeOverwritingLoops(linalg::LinalgOp op, const Port &output,
                                   Rule &rule) {
  for (auto [index, loop] : llvm::enumerate(rule.loops))
    if (loop.kind == LoopKind::Parallel &&
        !llvm::is_contained(output.dims, static_cast<int>(index)) &&
        op.getStaticLoopRanges()[index] != 1)
      freeze(loop, "it is parallel but does not index every output");
}

static void setUnitDimPolicy(linalg::LinalgOp op, Rule &rule) {
  rule.unitDims = UnitDimPolicy::Shared;
  switch (getStructuredKind(op)) {
  case StructuredKind::FixedRank:
    rule.becomesGeneric = true;
    [[fallthrough]];
  case StructuredKind::Mapped:
    rule.unitDims = UnitDimPolicy::Free;
    break;
  case StructuredKind::Pointwise:
    // A 0-d tensor that stands for every element stays as it is.
    llvm::erase_if(rule.ports, [&](const Port &port) {
      return port.dims.size() != rule.loops.size();
    });
    break;
  case StructuredKind::Transpose:
    rule.unitDims = UnitDimPolicy::Permuted;
    break;
  case StructuredKind::Broadcast:
    rule.ports.front().mayOmitUnitDims = true;
    break;
  case StructuredKind::Reduce:
    for (Port &port : llvm::drop_begin(rule.ports, op.getNumDpsInputs()))
      port.mayOmitUnitDims = true;
    break;
  case StructuredKind::Contraction:
    rule.unitDims = rule.ports.size() == 3 ? UnitDimPolicy::Paired
                                           : UnitDimPolicy::DropOnly;
    break;
  }
}

namespace {
struct StructuredModel : RegroupOpInterface::FallbackModel<StructuredModel> {
  FailureOr<Rule> getRule(Operation *op) const {
    if (!whyNoStructuredRule(op).empty())
      return failure();
    auto linalgOp = cast<linalg::LinalgOp>(op);
    Rule rule;
    for (utils::IteratorType type : linalgOp.getIteratorTypesArray())
      rule.loops.emplace_back().kind = type == utils::IteratorType::reduction
                                           ? LoopKind::Reduction
                                           : LoopKind::Parallel;
    for (auto index : linalgOp.getBlock()->getOps<linalg::IndexOp>())
      if (!index->use_empty())
        rule.loops[index.getDim()].isIndexed = true;

    ArrayAttr maps = linalgOp.getIndexingMaps();
    size_t numInputs = op->getNumOperands() - getInits(op).size();
    for (OpOperand &operand : op->getOpOperands()) {
      Type type = operand.get().getType();
      if (!isa<RankedTensorType, MemRefType>(type))
        continue;
      unsigned number = operand.getOperandNumber();
      Port &port = rule.ports.emplace_back();
      port.operand = number;
      for (auto [subscript, size] : llvm::zip_equal(
               cast<AffineMapAttr>(maps[number]).getValue().getResults(),
               cast<ShapedType>(type).getShape())) {
        auto loop = dyn_cast<AffineDimExpr>(subscript);
        port.dims.push_back(
            loop ? static_cast<int>(loop.getPosition())
                 : readSubscript(linalgOp, subscript, size, rule));
      }
      if (number < numInputs)
        continue;
      if (isa<RankedTensorType>(type))
        port.result = number - numInputs;
      freezeOverwritingLoops(linalgOp, port, rule);
    }
    if (rule.ports.empty())
      return failure();
    setUnitDimPolicy(linalgOp, rule);
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &rewriter,
                     const Regrouping &regrouping, SizeProvider &sizes) const {
    return rebuildStructuredOp(cast<linalg::LinalgOp>(op), rewriter, regrouping,
                               sizes);
  }
};
} // namespace

void reshape::attachStructuredModels(MLIRContext *context) {
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (isa<linalg::LinalgDialect>(name.getDialect()) &&
        name.hasInterface<linalg::LinalgOp>())
      name.attachInterface<StructuredModel>();
}
