//===- TensorRecipes.cpp - Random ops on tensors --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static Tensor maybeReshape(Writer &w, Tensor x) {
  return w.random.percent(50) ? fuzz::regroup(w, std::move(x)) : x;
}

static Tensor exactInput(Writer &w, const Shape &shape) {
  return castTo(w, w.input(shape), shape);
}

Tensor fuzz::combine(Writer &w, StringRef verb, const Tensor &x,
                     const Tensor &y) {
  // The complex dialect has no ops on tensors.
  if (w.hasComplex())
    return emitLinalg(w, "linalg." + verb, {x, y}, x);
  return w.defineAs(cat(w.opName(verb), ' ', x.name, ", ", y.name, " : "),
                    x.shape, x.type);
}

Tensor fuzz::arithmetic(Writer &w, const Tensor &x) {
  if (w.hasFloats() && w.random.percent(30))
    return w.define(
        cat(w.random.pick({"math.tanh ", "arith.negf "}), x.name, " : "),
        x.shape);
  Tensor y = exactInput(w, x.shape);
  if (w.hasComplex() || w.random.percent(65))
    return combine(w, w.random.pick({"sub", "mul"}), x, y);

  // MLIR crashes when it folds a dynamic tensor of integers compared with
  // itself.
  if (!w.hasFloats())
    y = w.argument(x.shape);
  Tensor mask{
      w.emit(cat(w.hasFloats() ? "arith.cmpf olt, " : "arith.cmpi slt, ",
                 x.name, ", ", y.typed())),
      w.getType(x.shape, IntegerType::get(w.context, 1)), x.shape};
  mask = maybeReshape(w, mask);
  Tensor chosen = exactInput(w, mask.shape);
  Tensor other = exactInput(w, mask.shape);
  return w.define(cat("arith.select ", mask.name, ", ", chosen.name, ", ",
                      other.name, " : ", mask.type, ", "),
                  mask.shape);
}

Tensor fuzz::bitcast(Writer &w, const Tensor &x) {
  if (!w.hasFloats())
    return unary(w, x);
  Tensor bits = maybeReshape(
      w,
      w.define(cat("tensor.bitcast ", x.typed(), " to "), x.shape,
               IntegerType::get(w.context, w.element.getIntOrFloatBitWidth())));
  return w.define(cat(w.random.pick({"tensor.bitcast ", "arith.bitcast "}),
                      bits.typed(), " to "),
                  bits.shape);
}

Tensor fuzz::encoded(Writer &w, const Tensor &operand) {
  Tensor x = operand;
  {
    llvm::SaveAndRestore<Attribute> tag(w.encoding,
                                        StringAttr::get(w.context, "tag"));
    x = maybeReshape(w, emitUnary(w, "negf", x, w.empty(x.shape)));
  }
  return emitUnary(w, "tanh", x, w.empty(x.shape));
}

Tensor fuzz::unranked(Writer &w, const Tensor &operand) {
  Tensor x = operand;
  std::string hidden =
      w.emit(cat("tensor.cast ", x.typed(), " to tensor<*x", w.element, '>'));
  x = w.define(cat("tensor.cast ", hidden, " : tensor<*x", w.element, "> to "),
               x.shape);
  return unary(w, maybeReshape(w, x));
}

/// A number that the IR may or may not know.
static Extent drawAmount(Writer &w, int64_t count) {
  Extent amount{count, w.isDynamic && w.random.percent(25)};
  if (!amount.isDynamic || w.random.percent(50))
    return amount;
  // A product, which may or may not be known to be a multiple of its factor.
  int64_t factor = w.random.pickDivisor(count == 0 ? 4 : count);
  auto compute = [&](StringRef op, const std::string &lhs, int64_t rhs,
                     StringRef flags = "") {
    std::string constant = w.index(rhs);
    return w.emit(
        cat("arith.", op, ' ', lhs, ", ", constant, flags, " : index"));
  };
  auto argument = [&](int64_t value) {
    return w.scalarArgument("index", value);
  };
  constexpr int64_t quarter = int64_t{1} << 62, large = int64_t{1} << 50;
  switch (w.random.below(6)) {
  case 0:
    amount.source =
        compute("muli", argument(count / factor), factor,
                w.random.pick({"", " overflow<nsw>", " overflow<nuw>"}));
    break;
  case 1:
    // The high bits fall off, so the division does not bring them back.
    amount.source =
        compute(w.random.pick({"divui", "divsi"}),
                compute("muli", argument(count + (1 << 14)), large), large);
    break;
  case 2:
    amount.source = count % 4 == 0
                        ? compute("muli", argument(count / 4 + quarter), 4)
                        : compute("subi", argument(count + quarter), quarter);
    break;
  default:
    amount.source = w.emit(cat("affine.apply affine_map<()[n] -> (n * ", factor,
                               ")>()[", argument(count / factor), ']'));
  }
  return amount;
}

/// `%x[%i, %j] : `
static std::string drawElement(Writer &w, const Tensor &x) {
  SmallVector<std::string> indices;
  for (const Extent &extent : x.shape)
    indices.push_back(w.size(drawAmount(w, w.random.below(extent.count))));
  return cat(x.name, brackets(indices), " : ");
}

Tensor fuzz::insert(Writer &w, const Tensor &x) {
  if (countElements(x.shape) == 0)
    return unary(w, x);
  std::string value = w.scalar();
  return w.define(cat("tensor.insert ", value, " into ", drawElement(w, x)),
                  x.shape);
}

Tensor fuzz::extract(Writer &w, const Tensor &x) {
  if (countElements(x.shape) == 0)
    return unary(w, x);
  std::string element =
      w.emit(cat("tensor.extract ", drawElement(w, x), x.type));
  Shape shape = w.random.pick(w.pool).shape;
  return binary(
      w, emitLinalg(w, cat("linalg.fill ins(", element, " : ", w.element, ')'),
                    {}, w.empty(shape)));
}

/// About one dim in three, and at least one.
static SmallVector<int64_t> pickDims(Writer &w, int64_t rank) {
  SmallVector<int64_t> dims = w.random.subset(upTo(rank), 25);
  if (dims.empty())
    dims.push_back(w.random.below(rank));
  return dims;
}

Tensor fuzz::pad(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || countElements(x.shape) > 300)
    return unary(w, x);
  Shape shape = x.shape, low(x.getRank(), Extent{0}), high = low;
  for (int64_t dim : pickDims(w, x.getRank())) {
    int64_t unit =
        w.random.pickDivisor(std::min<int64_t>(shape[dim].count, 12));
    low[dim] = drawAmount(w, unit * w.random.below(2));
    high[dim] = drawAmount(w, unit * w.random.below(3));
    shape[dim] = {shape[dim].count + low[dim].count + high[dim].count,
                  shape[dim].isDynamic || low[dim].isDynamic ||
                      high[dim].isDynamic};
  }
  std::string before = w.mixedSizes(low), after = w.mixedSizes(high);
  std::string value = w.scalar();
  Tensor result{w.makeName(), w.getType(shape), shape};
  SmallVector<std::string> indices;
  std::generate_n(std::back_inserter(indices), x.getRank(),
                  [&] { return w.makeName(); });
  w.write(cat(result.name, " = tensor.pad ", x.name, " low", before, " high",
              after, " {\n^bb0(", llvm::join(indices, ": index, "),
              ": index):"));
  if (w.random.percent(15)) {
    value = w.fromIndex(w.random.pick(indices));
  } else if (w.random.percent(20)) {
    value = w.scalar();
  }
  w.write(cat("tensor.yield ", value, " : ", w.element, "\n} : ", x.type,
              " to ", result.type));
  w.measure(result, 0);
  return result;
}

namespace {
struct Slice {
  /// All of a tensor of `shape`.
  explicit Slice(const Shape &shape)
      : offsets(shape.size(), Extent{0}), sizes(shape),
        strides(shape.size(), 1) {}

  std::string format(Writer &w) const {
    std::string start = w.mixedSizes(offsets);
    return cat(start, ' ', w.mixedSizes(sizes), ' ', brackets(strides));
  }

  Shape offsets, sizes;
  SmallVector<int64_t> strides;
};
} // namespace

static Slice drawSlice(Writer &w, const Shape &shape) {
  Slice slice(shape);
  for (int64_t dim : pickDims(w, shape.size())) {
    int64_t unit =
        w.random.percent(60) ? w.random.pickDivisor(shape[dim].count) : 1;
    int64_t units = shape[dim].count / unit;
    int64_t start = unit * w.random.below(units);
    slice.strides[dim] = w.random.percent(12) ? 2 : 1;
    int64_t most = (shape[dim].count - start - 1) / slice.strides[dim] + 1;
    int64_t size = w.random.percent(25)
                       ? 1
                       : std::min(most, unit * w.random.between(1, units));
    slice.offsets[dim] = drawAmount(w, start);
    slice.sizes[dim] = drawAmount(w, size);
  }
  return slice;
}

static Shape maybeDropUnits(Writer &w, Shape shape) {
  llvm::erase_if(shape, [&](const Extent &extent) {
    return extent.count == 1 && !extent.isDynamic && w.random.percent(40);
  });
  return shape;
}

Tensor fuzz::extractSlice(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || countElements(x.shape) == 0)
    return unary(w, x);
  Slice slice = drawSlice(w, x.shape);
  Shape shape = maybeDropUnits(w, slice.sizes);
  return w.define(cat("tensor.extract_slice ", x.name, slice.format(w), " : ",
                      x.type, " to "),
                  shape);
}

Tensor fuzz::insertSlice(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || countElements(x.shape) == 0)
    return unary(w, x);
  Tensor part = x, whole = x;
  Slice slice(x.shape);
  if (countElements(x.shape) > 300 || w.random.percent(50)) {
    slice = drawSlice(w, x.shape);
    part = exactInput(w, maybeDropUnits(w, slice.sizes));
  } else {
    Shape shape = x.shape;
    int64_t dim = w.random.below(shape.size());
    if (w.random.percent(40)) {
      shape.insert(shape.begin() + dim, Extent{1});
      slice = Slice(shape);
    }
    slice.offsets[dim] = drawAmount(w, shape[dim].count * w.random.below(2));
    shape[dim] = {2 * shape[dim].count + w.random.pick({0, 0, 1}),
                  shape[dim].isDynamic};
    whole = w.init(shape, true);
  }
  return w.define(cat("tensor.insert_slice ", part.name, " into ", whole.name,
                      slice.format(w), " : ", part.type, " into "),
                  whole.shape);
}

Tensor fuzz::concat(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || countElements(x.shape) > 300)
    return unary(w, x);
  int64_t dim = w.random.below(x.getRank());
  SmallVector<Tensor, 3> pieces{x};
  Shape shape = x.shape;
  for (int64_t left = w.random.pick({1, 1, 2}); left > 0; --left) {
    Shape other = x.shape;
    if (w.random.percent(50))
      other[dim] = w.drawExtent();
    pieces.push_back(exactInput(w, other));
    shape[dim] = {shape[dim].count + other[dim].count,
                  shape[dim].isDynamic || other[dim].isDynamic};
  }
  w.random.permute(pieces);
  return w.define(
      cat("tensor.concat dim(", dim, ") ",
          commas(llvm::map_range(pieces, std::mem_fn(&Tensor::name))), " : (",
          commas(llvm::map_range(pieces, std::mem_fn(&Tensor::type))), ") -> "),
      shape);
}

static std::string formatTiling(ArrayRef<int64_t> order, ArrayRef<int64_t> dims,
                                ArrayRef<Extent> tiles) {
  return cat(llvm::is_sorted(order) ? ""
                                    : " outer_dims_perm = " + brackets(order),
             " inner_dims_pos = ", brackets(dims),
             " inner_tiles = ", brackets(getCounts(tiles)));
}

static SmallVector<int64_t> drawOrder(Writer &w, int64_t rank) {
  SmallVector<int64_t> order = upTo(rank);
  if (w.random.percent(30))
    w.random.permute(order);
  return order;
}

Tensor fuzz::pack(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || x.getRank() > 4 || countElements(x.shape) == 0)
    return unary(w, x);
  SmallVector<int64_t> dims = pickDims(w, x.getRank());
  w.random.permute(dims);
  bool pads = w.random.percent(30);
  Shape outer = x.shape, tiles;
  for (int64_t dim : dims) {
    tiles.push_back({pads ? w.random.between(2, 4)
                          : w.random.pickDivisor(outer[dim].count)});
    outer[dim] = {llvm::divideCeilSigned(outer[dim].count, tiles.back().count),
                  outer[dim].isDynamic};
  }
  SmallVector<int64_t> order = drawOrder(w, x.getRank());
  Shape shape = selectDims(outer, order);
  shape.append(tiles);
  Tensor init = w.empty(shape);
  std::string padding =
      pads ? cat(" padding_value(", w.scalar(), " : ", w.element, ')') : "";
  return w.define(cat("linalg.pack ", x.name, padding,
                      formatTiling(order, dims, tiles), " into ", init.name,
                      " : ", x.type, " -> "),
                  init.shape);
}

Tensor fuzz::unpack(Writer &w, const Tensor &operand) {
  Tensor x = operand;
  if (x.getRank() < 2 || countElements(x.shape) == 0)
    return unary(w, x);
  int64_t tileCount = w.random.between(1, x.getRank() / 2);
  int64_t rank = x.getRank() - tileCount;
  Shape packed = x.shape;
  for (Extent &tile : llvm::drop_begin(packed, rank))
    tile.isDynamic = false;
  x = castTo(w, x, packed);
  ArrayRef<Extent> tiles = ArrayRef(packed).drop_front(rank);

  SmallVector<int64_t> order = drawOrder(w, rank), dims = upTo(rank);
  w.random.permute(dims);
  dims.truncate(tileCount);
  Shape shape(rank, Extent{1});
  for (auto [position, dim] : llvm::enumerate(order))
    shape[dim] = packed[position];
  for (auto [dim, tile] : llvm::zip_equal(dims, tiles)) {
    int64_t padding = w.random.percent(25) ? w.random.below(tile.count) : 0;
    shape[dim] = {shape[dim].count * tile.count - padding,
                  shape[dim].isDynamic};
  }
  Tensor init = w.empty(shape);
  return w.define(cat("linalg.unpack ", x.name,
                      formatTiling(order, dims, tiles), " into ", init.name,
                      " : ", x.type, " -> "),
                  init.shape);
}
