//===- StructuredRebuild.cpp - Give a structured op new loops -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Indices.h"
#include "Models/Models.h"
#include "Models/Structured.h"

using namespace mlir;
using namespace mlir::reshape;

/// Makes the `linalg.index` ops in `body` give the values that they gave.
static void recoverIndices(Block *body, RewriterBase &rewriter,
                           const Regrouping &regrouping, SizeProvider &sizes) {
  auto indexOps = llvm::to_vector(body->getOps<linalg::IndexOp>());
  if (indexOps.empty())
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  for (const Regrouping::Group &group : regrouping.groups) {
    auto isMember = [&](linalg::IndexOp op) {
      return llvm::is_contained(group.from, op.getDim());
    };
    auto members = llvm::filter_to_vector(indexOps, isMember);
    llvm::erase_if(indexOps, isMember);
    if (group.from.size() == 1 && group.to.size() == 1) {
      for (linalg::IndexOp op : members)
        rewriter.modifyOpInPlace(op, [&] { op.setDim(group.to.front()); });
      continue;
    }

    SmallVector<Value> recovered;
    for (linalg::IndexOp op : members) {
      if (recovered.empty() && !op->use_empty()) {
        rewriter.setInsertionPoint(op);
        auto indices =
            llvm::map_to_vector(group.to, [&](unsigned loop) -> Value {
              return linalg::IndexOp::create(rewriter, op.getLoc(), loop);
            });
        recovered = convertIndices(
            rewriter, op.getLoc(), indices, group.to,
            [&](unsigned loop) { return sizes.getNewExtent(loop); }, group.from,
            [&](unsigned loop) { return sizes.getOldExtent(loop); });
      }
      if (!op->use_empty())
        rewriter.replaceAllUsesWith(
            op, recovered[llvm::find(group.from, op.getDim()) -
                          group.from.begin()]);
      rewriter.eraseOp(op);
    }
  }
}

/// The loops in an opaque subscript are frozen, or else they are always zero.
static AffineExpr renumberSubscript(AffineExpr subscript, unsigned numOldLoops,
                                    const Regrouping &regrouping) {
  MLIRContext *context = subscript.getContext();
  SmallVector<AffineExpr> loops(numOldLoops, getAffineConstantExpr(0, context));
  for (const Regrouping::Group &group : regrouping.groups)
    if (group.from.size() == 1 && group.to.size() == 1)
      loops[group.from.front()] = getAffineDimExpr(group.to.front(), context);
  // A bare loop would claim the whole dim. The rule only lets a unit loop end
  // up alone.
  AffineExpr renumbered = subscript.replaceDims(loops);
  return isa<AffineDimExpr>(renumbered) ? getAffineConstantExpr(0, context)
                                        : renumbered;
}

static bool isPort(Value operand) {
  return isa<RankedTensorType, MemRefType>(operand.getType());
}

static AffineMap getNewMap(linalg::LinalgOp op, unsigned operand, unsigned port,
                           const Regrouping &regrouping) {
  MLIRContext *context = op.getContext();
  const unsigned *opaqueDim = regrouping.opaqueDims[port].begin();
  SmallVector<AffineExpr> subscripts;
  for (int loop : regrouping.ports[port]) {
    if (loop != kOpaqueDim) {
      subscripts.push_back(loop == kUnitDim ? getAffineConstantExpr(0, context)
                                            : getAffineDimExpr(loop, context));
      continue;
    }
    AffineMap old = op.getIndexingMapsArray()[operand];
    subscripts.push_back(renumberSubscript(old.getResult(*opaqueDim++),
                                           old.getNumDims(), regrouping));
  }
  return AffineMap::get(regrouping.numLoops, 0, subscripts, context);
}

static ArrayAttr getNewMaps(linalg::LinalgOp op, const Regrouping &regrouping) {
  SmallVector<Attribute> maps;
  unsigned port = 0;
  for (auto [number, operand] : llvm::enumerate(op->getOperands())) {
    if (!isPort(operand)) {
      maps.push_back(AffineMapAttr::get(
          AffineMap::get(regrouping.numLoops, 0, op.getContext())));
      continue;
    }
    // Most operands are indexed like the one before.
    bool repeats = port && port == number &&
                   regrouping.opaqueDims[port].empty() &&
                   regrouping.ports[port] == regrouping.ports[port - 1];
    maps.push_back(
        repeats ? maps.back()
                : AffineMapAttr::get(getNewMap(op, number, port, regrouping)));
    ++port;
  }
  return ArrayAttr::get(op.getContext(), maps);
}

static bool indexesOutput(const Regrouping &regrouping, unsigned loop) {
  return llvm::is_contained(regrouping.ports.back(), static_cast<int>(loop));
}

static ArrayAttr getNewIterators(linalg::LinalgOp op,
                                 const Regrouping &regrouping) {
  SmallVector<utils::IteratorType> oldTypes = op.getIteratorTypesArray();
  SmallVector<Attribute> types(regrouping.numLoops);
  linalg::IteratorTypeAttr last;
  for (const Regrouping::Group &group : regrouping.groups) {
    utils::IteratorType type = group.from.empty()
                                   ? utils::IteratorType::parallel
                                   : oldTypes[group.from.front()];
    if (!last || last.getValue() != type)
      last = linalg::IteratorTypeAttr::get(op.getContext(), type);
    for (unsigned loop : group.to)
      types[loop] = last;
  }
  return ArrayAttr::get(op.getContext(), types);
}

void reshape::inheritAttributes(Operation *op, Operation *successor) {
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (attribute.getName() !=
        linalg::LinalgDialect::kMemoizedIndexingMapsAttrName)
      successor->setDiscardableAttr(attribute.getName(), attribute.getValue());
}

Operation *reshape::renameOp(Operation *op, RewriterBase &rewriter,
                             Operation *model) {
  Operation *renamed = Operation::create(
      op->getLoc(), model->getName(), op->getResultTypes(), op->getOperands(),
      DictionaryAttr::get(op->getContext()), model->getPropertiesStorage(),
      /*successors=*/{},
      /*numRegions=*/1);
  inheritAttributes(op, renamed);
  rewriter.insert(renamed);
  Region &body = renamed->getRegion(0);
  rewriter.inlineRegionBefore(op->getRegion(0), body, body.end());
  return renamed;
}

template <typename OpTy>
static Operation *convertTo(linalg::LinalgOp op, RewriterBase &rewriter,
                            typename OpTy::Properties properties) {
  properties.operandSegmentSizes = {static_cast<int32_t>(op.getNumDpsInputs()),
                                    static_cast<int32_t>(op.getNumDpsInits())};
  OperationState state(op.getLoc(), OpTy::getOperationName());
  state.useProperties(properties);
  OwningOpRef<Operation *> model = Operation::create(state);
  return renameOp(op, rewriter, model.get());
}

static Operation *rebuildAsGeneric(linalg::LinalgOp op, RewriterBase &rewriter,
                                   const Regrouping &regrouping,
                                   ArrayAttr maps) {
  linalg::GenericOp::Properties properties;
  properties.setIndexingMaps(maps);
  properties.setIteratorTypes(getNewIterators(op, regrouping));
  return convertTo<linalg::GenericOp>(op, rewriter, properties);
}

static Operation *rebuildContraction(linalg::LinalgOp op,
                                     RewriterBase &rewriter,
                                     const Regrouping &regrouping,
                                     ArrayAttr maps) {
  if (llvm::all_of(llvm::seq(regrouping.numLoops), [&](unsigned loop) {
        return indexesOutput(regrouping, loop);
      }))
    return rebuildAsGeneric(op, rewriter, regrouping, maps);
  if (auto contract = dyn_cast<linalg::ContractOp>(*op)) {
    contract.setIndexingMapsAttr(maps);
    return op;
  }
  if (maps == op.getIndexingMaps())
    return op;
  linalg::ContractOp::Properties properties;
  properties.setIndexingMaps(maps);
  properties.setCast(dyn_cast_if_present<linalg::TypeFnAttr>(
      op->getInherentAttr("cast").value_or(nullptr)));
  return convertTo<linalg::ContractOp>(op, rewriter, properties);
}

/// The positions in `whole` of the loops that `part` lacks.
static SmallVector<int64_t> getMissingDims(const DimList &whole,
                                           const DimList &part) {
  SmallVector<int64_t> missing;
  for (auto [dim, loop] : llvm::enumerate(whole))
    if (!llvm::is_contained(part, loop))
      missing.push_back(static_cast<int64_t>(dim));
  return missing;
}

Operation *reshape::rebuildStructuredOp(linalg::LinalgOp op,
                                        RewriterBase &rewriter,
                                        const Regrouping &regrouping,
                                        SizeProvider &sizes) {
  StructuredKind kind = getStructuredKind(op);
  recoverIndices(op.getBlock(), rewriter, regrouping, sizes);
  const DimList &input = regrouping.ports.front();
  const DimList &output = regrouping.ports.back();

  switch (kind) {
  case StructuredKind::Mapped:
    if (auto generic = dyn_cast<linalg::GenericOp>(*op)) {
      generic.setIteratorTypesAttr(getNewIterators(op, regrouping));
      generic.setIndexingMapsAttr(getNewMaps(op, regrouping));
    } else {
      cast<linalg::ElementwiseOp>(*op).setIndexingMapsAttr(
          getNewMaps(op, regrouping));
    }
    return op;
  case StructuredKind::Pointwise:
    return op;
  case StructuredKind::Transpose:
    cast<linalg::TransposeOp>(*op).setPermutation(
        llvm::map_to_vector(output, [&](int loop) -> int64_t {
          return llvm::find(input, loop) - input.begin();
        }));
    return op;
  case StructuredKind::Broadcast:
    cast<linalg::BroadcastOp>(*op).setDimensions(getMissingDims(output, input));
    return op;
  case StructuredKind::Reduce:
    cast<linalg::ReduceOp>(*op).setDimensions(getMissingDims(input, output));
    return op;
  case StructuredKind::Contraction:
    return rebuildContraction(op, rewriter, regrouping,
                              getNewMaps(op, regrouping));
  case StructuredKind::FixedRank:
    if (Operation *named = rebuildWithoutMultiplier(op, rewriter, regrouping))
      return named;
    return rebuildAsGeneric(op, rewriter, regrouping,
                            getNewMaps(op, regrouping));
  }
  llvm_unreachable("unknown kind of structured op");
}
