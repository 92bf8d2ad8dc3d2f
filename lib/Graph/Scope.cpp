//===- Scope.cpp - The ops that a graph rewrite may change ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Scope.h"

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::reshape;

Scope::Scope(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers,
             NameKeeper nameKeeper)
    : listed(ops), barriers(barriers), nameKeeper(std::move(nameKeeper)) {}

bool Scope::covers(const OpList &list, Operation *op) {
  if (list.empty())
    return false;
  while (op && !list.contains(op))
    op = op->getParentOp();
  return op;
}

static bool isFunctionLike(Operation *op) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         !op->hasTrait<OpTrait::SymbolTable>();
}

SmallVector<Scope::Part> Scope::getParts() const {
  llvm::MapVector<Operation *, OpList> parts;
  for (Operation *op : listed.getOps()) {
    if (contains(op->getParentOp()))
      continue;
    Operation *isolated =
        op->hasTrait<OpTrait::IsIsolatedFromAbove>()
            ? op
            : op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    if (isolated && isolated != op && isFunctionLike(isolated)) {
      parts[isolated].add(op);
      continue;
    }
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
      if (!isFunctionLike(nested))
        return WalkResult::advance();
      parts.try_emplace(nested, nested);
      return WalkResult::skip();
    });
  }
  SmallVector<Part> list;
  for (auto &[function, inside] : parts)
    list.push_back({function, std::move(inside)});
  return list;
}

SmallVector<Operation *> Scope::Part::sortTops(ProgramOrder &order) const {
  SmallVector<Operation *> ops = tops.getOps();
  llvm::erase_if(ops, [&](Operation *op) {
    return !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           (!order.isOrdered(op->getBlock()) ||
            op->getParentOfType<linalg::LinalgOp>());
  });
  order.sort(ops);
  return ops;
}
