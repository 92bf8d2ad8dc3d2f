//===- Recipes.h - The ops of random programs -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_GENERATOR_RECIPES_H
#define MLIR_RESHAPE_TEST_RANDOM_GENERATOR_RECIPES_H

#include "Generator/Writer.h"

namespace mlir::reshape::fuzz {

// A recipe writes a few ops that use `x`, and returns their result.

// Reshapes and casts, of tensors and of memrefs.
Tensor regroup(Writer &w, Tensor x);
Tensor recast(Writer &w, Tensor x);
/// The result has the extents of `shape`, but may hide or show others.
Tensor reshapeTo(Writer &w, Tensor x, const Shape &shape);
Tensor reshapeToRank(Writer &w, Tensor x, int64_t rank);
/// The result has exactly the type for `shape`.
Tensor castTo(Writer &w, Tensor x, const Shape &shape);
/// Another shape with as many elements.
Shape drawRegrouping(Writer &w, const Shape &shape);
Tensor bufferArgument(Writer &w, Shape shape, bool mayHaveGaps = true);

// Linalg ops, on tensors and on memrefs.
Tensor generic(Writer &w, const Tensor &x);
Tensor unary(Writer &w, const Tensor &x);
Tensor binary(Writer &w, const Tensor &x);
Tensor transpose(Writer &w, const Tensor &x);
Tensor broadcast(Writer &w, const Tensor &x);
Tensor reduce(Writer &w, const Tensor &x);
Tensor contraction(Writer &w, const Tensor &x);
Tensor convolution(Writer &w, const Tensor &x);
/// Writes `head ins(...) outs(...)`, and then `tail` or else the result type.
Tensor emitLinalg(Writer &w, const Twine &head, ArrayRef<Tensor> inputs,
                  Tensor init, std::optional<std::string> tail = {});
/// The named op `op` where the element type has it, and else a sum.
Tensor emitUnary(Writer &w, StringRef op, const Tensor &x, const Tensor &init);
/// The name and attributes of a generic whose operands have these loops.
std::string formatGeneric(ArrayRef<SmallVector<int64_t>> operands,
                          int64_t loopCount, bool isContract = false);
/// The body and the result type of a generic that sums products.
std::string formatProductSum(Writer &w, const Tensor &init);
std::string affineMap(int64_t loopCount, ArrayRef<std::string> subscripts);
std::string affineMap(int64_t loopCount, ArrayRef<int64_t> loops);

// Ops on tensors only.
Tensor softmax(Writer &w, const Tensor &x);
Tensor attention(Writer &w, const Tensor &x);
/// Adds each product to a window of its result, and may leave a row unwritten.
Tensor transposedConvolution(Writer &w, const Tensor &x);
/// Has a named op that reads `linalg.index`.
Tensor noise(Writer &w, const Tensor &x);
/// The `arith` op for "add", "sub" or "mul", on two tensors of one type.
Tensor combine(Writer &w, StringRef verb, const Tensor &x, const Tensor &y);
Tensor arithmetic(Writer &w, const Tensor &x);
Tensor bitcast(Writer &w, const Tensor &x);
Tensor extract(Writer &w, const Tensor &x);
Tensor pad(Writer &w, const Tensor &x);
Tensor extractSlice(Writer &w, const Tensor &x);
Tensor insertSlice(Writer &w, const Tensor &x);
Tensor concat(Writer &w, const Tensor &x);
Tensor pack(Writer &w, const Tensor &x);
Tensor unpack(Writer &w, const Tensor &x);
Tensor conditional(Writer &w, const Tensor &x);
Tensor sequentialLoop(Writer &w, const Tensor &x);
Tensor loopOfTwo(Writer &w, const Tensor &x);
/// A loop of no trips, whose body would trap.
Tensor idleLoop(Writer &w, const Tensor &x);
Tensor parallelLoop(Writer &w, const Tensor &x);
Tensor whileLoop(Writer &w, const Tensor &x);
Tensor switched(Writer &w, const Tensor &x);
Tensor strided(Writer &w, const Tensor &x);
Tensor rolled(Writer &w, const Tensor &x);
Tensor gather(Writer &w, const Tensor &x);
Tensor generate(Writer &w, const Tensor &x);
Tensor materialize(Writer &w, const Tensor &x);

Tensor tiledLoop(Writer &w, const Tensor &x);
Tensor withScalar(Writer &w, const Tensor &x);
Tensor overwrite(Writer &w, const Tensor &x);

// What the fusion ops are for.
/// A generic or a `linalg.contract` that sums products, with any maps.
Tensor einsum(Writer &w, const Tensor &x);
/// A mover, and an op that reads it.
Tensor moved(Writer &w, const Tensor &x);
/// A broadcast of a new argument, or a function of one.
Tensor repeated(Writer &w, const Shape &shape);
/// A detour through other element types.
Tensor converted(Writer &w, const Tensor &x);
/// `(x + y) - y`, which is not `x`.
Tensor cancelled(Writer &w, const Tensor &x);

// Two readers, and between them a write to what the first one reads.
Tensor global(Writer &w, const Tensor &x);
Tensor buffer(Writer &w, const Tensor &x);

// Ops that may not return, or that end a block.
Tensor guarded(Writer &w, const Tensor &x);
Tensor call(Writer &w, const Tensor &x);
Tensor branch(Writer &w, const Tensor &x);

/// Writes ops that start from `x` and end in a value of its type.
std::string writeRegionBody(Writer &w, const Tensor &x);
/// Code that never runs may assume other extents than the true ones, so what
/// it says about them must stay inside it.
Tensor pretend(Writer &w, Tensor x);

// Tensors and ops that the rewrites must leave alone.
Tensor encoded(Writer &w, const Tensor &x);
Tensor unranked(Writer &w, const Tensor &x);
Tensor insert(Writer &w, const Tensor &x);

/// Adds `count` compute ops to the pool, with reshapes between them.
void grow(Writer &w, int64_t count);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_GENERATOR_RECIPES_H
