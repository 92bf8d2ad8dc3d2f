//===- FusionRecipes.cpp - Movers and contractions, written out -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

std::string fuzz::formatGeneric(ArrayRef<SmallVector<int64_t>> operands,
                                int64_t loopCount, bool isContract) {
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
                    cat("{\n", w.label({element, old}), "\nlinalg.yield ",
                        element, " : ", w.element, "\n} -> ", init.type));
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
  return emitLinalg(w, head, inputs, init, formatProductSum(w, init));
}

std::string fuzz::formatProductSum(Writer &w, const Tensor &init) {
  std::string a = w.makeName(), b = w.makeName(), sum = w.makeName(),
              product = w.makeName(), next = w.makeName();
  return cat("{\n", w.label({a, b, sum}), '\n', product, " = ", w.opName("mul"),
             ' ', a, ", ", b, " : ", w.element, '\n', next, " = ",
             w.opName("add"), ' ', sum, ", ", product, " : ", w.element,
             "\nlinalg.yield ", next, " : ", w.element, "\n} -> ", init.type);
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

/// An elementwise generic that converts `x` to the present element type.
static Tensor convert(Writer &w, const Tensor &x) {
  Tensor result = w.empty(x.shape);
  SmallVector<int64_t> all = upTo(x.getRank());
  std::string old = w.makeName();
  Type from = x.type.getElementType();
  result.name =
      w.emit(cat(formatGeneric({all, all}, all.size()), " ins(", x.typed(),
                 ") outs(", result.typed(), ") {\n^bb0(", old, ": ", from, ", ",
                 w.makeName(), ": ", w.element, "):"));
  std::string value = w.convert(old, from);
  w.write(
      cat("linalg.yield ", value, " : ", w.element, "\n} -> ", result.type));
  return result;
}

Tensor fuzz::converted(Writer &w, const Tensor &operand) {
  llvm::SaveAndRestore pool(w.pool);
  Tensor x = operand;
  for (int64_t left = w.random.between(1, 2); left > 0; --left) {
    llvm::SaveAndRestore element(w.element, w.drawElementType());
    x = convert(w, x);
    if (w.random.percent(60))
      x = w.random.pick({binary, generic, contraction, transpose})(w, x);
  }
  return convert(w, x);
}

Tensor fuzz::cancelled(Writer &w, const Tensor &x) {
  Tensor y = w.input(x.shape), sum = x;
  for (StringRef verb : {"add", "sub"}) {
    StringRef op = w.pickVerb(verb);
    sum = emitLinalg(w, "linalg." + op, {sum, y}, w.empty(x.shape));
  }
  return sum;
}
