//===- NamedRecipes.cpp - Random named linalg ops -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

#include <map>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

std::string fuzz::affineMap(int64_t loopCount,
                            ArrayRef<std::string> subscripts) {
  auto loops = llvm::map_to_vector(upTo(loopCount),
                                   [](int64_t loop) { return cat('d', loop); });
  return cat("affine_map<(", commas(loops), ") -> (", commas(subscripts), ")>");
}

std::string fuzz::affineMap(int64_t loopCount, ArrayRef<int64_t> loops) {
  return affineMap(loopCount, llvm::map_to_vector(loops, [](int64_t loop) {
                     return cat('d', loop);
                   }));
}

Tensor fuzz::emitLinalg(Writer &w, const Twine &head, ArrayRef<Tensor> inputs,
                        Tensor init, std::optional<std::string> tail) {
  if (!tail)
    tail = w.onBuffers ? "" : cat("-> ", init.type);
  std::string text =
      cat(head, inputs.empty() ? "" : cat(" ins(", typed(inputs), ')'),
          " outs(", init.typed(), ") ", *tail);
  if (w.onBuffers)
    w.write(text);
  else
    init.name = w.emit(text);
  return init;
}

Tensor fuzz::emitUnary(Writer &w, StringRef op, const Tensor &x,
                       const Tensor &init) {
  if (w.hasFloats() || op == "copy")
    return emitLinalg(w, "linalg." + op, x, init);
  return emitLinalg(w, "linalg.add", {x, x}, init);
}

Tensor fuzz::unary(Writer &w, const Tensor &x) {
  StringRef op =
      w.random.pick({"negf", "tanh", "copy", "erf",
                     "elementwise kind=#linalg.elementwise_kind<tanh>"});
  return emitUnary(w, op, x, w.init(x.shape, false));
}

Tensor fuzz::binary(Writer &w, const Tensor &x) {
  SmallVector<int64_t> all = upTo(x.getRank()), dims = all;
  std::string op = w.pickVerb({"add", "sub", "mul", "max"}).str();
  std::optional<std::string> tail;
  if (w.random.percent(25)) {
    if (op == "max")
      op = "max_signed";
    dims = w.random.subset(all, 70);
    if (w.random.percent(30))
      w.random.permute(dims);
    std::string identity = affineMap(x.getRank(), all);
    op = cat("elementwise kind=#linalg.elementwise_kind<", op,
             "> indexing_maps = [", identity, ", ",
             affineMap(x.getRank(), dims), ", ", identity, ']');
  } else if (w.random.percent(20)) {
    op = cat("map { ", w.opName("sub"), " }");
    tail = "";
  }
  Tensor y = w.input(selectDims(x.shape, dims));
  Tensor init = w.init(x.shape, false);
  // linalg.map wants one type for all its operands.
  if (tail) {
    y = castTo(w, y, x.shape);
    init = castTo(w, init, x.shape);
  }
  return emitLinalg(w, "linalg." + op, {x, y}, init, tail);
}

Tensor fuzz::withScalar(Writer &w, const Tensor &x) {
  StringRef op = w.pickVerb({"mul", "sub", "max"});
  Tensor init = w.init(x.shape, false);
  if (w.random.percent(40))
    return emitLinalg(w, "linalg." + op, {x, w.input({})}, init);
  std::string scalar = w.scalar();
  return emitLinalg(w,
                    cat("linalg.", op, " ins(", x.name, ", ", scalar, " : ",
                        x.type, ", ", w.element, ')'),
                    {}, init);
}

Tensor fuzz::overwrite(Writer &w, const Tensor &x) {
  std::string value = w.scalar();
  Tensor filled =
      emitLinalg(w, cat("linalg.fill ins(", value, " : ", w.element, ')'), {},
                 w.argument(x.shape));
  filled = fuzz::regroup(w, filled);
  Tensor y = reshapeTo(w, x, filled.shape);
  return emitLinalg(w, "linalg.add", {y, filled}, filled);
}

/// The ops that move data want exactly the type that they infer.
static Tensor exactInit(Writer &w, const Shape &shape, bool isRead) {
  return castTo(w, w.init(shape, isRead), shape);
}

Tensor fuzz::transpose(Writer &w, const Tensor &x) {
  if (x.getRank() == 0)
    return unary(w, x);
  SmallVector<int64_t> order = upTo(x.getRank());
  w.random.permute(order);
  return emitLinalg(w, "linalg.transpose", x,
                    exactInit(w, selectDims(x.shape, order), false),
                    "permutation = " + brackets(order));
}

Tensor fuzz::broadcast(Writer &w, const Tensor &x) {
  Shape shape = x.shape;
  SmallVector<int64_t> added;
  for (int64_t left = w.random.pick({1, 1, 2}); left > 0; --left) {
    added.push_back(
        w.random.between(added.empty() ? 0 : added.back() + 1, shape.size()));
    Extent extent = countElements(shape) > 200 ? Extent{1} : w.drawExtent();
    shape.insert(shape.begin() + added.back(), extent);
  }
  return emitLinalg(w, "linalg.broadcast", x, exactInit(w, shape, false),
                    "dimensions = " + brackets(added));
}

Tensor fuzz::reduce(Writer &w, const Tensor &x) {
  if (x.getRank() == 0)
    return broadcast(w, x);
  SmallVector<int64_t> reduced = w.random.subset(upTo(x.getRank()), 30);
  if (reduced.empty())
    reduced = {x.getRank() - 1};
  SmallVector<int64_t> kept =
      llvm::filter_to_vector(upTo(x.getRank()), [&](int64_t dim) {
        return !llvm::is_contained(reduced, dim);
      });
  return emitLinalg(w, cat("linalg.reduce { ", w.opName("add"), " }"), x,
                    exactInit(w, selectDims(x.shape, kept), true),
                    "dimensions = " + brackets(reduced));
}

namespace {
/// An op with a letter for the loop behind each dim of each operand.
struct Einsum {
  StringRef op;
  std::string lhs, rhs, result;
  /// All loops in the op's order, if it is to be given its maps.
  std::string loops = "";
};

/// The extent of each letter.
struct Letters {
  Shape spell(Writer &w, StringRef letters) {
    Shape shape;
    for (char letter : letters) {
      if (!extents.count(letter)) {
        Extent extent = w.drawExtent();
        extent.count = std::min<int64_t>(extent.count, 4);
        extents.emplace(letter, extent);
      }
      shape.push_back(extents.at(letter));
    }
    return shape;
  }

  std::map<char, Extent> extents;
};
} // namespace

static std::string formatMaps(const Einsum &form) {
  if (form.loops.empty())
    return "";
  SmallVector<std::string> maps;
  for (const std::string &operand : {form.lhs, form.rhs, form.result})
    maps.push_back(
        affineMap(form.loops.size(),
                  llvm::map_to_vector(operand, [&](char letter) -> int64_t {
                    return form.loops.find(letter);
                  })));
  return " indexing_maps = " + brackets(maps);
}

Tensor fuzz::contraction(Writer &w, const Tensor &operand) {
  Tensor x = operand;
  static const Einsum forms[] = {{"dot", "k", "k", ""},
                                 {"matvec", "mk", "k", "m"},
                                 {"vecmat", "k", "kn", "n"},
                                 {"matmul", "mk", "kn", "mn"},
                                 {"matmul", "mk", "kn", "mn"},
                                 {"matmul", "mk", "nk", "mn", "mnk"},
                                 {"matmul", "km", "kn", "mn", "mnk"},
                                 {"batch_matmul", "bmk", "bkn", "bmn"},
                                 {"batch_matmul", "bmk", "bkn", "bmn"},
                                 {"batch_matmul", "bmk", "kn", "bmn", "bmnk"},
                                 {"batch_matvec", "bmk", "bk", "bm"},
                                 {"batch_reduce_matmul", "bmk", "bkn", "mn"},
                                 {"mmt4d", "mkpq", "nkrq", "mnpr"},
                                 {"contract", "abk", "kn", "abn", "abnk"},
                                 {"contract", "mkl", "kln", "nm", "mnkl"},
                                 {"contract", "abmk", "abkn", "abmn", "abmnk"}};
  Einsum form = w.random.pick(forms);
  bool isLeft = w.random.percent(70);
  StringRef own = isLeft ? form.lhs : form.rhs;
  if (!x.isReshapable)
    return unary(w, x);
  x = reshapeToRank(w, x, own.size());

  Letters letters;
  for (auto [letter, extent] : llvm::zip_equal(own, x.shape))
    letters.extents.emplace(letter, extent);
  Tensor y = w.input(letters.spell(w, isLeft ? form.rhs : form.lhs));
  Tensor init = w.init(letters.spell(w, form.result), true);
  if (!isLeft)
    std::swap(x, y);
  return emitLinalg(w, "linalg." + form.op + formatMaps(form), {x, y}, init);
}

Tensor fuzz::convolution(Writer &w, const Tensor &operand) {
  Tensor x = operand;
  // A capital is an output position; its small letter runs over the window.
  static const Einsum forms[] = {
      {"conv_1d_nwc_wcf", "nWc", "wcf", "nWf"},
      {"conv_1d_ncw_fcw", "ncW", "fcw", "nfW"},
      {"conv_2d_nhwc_hwcf", "nHWc", "hwcf", "nHWf"},
      {"conv_2d_nchw_fchw", "ncHW", "fchw", "nfHW"},
      {"depthwise_conv_1d_nwc_wc", "nWc", "wc", "nWc"},
      {"depthwise_conv_2d_nchw_chw", "ncHW", "chw", "ncHW"},
      {"depthwise_conv_1d_nwc_wcm", "nWc", "wcm", "nWcm"},
      {"depthwise_conv_2d_nhwc_hwcm", "nHWc", "hwcm", "nHWcm"},
      {"pooling_nwc_sum", "nWc", "w", "nWc"},
      {"pooling_nchw_sum", "ncHW", "hw", "ncHW"},
      {"pooling_nhwc_max", "nHWc", "hw", "nHWc"}};
  Einsum form = w.random.pick(forms);
  if (!x.isReshapable || countElements(x.shape) == 0 ||
      (w.hasComplex() && form.op.ends_with("max")))
    return unary(w, x);
  x = reshapeToRank(w, x, form.lhs.size());

  Letters letters;
  SmallVector<int64_t> strides, dilations;
  for (auto [letter, extent] : llvm::zip_equal(form.lhs, x.shape)) {
    if (llvm::isLower(letter)) {
      letters.extents.emplace(letter, extent);
      continue;
    }
    strides.push_back(w.random.pick({1, 1, 2}));
    dilations.push_back(w.random.pick({1, 1, 1, 2}));
    int64_t width = std::min(w.random.between(1, 3),
                             (extent.count - 1) / dilations.back() + 1);
    int64_t reach = (width - 1) * dilations.back() + 1;
    letters.extents.emplace(llvm::toLower(letter), Extent{width});
    letters.extents.emplace(
        letter,
        Extent{(extent.count - reach) / strides.back() + 1, extent.isDynamic});
  }
  if (w.random.percent(70))
    letters.extents.emplace('m', Extent{1});
  Shape window = letters.spell(w, form.rhs);
  Tensor kernel =
      form.op.starts_with("pooling") ? w.empty(window) : w.input(window);
  Tensor init = w.init(letters.spell(w, form.result), true);
  auto vector = [](ArrayRef<int64_t> values) {
    return cat("dense<", brackets(values), "> : tensor<", values.size(),
               "xi64>");
  };
  return emitLinalg(w,
                    cat("linalg.", form.op, " {strides = ", vector(strides),
                        ", dilations = ", vector(dilations), '}'),
                    {x, kernel}, init);
}

Tensor fuzz::softmax(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || !w.hasFloats())
    return unary(w, x);
  int64_t dim =
      w.random.percent(60) ? x.getRank() - 1 : w.random.below(x.getRank());
  return emitLinalg(w, cat("linalg.softmax dimension(", dim, ')'), x,
                    w.empty(w.blur(x.shape)));
}

Tensor fuzz::attention(Writer &w, const Tensor &operand) {
  if (!w.hasFloats() || countElements(operand.shape) == 0)
    return unary(w, operand);
  Tensor x = reshapeToRank(w, operand, 3);
  Extent keys{w.random.between(1, 4)};
  for (bool isScores : {true, false}) {
    Extent columns = isScores ? keys : Extent{w.random.between(1, 4)};
    Tensor y = w.input({x.shape[0], x.shape[2], columns});
    x = emitLinalg(w, "linalg.batch_matmul", {x, y},
                   w.filled({x.shape[0], x.shape[1], columns}));
    if (isScores)
      x = emitLinalg(w, "linalg.softmax dimension(2)", x, w.empty(x.shape));
  }
  return x;
}

Tensor fuzz::transposedConvolution(Writer &w, const Tensor &operand) {
  if (countElements(operand.shape) == 0)
    return unary(w, operand);
  Tensor x = reshapeToRank(w, operand, 2);
  int64_t stride = w.random.between(1, 2), spare = w.random.below(2);
  Extent width{w.random.between(1, 3)}, filters{w.random.pick({1, 3, 17})};
  Extent rows{(x.shape[0].count - 1) * stride + width.count + spare,
              x.shape[0].isDynamic};
  Tensor kernel = w.input({width, x.shape[1], filters});
  Tensor init = w.init({rows, filters}, true);
  std::string head = cat(
      "linalg.generic {indexing_maps = [",
      affineMap(4, ArrayRef<int64_t>{1, 3}), ", ",
      affineMap(4, ArrayRef<int64_t>{2, 3, 0}), ", ",
      affineMap(4, ArrayRef<std::string>{cat("d1 * ", stride, " + d2"), "d0"}),
      R"(], iterator_types = ["parallel", ")",
      w.random.pick({"parallel", "reduction"}),
      R"(", "reduction", "reduction"]})");
  return emitLinalg(w, head, {x, kernel}, init, formatProductSum(w, init));
}

Tensor fuzz::noise(Writer &w, const Tensor &x) {
  if (x.getRank() != 2 || !w.element.isF32())
    return unary(w, x);
  std::string low = w.emit("arith.constant 0.0 : f64");
  std::string high = w.emit("arith.constant 1.0 : f64");
  std::string head = cat("linalg.fill_rng_2d ins(", low, ", ", high, ", ",
                         w.scalarArgument("i32", 7), " : f64, f64, i32)");
  return combine(w, "add", x, emitLinalg(w, head, {}, w.empty(x.shape)));
}
