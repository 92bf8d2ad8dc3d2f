//===- GuardRecipes.cpp - Random asserts, calls and branches --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static void assertThat(Writer &w, StringRef predicate, const std::string &lhs,
                       const std::string &rhs) {
  std::string holds =
      w.emit(cat("arith.cmpi ", predicate, ", ", lhs, ", ", rhs, " : index"));
  w.write(cat("cf.assert ", holds, ", \"check of ", holds, '"'));
}

/// Splits `dim` into `rows` rows of `columns`, after a division.
static Tensor splitByDivision(Writer &w, const Tensor &x, int64_t dim,
                              const std::string &divisor, Extent columns) {
  std::string size = w.size(x.shape[dim]);
  Extent rows{x.shape[dim].count / columns.count, true,
              w.emit(cat("arith.", w.random.pick({"floordivsi ", "divui "}),
                         size, ", ", divisor, " : index"))};
  Shape shape = x.shape;
  shape[dim] = std::move(columns);
  shape.insert(shape.begin() + dim, rows);
  return reshapeTo(w, x, shape);
}

Tensor fuzz::guarded(Writer &w, const Tensor &operand) {
  Tensor x = operand;
  auto dims = llvm::filter_to_vector(upTo(x.getRank()), [&](int64_t dim) {
    return x.shape[dim].isDynamic && x.shape[dim].count > 0;
  });
  if (dims.empty())
    return unary(w, x);
  int64_t dim = w.random.pick(dims);
  w.measure(x);
  std::string size = w.size(x.shape[dim]);
  // What follows an assert that fails never runs, so it may assume anything.
  bool fails = w.depth == 0 && w.random.percent(40);
  int64_t actual = x.shape[dim].count;
  int64_t factor = w.random.pickDivisor(actual);

  switch (w.random.below(3)) {
  case 0: {
    x.shape[dim].count += fails ? actual : 0;
    Shape shape = x.shape;
    shape[dim] = {shape[dim].count, w.random.percent(50)};
    Tensor other = w.argument(shape);
    assertThat(w, "eq", size, w.size(other.shape[dim]));
    return emitLinalg(w, "linalg.add", {castTo(w, x, other.shape), other},
                      w.empty(x.shape));
  }
  case 1: {
    if (fails) {
      factor = actual + 1;
      x.shape[dim].count = 2 * factor;
    }
    std::string divisor = w.index(factor);
    std::string rest =
        w.emit(cat("arith.remui ", size, ", ", divisor, " : index"));
    assertThat(w, "eq", rest, w.index(0));
    return transpose(w, splitByDivision(w, x, dim, divisor, Extent{factor}));
  }
  default: {
    std::string divisor = w.scalarArgument("index", fails ? 0 : factor);
    assertThat(w, "ne", divisor, w.index(0));
    return transpose(w, splitByDivision(w, x, dim, divisor, Extent{factor}));
  }
  }
}

Tensor fuzz::call(Writer &w, const Tensor &x) {
  std::string name = "@callee_" + w.makeName().substr(1);
  std::string body = w.hasFloats()
                         ? cat("arith.negf %x : ", x.type)
                         : cat("linalg.add ins(%x, %x : ", x.type, ", ", x.type,
                               ") outs(%x : ", x.type, ") -> ", x.type);
  w.addSymbol(cat("func.func private ", name, "(%x: ", x.type, ") -> ", x.type,
                  " {\n%y = ", body, "\nreturn %y : ", x.type, "\n}\n"));
  return w.define(
      cat("func.call ", name, '(', x.name, ") : (", x.type, ") -> "), x.shape);
}

Tensor fuzz::branch(Writer &w, const Tensor &x) {
  if (w.depth > 0)
    return call(w, x);
  auto makeLabel = [&] { return "^" + w.makeName().substr(1); };
  std::string detour = makeLabel(), join = makeLabel();
  bool isTaken = w.random.percent(60);
  w.write(cat("cf.cond_br ", w.scalarArgument("i1", isTaken), ", ", detour,
              ", ", join, '(', x.typed(), ")\n", detour, ':'));
  std::string changed = writeRegionBody(w, isTaken ? x : pretend(w, x));
  Tensor result = x;
  result.name = w.makeName();
  w.write(cat("cf.br ", join, '(', changed, " : ", x.type, ")\n", join, '(',
              result.name, ": ", x.type, "):"));
  return result;
}
