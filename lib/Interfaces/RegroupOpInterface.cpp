//===- RegroupOpInterface.cpp - Op interface ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Interfaces/RegroupOpInterface.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;
using namespace mlir::reshape;

#include "mlir-reshape/Interfaces/RegroupOpInterface.cpp.inc"

Rule reshape::getElementwiseRule(Operation *op, unsigned rank) {
  Rule rule;
  rule.loops.resize(rank);
  rule.unitDims = UnitDimPolicy::Shared;
  auto dims = llvm::to_vector<6>(llvm::seq<int>(static_cast<int>(rank)));
  for (OpOperand &operand : op->getOpOperands())
    if (isa<RankedTensorType, MemRefType>(operand.get().getType()))
      rule.ports.push_back({operand.getOperandNumber(), std::nullopt, dims});
  for (OpResult result : op->getResults())
    if (isa<RankedTensorType>(result.getType()))
      rule.ports.push_back({std::nullopt, result.getResultNumber(), dims});
  return rule;
}

std::optional<unsigned> Regrouping::getNewLoop(unsigned oldLoop) const {
  for (const Group &group : groups)
    if (llvm::is_contained(group.from, oldLoop) && !group.to.empty())
      return group.to.front();
  return std::nullopt;
}

std::optional<unsigned>
Regrouping::getInnermostNewLoop(unsigned oldLoop) const {
  for (const Group &group : groups)
    if (llvm::is_contained(group.from, oldLoop) && !group.to.empty())
      return group.to.back();
  return std::nullopt;
}

SizeProvider::~SizeProvider() = default;
