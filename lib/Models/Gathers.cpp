//===- Gathers.cpp - Rules for gather and scatter -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

/// There is a loop for each batch dim of the indices, and for each dim of the
/// table that they do not pick from. The ports are the table, the indices and
/// the picked elements; their operands are left to the caller.
static Rule getLookupRule(RankedTensorType table, RankedTensorType indices,
                          RankedTensorType picked, ArrayRef<int64_t> dims) {
  Rule rule;
  rule.loops.resize(indices.getRank() - 1);
  rule.ports.resize(3);
  rule.ports[1].dims = rule.ports[2].dims = getIdentityDims(rule.loops.size());
  rule.ports[1].dims.push_back(kOpaqueDim);
  bool keepsRank = picked.getRank() == indices.getRank() - 1 + table.getRank();
  for (int64_t dim = 0; dim < table.getRank(); ++dim) {
    if (llvm::is_contained(dims, dim)) {
      rule.ports[0].dims.push_back(kOpaqueDim);
      rule.ports[2].dims.append(keepsRank, kUnitDim);
      continue;
    }
    for (unsigned port : {0, 2})
      rule.ports[port].dims.push_back(static_cast<int>(rule.loops.size()));
    rule.loops.emplace_back();
  }
  return rule;
}

static SmallVector<int64_t> getPickedDims(const Regrouping &regrouping) {
  SmallVector<int64_t> dims;
  for (auto [dim, loop] : llvm::enumerate(regrouping.ports.front()))
    if (loop == kOpaqueDim)
      dims.push_back(static_cast<int64_t>(dim));
  return dims;
}

namespace {
struct GatherModel
    : RegroupOpInterface::ExternalModel<GatherModel, tensor::GatherOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    auto gather = cast<tensor::GatherOp>(op);
    Rule rule = getLookupRule(gather.getSourceType(), gather.getIndicesType(),
                              gather.getResultType(), gather.getGatherDims());
    rule.ports[0].operand = 0;
    rule.ports[1].operand = 1;
    rule.ports[2].result = 0;
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    cast<tensor::GatherOp>(op).setGatherDims(getPickedDims(regrouping));
    return op;
  }
};

struct ScatterModel
    : RegroupOpInterface::ExternalModel<ScatterModel, tensor::ScatterOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    auto scatter = cast<tensor::ScatterOp>(op);
    Rule rule =
        getLookupRule(scatter.getDestType(), scatter.getIndicesType(),
                      scatter.getSourceType(), scatter.getScatterDims());
    rule.ports[0].operand = 1;
    rule.ports[0].result = 0;
    rule.ports[1].operand = 2;
    rule.ports[2].operand = 0;
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    cast<tensor::ScatterOp>(op).setScatterDims(getPickedDims(regrouping));
    return op;
  }
};
} // namespace

void reshape::attachGatherModels(MLIRContext *context) {
  tensor::GatherOp::attachInterface<GatherModel>(*context);
  tensor::ScatterOp::attachInterface<ScatterModel>(*context);
}
