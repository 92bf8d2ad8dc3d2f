//===- Generators.cpp - Rules for ops that list or compute elements -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Indices.h"
#include "Models/Models.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
struct FromElementsModel
    : RegroupOpInterface::ExternalModel<FromElementsModel,
                                        tensor::FromElementsOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    auto type = cast<tensor::FromElementsOp>(op).getType();
    // A list of sizes must stay where the tracing of sizes can see it.
    if (type.getRank() <= 1 && type.getElementType().isIntOrIndex() &&
        llvm::none_of(
            op->getUsers(),
            llvm::IsaPred<tensor::ExpandShapeOp, tensor::CollapseShapeOp>))
      return failure();
    return getElementwiseRule(op, type.getRank());
  }

  Operation *rebuild(Operation *op, RewriterBase &, const Regrouping &,
                     SizeProvider &) const {
    return op;
  }
};

struct GenerateModel
    : RegroupOpInterface::ExternalModel<GenerateModel, tensor::GenerateOp> {
  FailureOr<Rule> getRule(Operation *op) const {
    Region &body = op->getRegion(0);
    Rule rule = getElementwiseRule(op, body.getNumArguments());
    for (auto [loop, index] : llvm::zip_equal(rule.loops, body.getArguments()))
      loop.isIndexed = !index.use_empty();
    setDynamicSizes(rule, /*port=*/0, op, op->getOperands());
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &rewriter,
                     const Regrouping &regrouping, SizeProvider &sizes) const {
    auto generate = cast<tensor::GenerateOp>(op);
    SmallVector<Value> extents;
    for (auto [dim, size] : llvm::enumerate(generate.getType().getShape()))
      if (ShapedType::isDynamic(size))
        extents.push_back(getValueOrCreateConstantIndexOp(
            rewriter, op->getLoc(), sizes.getDimSize(0, dim)));
    generate.getDynamicExtentsMutable().assign(extents);

    Block &body = generate.getBody().front();
    unsigned numOld = body.getNumArguments();
    for (unsigned loop = 0; loop < regrouping.numLoops; ++loop)
      body.addArgument(rewriter.getIndexType(), op->getLoc());
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPointToStart(&body);
    for (const Regrouping::Group &group : regrouping.groups) {
      if (llvm::all_of(group.from, [&](unsigned loop) {
            return body.getArgument(loop).use_empty();
          }))
        continue;
      SmallVector<Value> recovered = convertIndices(
          rewriter, op->getLoc(),
          llvm::map_to_vector(group.to,
                              [&](unsigned loop) -> Value {
                                return body.getArgument(numOld + loop);
                              }),
          group.to, [&](unsigned loop) { return sizes.getNewExtent(loop); },
          group.from, [&](unsigned loop) { return sizes.getOldExtent(loop); });
      for (auto [loop, index] : llvm::zip_equal(group.from, recovered))
        rewriter.replaceAllUsesWith(body.getArgument(loop), index);
    }
    body.eraseArguments(0, numOld);
    return op;
  }
};
} // namespace

void reshape::attachGeneratorModels(MLIRContext *context) {
  tensor::FromElementsOp::attachInterface<FromElementsModel>(*context);
  tensor::GenerateOp::attachInterface<GenerateModel>(*context);
}
