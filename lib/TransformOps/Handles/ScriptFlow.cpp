//===- ScriptFlow.cpp - What a script does around an op -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/Handles/ScriptFlow.h"

using namespace mlir;
using namespace mlir::reshape;

ArrayRef<Operation *> ScriptFlow::getCallers(Operation *sequence) {
  Operation *script = sequence;
  while (script->getParentOp())
    script = script->getParentOp();
  if (searchedScripts.insert(script).second) {
    SymbolTableCollection symbols;
    script->walk<WalkOrder::PreOrder>([&](Operation *op) {
      // The script may share its module with the payload.
      if (!isa_and_present<transform::TransformDialect>(op->getDialect()))
        return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::advance()
                                                    : WalkResult::skip();
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        if (Operation *callee = symbols.lookupNearestSymbolFrom(op, name))
          callers[callee].push_back(op);
      });
      return WalkResult::advance();
    });
  }
  return callers[sequence];
}

Surroundings ScriptFlow::getSurroundings(Operation *transformOp) {
  Surroundings found;
  found.sites = {transformOp};
  SmallPtrSet<Operation *, 8> seen;
  for (size_t i = 0; i < found.sites.size(); ++i) {
    found.isInWalk |= i > 0 && !isa<transform::IncludeOp>(found.sites[i]);
    for (Operation *op = found.sites[i];
         (op = op->getParentOp()) && seen.insert(op).second;) {
      if (auto loop = dyn_cast<transform::ForeachOp>(op))
        found.loops.push_back(loop);
      if (auto trial = dyn_cast<transform::AlternativesOp>(op))
        found.alternatives.push_back(trial);
      if (isa<transform::NamedSequenceOp>(op))
        llvm::append_range(found.sites, getCallers(op));
    }
  }
  return found;
}

/// Whether `user` may run, or still be running, after `site`. Both are in or
/// below `home`, which defines the handle.
static bool mayReadAfter(Operation *user, Operation *site, Block *home) {
  Operation *step = site, *userStep = nullptr;
  while (!(userStep = step->getBlock()->findAncestorOpInBlock(*user)))
    step = step->getParentOp();
  if (step->isBeforeInBlock(userStep))
    return true;
  if (userStep == step && user != step)
    return true;
  if (user == step && isa<transform::ForeachMatchOp, transform::AlternativesOp,
                          transform::CollectMatchingOp>(user))
    return true;
  // An earlier user comes again only in a loop.
  for (; step->getBlock() != home; step = step->getParentOp())
    if (!isa<transform::SequenceOp, transform::AlternativesOp>(
            step->getParentOp()))
      return true;
  return false;
}

bool Surroundings::isLive(Value handle) const {
  Block *home = handle.getParentBlock();
  auto seeing = llvm::filter_to_vector(sites, [&](Operation *site) {
    return home->findAncestorOpInBlock(*site);
  });
  return seeing.empty() || llvm::any_of(seeing, [&](Operation *site) {
           return llvm::any_of(handle.getUsers(), [&](Operation *user) {
             return mayReadAfter(user, site, home);
           });
         });
}

bool Surroundings::mayBeConsumed(Value handle) const {
  Block *home = handle.getParentBlock();
  return llvm::any_of(handle.getUsers(), [&](Operation *user) {
    auto transform = dyn_cast<transform::TransformOpInterface>(user);
    if (!transform || !transform::isHandleConsumed(handle, transform))
      return false;
    Operation *userStep = home->findAncestorOpInBlock(*user);
    return llvm::any_of(sites, [&](Operation *site) {
      Operation *step = home->findAncestorOpInBlock(*site);
      return step && !step->isBeforeInBlock(userStep);
    });
  });
}

transform::ForeachOp Surroundings::findLoopOver(Value handle) const {
  for (transform::ForeachOp loop : loops)
    if (llvm::is_contained(loop.getTargets(), handle))
      return loop;
  return nullptr;
}
