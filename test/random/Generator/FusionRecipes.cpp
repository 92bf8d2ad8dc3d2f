//===- FusionRecipes.cpp - Movers and contractions, written out -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

/// The name and attributes of a generic whose operands have these loops.
static std::string formatGeneric(ArrayRef<SmallVector<int64_t>> operands,
                                 int64_t loopCount, bool isContract = false) {
  auto maps = llvm::map_to_vector(operands, [&](ArrayRef<int64_t> loops) {
    return affineMap(loopCount, loops);
  });
  if (isContract)
    return "linalg.contract indexing_maps = " + brackets(maps);
  auto iterators = llvm::map_to_vector(upTo(loopCount), [&](int64_t loop) {
    return StringRef(llvm::is_contained(operands.back(), loop)
                         ? "\"parallel\""
                         : "\"reduction\"");
  });
  return cat("linalg.generic {indexing_maps = ", brackets(maps),
             ", iterator_types = ", brackets(iterators), '}');
}

static Tensor emitMover(Writer &w, const Tensor &x,
                        const SmallVector<int64_t> &from, const Tensor &init,
                        const SmallVector<int64_t> &to) {
  std::string element = w.makeName(), old = w.makeName();
  return emitLinalg(w, formatGeneric({from, to}, to.size()), x, init,
                    cat("{\n^bb0(", element, ": f32, ", old,
                        ": f32):\nlinalg.yield ", element, " : f32\n} -> ",
                        init.type));
}

/// A generic that transposes `x`, and repeats it along the dims of `added`.
static Tensor genericMover(Writer &w, const Tensor &x, ArrayRef<Extent> added) {
  Shape extents = x.shape;
  llvm::append_range(extents, added);
  SmallVector<int64_t> result = upTo(extents.size());
  w.random.permute(result);
  return emitMover(w, x, upTo(x.getRank()),
                   w.init(selectDims(extents, result), false), result);
}

Tensor fuzz::repeated(Writer &w, const Shape &shape) {
  SmallVector<int64_t> kept = w.random.subset(upTo(shape.size()), 60);
  if (w.random.percent(40))
    w.random.permute(kept);
  Tensor source = w.argument(selectDims(shape, kept));
  Tensor result =
      emitMover(w, source, kept, w.empty(shape), upTo(shape.size()));
  return w.random.percent(40) ? unary(w, result) : result;
}

Tensor fuzz::einsum(Writer &w, const Tensor &x) {
  if (x.getRank() == 0)
    return unary(w, x);
  Shape extents = x.shape;
  SmallVector<int64_t> own = upTo(x.getRank()), other, result;
  int64_t reduced = w.random.pick(own);
  for (int64_t loop : own) {
    bool reduces = loop == reduced || w.random.percent(15);
    if (reduces || w.random.percent(35))
      other.push_back(loop);
    if (!reduces)
      result.push_back(loop);
  }
  if (w.random.percent(75)) {
    other.push_back(extents.size());
    result.push_back(extents.size());
    extents.push_back(Extent{w.random.between(1, 3)});
  }
  if (w.random.percent(15)) {
    result.push_back(extents.size());
    extents.push_back(Extent{w.random.pick({1, 2, 4})});
  }
  for (SmallVector<int64_t> *loops : {&other, &result})
    if (w.random.percent(35))
      w.random.permute(*loops);
  SmallVector<Tensor, 2> inputs = {x, w.input(selectDims(extents, other))};
  Tensor init = w.init(selectDims(extents, result), true);
  if (w.random.percent(30)) {
    std::swap(inputs[0], inputs[1]);
    std::swap(own, other);
  }
  bool isContract = w.random.percent(40);
  std::string head =
      formatGeneric({own, other, result}, extents.size(), isContract);
  if (isContract)
    return emitLinalg(w, head, inputs, init);
  std::string a = w.makeName(), b = w.makeName(), sum = w.makeName(),
              product = w.makeName(), next = w.makeName();
  return emitLinalg(w, head, inputs, init,
                    cat("{\n^bb0(", a, ": f32, ", b, ": f32, ", sum,
                        ": f32):\n", product, " = arith.mulf ", a, ", ", b,
                        " : f32\n", next, " = arith.addf ", sum, ", ", product,
                        " : f32\nlinalg.yield ", next, " : f32\n} -> ",
                        init.type));
}

Tensor fuzz::moved(Writer &w, const Tensor &x) {
  Shape added;
  if (x.getRank() < 4 && w.random.percent(40))
    added.push_back(Extent{w.random.between(1, 3)});
  Tensor y = w.random.percent(50) ? genericMover(w, x, added)
             : added.empty()      ? transpose(w, x)
                                  : broadcast(w, x);
  if (w.random.percent(20))
    w.pool.push_back(y);
  y = w.random.pick(
      {einsum, einsum, contraction, binary, unary, generic, reduce})(w, y);
  return w.random.percent(35) ? transpose(w, y) : y;
}
