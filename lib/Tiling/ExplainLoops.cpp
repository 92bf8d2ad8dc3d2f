//===- ExplainLoops.cpp - Why a tensor stays between loops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/OpKinds.h"
#include "Sizes/ShapeFacts.h"
#include "Solver/Explanation.h"
#include "Tiling/BlockFlow.h"
#include "Tiling/Grouping.h"
#include "mlir-reshape/Analysis/Explain.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;
using namespace mlir::reshape;

static StringRef describe(Split split) {
  switch (split) {
  case Split::Write:
    return "a write, a call or a check of a computed value stands between it "
           "and its reader";
  case Split::ReadsWhole:
    return "its reader also needs all of a result of the same group, as for a "
           "lookup or a scalar";
  case Split::NoSharedLoop:
    return "no loop is parallel both in the ops that write it and in those "
           "that read it";
  case Split::InPlace:
    return "one loop would overwrite a tensor that other tiles still read";
  case Split::PathOutside:
    return "its reader also depends on it through an op outside the group";
  case Split::Cost:
    return "one loop would move more bytes, as it reads operands again for "
           "each tile; a larger tile_bytes may help";
  case Split::TooLarge:
    return "the group, or the code up to its reader, is too long";
  }
  llvm_unreachable("unknown kind of split");
}

/// The compute ops that read `tensor`, maybe through views.
static void collectReaders(Value tensor, SetVector<Operation *> &readers) {
  for (SmallVector<Value> views = {tensor}; !views.empty();) {
    for (Operation *user : views.pop_back_val().getUsers()) {
      if (isReshapeOrCast(user) || isa<tensor::ExtractSliceOp>(user))
        views.push_back(user->getResult(0));
      else if (isCompute(user))
        readers.insert(user);
    }
  }
}

/// Empty if `reader` gets the result of `producer` tile by tile.
static std::string findCause(const BlockFlow &block, Grouping &grouping,
                             Operation *producer, Operation *reader) {
  unsigned above = block.nodes.at(producer);
  if (!block.members.contains(above))
    return referByName(producer) +
           " that writes it can join no loop, because " +
           block.whyNoMember(producer);
  if (reader->getBlock() != producer->getBlock())
    return "it is read inside a body, a loop or a branch";
  unsigned below = block.nodes.at(reader);
  if (!block.members.contains(below))
    return referByName(reader) + " that reads it can join no loop, because " +
           block.whyNoMember(reader);
  const Group &group = grouping.getGroup(above);
  if (!group.contains(below))
    return describe(grouping.explain(above, below)).str();
  return group.tiles.needsLoop() ? "" : "its ops fit tile_bytes without a loop";
}

static void explainBlock(const BlockFlow &block, int64_t tileBytes,
                         SmallVectorImpl<LoopExplanation> &explanations) {
  Grouping grouping(block.flow, tileBytes);
  for (Operation *op : block.ops) {
    if (!isCompute(op) || isa<tensor::ExtractSliceOp>(op) ||
        canRemakeInTiles(op))
      continue;
    for (OpResult result : op->getResults()) {
      SetVector<Operation *> readers;
      if (isa<TensorType>(result.getType()))
        collectReaders(result, readers);
      for (Operation *reader : llvm::reverse(readers)) {
        if (std::string cause = findCause(block, grouping, op, reader);
            !cause.empty()) {
          explanations.push_back({result, reader, std::move(cause)});
          break;
        }
      }
    }
  }
}

SmallVector<LoopExplanation, 0>
reshape::explainLoops(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers,
                      LoopOptions options) {
  SmallVector<LoopExplanation, 0> explanations;
  Scope whole(ops, barriers);
  for (const Scope::Part &original : whole.getParts()) {
    // The first step of `fuse_loops` changes the IR, so it gets a copy.
    IRMapping mapping;
    OwningOpRef<Operation *> copy(original.function->clone(mapping));
    auto translate = [&](ArrayRef<Operation *> listed, bool coversFunction) {
      SmallVector<Operation *> copies(coversFunction, *copy);
      for (Operation *op : listed)
        if (Operation *copied = mapping.lookupOrNull(op))
          copies.push_back(copied);
      return copies;
    };
    Scope scope(translate(ops, original.isWhole()),
                translate(barriers, whole.isBarrier(original.function)));
    DenseMap<Operation *, Operation *> origins;
    for (auto [from, to] : mapping.getOperationMap())
      origins[to] = from;

    size_t numEarlier = explanations.size();
    for (Scope::Part &part : scope.getParts()) {
      IRRewriter rewriter(copy->getContext());
      forwardDims(rewriter, scope, part);
      ProgramOrder order;
      ShapeFacts facts(order);
      Motion motion;
      for (Block *block : findFusibleBlocks(part, scope, order))
        explainBlock(BlockFlow(*block, scope, facts.getTracer(), motion),
                     options.tileBytes, explanations);
    }
    for (LoopExplanation &each : llvm::drop_begin(explanations, numEarlier)) {
      each.tensor = origins.at(each.tensor.getOwner())
                        ->getResult(each.tensor.getResultNumber());
      each.reader = origins.at(each.reader);
    }
  }
  llvm::erase_if(explanations, [&](const LoopExplanation &each) {
    return !whole.contains(each.tensor.getOwner()) &&
           !whole.contains(each.reader);
  });
  return explanations;
}

void reshape::emitSummary(ArrayRef<LoopExplanation> explanations) {
  for (auto [first, count] : countKinds(
           llvm::map_to_vector(explanations, [](const LoopExplanation &each) {
             return StringRef(each.cause);
           })))
    emitRemark(explanations[first].tensor.getLoc())
        << count
        << (count == 1 ? " tensor stays: "
                       : " tensors stay, such as this one: ")
        << explanations[first].cause;
}
