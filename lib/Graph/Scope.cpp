//===- Scope.cpp - The ops that a graph rewrite may change ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graph/Scope.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::reshape;

Scope::Scope(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers)
    : ops(ops), listed(ops.begin(), ops.end()),
      barriers(barriers.begin(), barriers.end()) {}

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

SmallVector<Operation *> Scope::getFunctions() const {
  SetVector<Operation *> functions;
  for (Operation *op : ops) {
    Operation *outermost = nullptr;
    for (Operation *parent = op; parent; parent = parent->getParentOp())
      if (isFunctionLike(parent))
        outermost = parent;
    if (outermost) {
      functions.insert(outermost);
      continue;
    }
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
      if (!isFunctionLike(nested))
        return WalkResult::advance();
      functions.insert(nested);
      return WalkResult::skip();
    });
  }
  return functions.takeVector();
}
