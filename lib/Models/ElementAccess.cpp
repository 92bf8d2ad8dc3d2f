//===- ElementAccess.cpp - Rules for tensor.extract and insert ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Indices.h"
#include "Models/Models.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// MLIR may hoist a delinearization to where the tensor is empty.
static OpFoldResult makeDivisor(OpBuilder &builder, Location loc,
                                OpFoldResult extent) {
  auto value = dyn_cast<Value>(extent);
  if (!value)
    return extent;
  return arith::MaxSIOp::create(builder, loc, value,
                                createIndex(builder, loc, 1))
      .getResult();
}

namespace {
template <typename OpTy>
struct ElementAccessModel
    : RegroupOpInterface::ExternalModel<ElementAccessModel<OpTy>, OpTy> {
  FailureOr<Rule> getRule(Operation *op) const {
    size_t rank = cast<OpTy>(op).getIndices().size();
    Rule rule;
    rule.unitDims = UnitDimPolicy::Free;
    rule.loops.resize(rank);
    for (Loop &loop : rule.loops)
      loop.isIndexed = true;
    if constexpr (std::is_same_v<OpTy, tensor::InsertOp>)
      rule.ports.push_back({1, 0, getIdentityDims(rank)});
    else
      rule.ports.push_back({0, std::nullopt, getIdentityDims(rank)});
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &rewriter,
                     const Regrouping &regrouping, SizeProvider &sizes) const {
    auto access = cast<OpTy>(op);
    SmallVector<Value> loopIndices(regrouping.numLoops);
    for (const Regrouping::Group &group : regrouping.groups) {
      if (group.from.empty())
        continue;
      SmallVector<Value> converted = convertIndices(
          rewriter, op->getLoc(),
          llvm::map_to_vector(group.from,
                              [&](unsigned loop) -> Value {
                                return access.getIndices()[loop];
                              }),
          group.from, [&](unsigned loop) { return sizes.getOldExtent(loop); },
          group.to,
          [&](unsigned loop) {
            return makeDivisor(rewriter, op->getLoc(),
                               sizes.getNewExtent(loop));
          });
      for (auto [loop, index] : llvm::zip_equal(group.to, converted))
        loopIndices[loop] = index;
    }

    SmallVector<Value> indices;
    Value zero;
    for (int loop : regrouping.ports.front()) {
      bool isUnit = loop == kUnitDim || !loopIndices[loop];
      if (isUnit && !zero)
        zero = createIndex(rewriter, op->getLoc(), 0);
      indices.push_back(isUnit ? zero : loopIndices[loop]);
    }
    access.getIndicesMutable().assign(indices);
    return op;
  }
};
} // namespace

void reshape::attachElementAccessModels(MLIRContext *context) {
  tensor::ExtractOp::attachInterface<ElementAccessModel<tensor::ExtractOp>>(
      *context);
  tensor::InsertOp::attachInterface<ElementAccessModel<tensor::InsertOp>>(
      *context);
}
