//===- Signatures.cpp - Tell which ops are alike --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Signatures.h"

#include "Models/Models.h"
#include "Sizes/ShapeFacts.h"

using namespace mlir;
using namespace mlir::reshape;

/// An op with the name and properties of `op`, and nothing else.
static OwningOpRef<Operation *> saveProperties(Operation *op) {
  return Operation::create(op->getLoc(), op->getName(), {}, {},
                           DictionaryAttr::get(op->getContext()),
                           op->getPropertiesStorage(), {}, /*numRegions=*/0);
}

Signature Signatures::get(Operation *op) {
  if (!dependsOnlyOnSignature(op))
    return kNoSignature;
  MemoKey key;
  key.add(op->getName().getAsOpaquePointer());
  key.add(op->hashProperties());
  for (OpOperand &operand : op->getOpOperands())
    key.add(operand.get().getType().getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    key.add(type.getAsOpaquePointer());
  const Signature *known = numbers.get(key, [&]() -> std::optional<Signature> {
    if (!hasOnlyStaticShapes(op))
      return std::nullopt;
    properties.push_back(saveProperties(op));
    return properties.size() - 1;
  });
  // The key has only a hash of the properties.
  return known && op->getName().compareOpProperties(
                      properties[*known].get()->getPropertiesStorage(),
                      op->getPropertiesStorage())
             ? *known
             : kNoSignature;
}
