//===- RuleVerifier.cpp - Say what is wrong with a rule -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Interfaces/Rule.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape;
using llvm::formatv;

static std::string findFlawOfPort(const Rule &rule, const Port &port,
                                  Operation *op) {
  if (!port.operand && !port.result)
    return "names neither an operand nor a result";
  if (port.operand >= op->getNumOperands() ||
      port.result >= op->getNumResults())
    return "names an operand or result that the op lacks";
  for (Value value : {port.operand ? op->getOperand(*port.operand) : Value(),
                      port.result ? op->getResult(*port.result) : Value()}) {
    if (!value)
      continue;
    if (!isa<RankedTensorType, MemRefType>(value.getType()))
      return "is no ranked tensor or memref";
    size_t rank = cast<ShapedType>(value.getType()).getRank();
    if (rank != port.dims.size())
      return formatv("lists {0} dims, but its type has {1}", port.dims.size(),
                     rank);
  }
  for (int loop : port.dims)
    if (loop < kOpaqueDim || loop >= static_cast<int>(rule.loops.size()))
      return formatv("names loop {0}, but there are {1} loops", loop,
                     rule.loops.size());
  return {};
}

static StringRef findFlawOfSize(const Rule &rule, const SizeRelation &relation,
                                Operation *op) {
  auto exists = [&](SizeRelation::PortDim place) {
    return place.port < rule.ports.size() &&
           place.dim < rule.ports[place.port].dims.size();
  };
  if (!exists(relation.size) || !llvm::all_of(relation.dims, exists))
    return "names a port or dim that the rule lacks";
  for (SizeRelation::PortDim term : relation.dims)
    if (!rule.ports[term.port].operand)
      return "adds a dim of a result";
  for (OpFoldResult amount : relation.amounts) {
    auto value = dyn_cast_if_present<Value>(amount);
    if (value ? !value.getType().isIndex() || value.getDefiningOp() == op
              : !amount || !isa<IntegerAttr>(cast<Attribute>(amount)))
      return "adds what is neither an integer attribute nor an index operand";
  }
  return relation.scale < 1 ? "has a scale below 1" : "";
}

std::string reshape::findFlaw(const Rule &rule, Operation *op) {
  if (rule.ports.empty())
    return "it has no port";
  for (auto [index, port] : llvm::enumerate(rule.ports))
    if (std::string flaw = findFlawOfPort(rule, port, op); !flaw.empty())
      return formatv("port {0} {1}", index, flaw);
  for (auto [index, relation] : llvm::enumerate(rule.sizes))
    if (StringRef flaw = findFlawOfSize(rule, relation, op); !flaw.empty())
      return formatv("size {0} {1}", index, flaw);
  if (rule.unitDims == UnitDimPolicy::Paired && rule.ports.size() != 3)
    return "the policy Paired needs three ports";
  for (auto [index, loop] : llvm::enumerate(rule.loops))
    if (loop.scale > 1 &&
        (loop.kind != LoopKind::Frozen || rule.ports.size() != 2 ||
         rule.ports[0].isScaled == rule.ports[1].isScaled))
      return formatv("loop {0} has a scale, so it must be frozen, and one of "
                     "two ports must be scaled",
                     index);
  return {};
}
