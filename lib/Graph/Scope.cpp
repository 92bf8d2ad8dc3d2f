//===- Scope.cpp - The ops that a graph rewrite may change ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Scope.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

Scope::Scope(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers,
             NameKeeper nameKeeper)
    : ops(ops), listed(ops.begin(), ops.end()),
      barriers(barriers.begin(), barriers.end()),
      nameKeeper(std::move(nameKeeper)) {}

bool Scope::covers(const DenseSet<Operation *> &set, Operation *op) {
  if (set.empty())
    return false;
  while (op && !set.contains(op))
    op = op->getParentOp();
  return op;
}

static bool isFunctionLike(Operation *op) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         !op->hasTrait<OpTrait::SymbolTable>();
}

SmallVector<Scope::Part> Scope::getParts() const {
  llvm::MapVector<Operation *, SmallVector<Operation *>> parts;
  DenseSet<Operation *> seen;
  for (Operation *op : ops) {
    if (!seen.insert(op).second || contains(op->getParentOp()))
      continue;
    Operation *isolated =
        op->hasTrait<OpTrait::IsIsolatedFromAbove>()
            ? op
            : op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    if (isolated && isolated != op && isFunctionLike(isolated)) {
      parts[isolated].push_back(op);
      continue;
    }
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
      if (!isFunctionLike(nested))
        return WalkResult::advance();
      parts.try_emplace(nested);
      return WalkResult::skip();
    });
  }
  SmallVector<Part> list;
  for (auto &[function, inside] : parts)
    list.push_back({function, std::move(inside)});
  return list;
}
