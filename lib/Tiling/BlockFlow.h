//===- BlockFlow.h - Read a block for loop fusion ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TILING_BLOCKFLOW_H
#define MLIR_RESHAPE_TILING_BLOCKFLOW_H

#include "Analysis/Motion.h"
#include "Graph/Scope.h"
#include "Tiling/Member.h"

namespace mlir::reshape {

/// The dataflow of a block, with the IR behind it.
class BlockFlow {
public:
  BlockFlow(Block &block, const Scope &scope, SizeTracer &tracer,
            Motion &motion);

  /// Whether a tile may make the fill, splat or view `op` again.
  bool mayRepeat(Operation *op) const;
  /// Why `op` can be in no group, as the end of "... because".
  std::string whyNoMember(Operation *op) const;

  Dataflow flow;
  /// One for each node.
  SmallVector<Operation *, 0> ops;
  DenseMap<Operation *, unsigned> nodes;
  DenseMap<unsigned, Member> members;
  /// One for each tensor.
  SmallVector<Value, 0> values;

private:
  llvm::Expected<Member> describe(Operation *op) const;
  unsigned getTensor(Value value);
  void addNeed(unsigned node, Value value);
  void addMember(unsigned node, Member member);
  void addOther(unsigned node);
  void orderOverwrites(unsigned node);

  Block &block;
  const Scope &scope;
  SizeTracer &tracer;
  Motion &motion;
  DenseMap<Value, unsigned> tensors;
  /// For a view: the tensor above all views that a tile may repeat.
  DenseMap<Value, Value> roots;
  /// For the owner of a buffer: who has read it since it was last overwritten.
  DenseMap<Value, SmallVector<unsigned, 2>> readers;
};

/// The blocks in `part` in which `fuse_loops` looks for groups.
SmallVector<Block *> findFusibleBlocks(const Scope::Part &part,
                                       const Scope &scope, ProgramOrder &order);

/// `forwardDims` for the ops of those blocks.
void forwardDims(RewriterBase &rewriter, Scope &scope, Scope::Part &part);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TILING_BLOCKFLOW_H
