//===- LongConcats.cpp - Refuse a reshape in constant time ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Regroup/LongConcats.h"

#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "Sizes/SpaceBuilder.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

static bool isLongConcat(Operation *op) {
  return isa<tensor::ConcatOp>(op) && op->getNumOperands() > 32;
}

void reshape::noteRefusal(RewriteCache &cache, Operation *op,
                          const LoopSpace &space) {
  if (!isLongConcat(op))
    return;
  // A cut that fails on some piece fails on one that lowers the common divisor.
  SmallVector<unsigned> decisive;
  Shape divisors(space.loops.size(), 0);
  for (const SizedPort &port : ArrayRef(space.ports).drop_back()) {
    Shape before = divisors;
    for (auto [divisor, extent] : llvm::zip_equal(divisors, port.shape))
      divisor = getCommonDivisor(divisor, extent);
    if (divisors != before)
      decisive.push_back(*port.operand);
  }
  cache.decisiveOperands[op] = std::move(decisive);
}

llvm::Error reshape::refuseQuickly(RewriteCache &cache, const Push &push,
                                   Operation *op, ArrayRef<unsigned> operands,
                                   ShapeFacts &facts) {
  auto noted = cache.decisiveOperands.find(op);
  if (noted == cache.decisiveOperands.end() || !isLongConcat(op))
    return llvm::Error::success();
  SmallVector<unsigned> sample(operands);
  for (unsigned number : noted->second)
    if (number < op->getNumOperands() && !llvm::is_contained(sample, number))
      sample.push_back(number);
  Rule rule = getConcatRuleFor(op, sample, /*withResult=*/operands.empty());
  if (llvm::any_of(rule.ports, [&](const Port &port) {
        return !whyNotPlain(getPortValue(op, port).getType()).empty();
      }))
    return llvm::Error::success();

  facts.learnAbove(op, rule);
  LoopSpace space;
  if (sizeRule(op, rule, facts, space))
    return llvm::Error::success();
  auto ports = llvm::to_vector(llvm::seq<unsigned>(operands.size()));
  if (ports.empty())
    ports.push_back(sample.size());
  return planPush(push, op, space, ports, facts).takeError();
}
