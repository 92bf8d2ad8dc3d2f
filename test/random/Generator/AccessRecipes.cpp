//===- AccessRecipes.cpp - Ops that pick or place elements ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

/// `size` elements of `dim`, and all of the other dims.
static Tensor sliceDim(Writer &w, const Tensor &x, int64_t dim, int64_t offset,
                       int64_t size, int64_t stride) {
  SmallVector<int64_t> offsets(x.getRank(), 0), strides(x.getRank(), 1);
  Shape shape = x.shape;
  offsets[dim] = offset;
  shape[dim] = Extent{size};
  strides[dim] = stride;
  return w.define(cat("tensor.extract_slice ", x.name, brackets(offsets), ' ',
                      w.mixedSizes(shape), ' ', brackets(strides), " : ",
                      x.type, " to "),
                  shape);
}

static bool hasElementsAndDims(const Tensor &x) {
  return x.getRank() > 0 && countElements(x.shape) > 0;
}

Tensor fuzz::strided(Writer &w, const Tensor &x) {
  if (!hasElementsAndDims(x))
    return unary(w, x);
  int64_t dim = w.random.below(x.getRank());
  int64_t stride = w.random.pickDivisor(x.shape[dim].count);
  int64_t steps = x.shape[dim].count / stride;
  int64_t size = w.random.percent(60) ? steps : w.random.pickDivisor(steps);
  int64_t offset = w.random.below(steps / size) * size * stride;
  return sliceDim(w, x, dim, offset + w.random.below(stride), size, stride);
}

Tensor fuzz::rolled(Writer &w, const Tensor &x) {
  if (!hasElementsAndDims(x) || !x.type.hasStaticShape())
    return unary(w, x);
  int64_t dim = w.random.below(x.getRank()), count = x.shape[dim].count;
  int64_t shift = w.random.percent(60) ? 0 : w.random.below(count);
  Tensor tail = sliceDim(w, x, dim, shift, count - shift, 1);
  Tensor head = sliceDim(w, x, dim, 0, shift, 1);
  return w.define(cat("tensor.concat dim(", dim, ") ", tail.name, ", ",
                      head.name, " : (", tail.type, ", ", head.type, ") -> "),
                  x.shape);
}

/// Gathers from `x`, and may scatter a function of that back.
Tensor fuzz::gather(Writer &w, const Tensor &x) {
  if (!hasElementsAndDims(x) || x.getRank() > 4)
    return unary(w, x);
  int64_t dim = w.random.below(x.getRank());
  int64_t count = std::min<int64_t>(x.shape[dim].count, 4);
  Shape batch = {Extent{count}};
  if (int64_t inner = w.random.pickDivisor(count); w.random.percent(50))
    batch = {Extent{count / inner}, Extent{inner}};
  SmallVector<int64_t> rows = upTo(count);
  w.random.permute(rows);
  Type index = IndexType::get(w.context);
  Shape indexShape = batch;
  indexShape.push_back(Extent{1});
  Tensor indices =
      w.define(cat("tensor.from_elements ",
                   commas(llvm::map_to_vector(
                       rows, [&](int64_t row) { return w.index(row); })),
                   " : "),
               indexShape, index);

  Shape shape = x.shape;
  shape[dim] = Extent{1};
  if (w.random.percent(50))
    shape.erase(shape.begin() + dim);
  shape.insert(shape.begin(), batch.begin(), batch.end());
  Tensor picked = w.define(cat("tensor.gather ", x.name, '[', indices.name,
                               "] gather_dims([", dim, "]) : (", x.type, ", ",
                               indices.type, ") -> "),
                           shape);
  if (w.random.percent(60))
    return picked;
  std::string changed = writeRegionBody(w, picked);
  return w.define(cat("tensor.scatter ", changed, " into ", x.name, '[',
                      indices.name, "] scatter_dims([", dim, "]) unique : (",
                      picked.type, ", ", x.type, ", ", indices.type, ") -> "),
                  x.shape);
}

/// Adds to `x` a reshape of a tensor whose elements tell their indices.
Tensor fuzz::generate(Writer &w, const Tensor &x) {
  if (!hasElementsAndDims(x))
    return unary(w, x);
  Shape shape = drawRegrouping(w, x.shape);
  SmallVector<std::string> extents, indices;
  for (const Extent &extent : shape) {
    if (extent.isDynamic)
      extents.push_back(w.size(extent));
    indices.push_back(w.makeName());
  }
  std::string sum = w.index(1), base = w.index(7);
  Tensor made{w.emit(cat("tensor.generate ", commas(extents), " {")),
              w.getType(shape), shape};
  w.write(cat("^bb0(", llvm::join(indices, ": index, "),
              indices.empty() ? "):" : ": index):"));
  for (const std::string &index : indices) {
    sum = w.emit(cat("arith.muli ", sum, ", ", base, " : index"));
    if (w.random.percent(70))
      sum = w.emit(cat("arith.addi ", sum, ", ", index, " : index"));
  }
  sum = w.fromIndex(sum);
  w.write(cat("tensor.yield ", sum, " : ", w.element, "\n} : ", made.type));
  made = castTo(w, reshapeTo(w, made, x.shape), x.shape);
  return combine(w, "add", x, made);
}

Tensor fuzz::materialize(Writer &w, const Tensor &x) {
  if (w.depth > 0)
    return unary(w, x);
  Tensor destination = w.argumentAs(x.shape, x.type);
  // MLIR cannot bufferize it if a branch yields either it or a constant.
  return unary(w, w.define(cat("bufferization.materialize_in_destination ",
                               x.name, " in ", destination.name, " : (", x.type,
                               ", ", x.type, ") -> "),
                           x.shape));
}
