//===- ReshapeRecipes.cpp - Random reshapes and casts ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

using Groups = SmallVector<ReassociationIndices>;

static std::string formatGroups(const Groups &groups) {
  return brackets(
      llvm::map_range(groups, [](const ReassociationIndices &group) {
        return brackets(group);
      }));
}

static StringRef getDialect(const Writer &w) {
  return w.onBuffers ? "memref" : "tensor";
}

static Groups oneGroup(int64_t rank) {
  return {llvm::to_vector<2>(llvm::seq(rank))};
}

static Extent multiply(Writer &w, ArrayRef<Extent> factors) {
  Extent product{countElements(factors),
                 llvm::any_of(factors, std::mem_fn(&Extent::isDynamic))};
  if (!product.isDynamic)
    return product;
  product.source = w.size(factors.front());
  for (const Extent &factor : factors.drop_front()) {
    std::string size = w.size(factor);
    product.source =
        w.emit(cat("arith.muli ", product.source, ", ", size, " : index"));
  }
  return product;
}

/// Makes `parts` dynamic just if `whole` is, and says how to get their sizes.
static void fitParts(Writer &w, const Extent &whole,
                     MutableArrayRef<Extent> parts) {
  if (parts.size() == 1 || !whole.isDynamic) {
    for (Extent &part : parts)
      part = {part.count, whole.isDynamic, whole.source};
    return;
  }
  auto *open = llvm::find_if(parts, std::mem_fn(&Extent::isDynamic));
  if (open == parts.end()) {
    open = llvm::find_if(parts, [](const Extent &e) { return e.count == 0; });
    if (open == parts.end())
      open = &parts[w.random.below(parts.size())];
    *open = {open->count, true};
  }
  Shape others(parts.begin(), open);
  others.append(open + 1, parts.end());
  if (!open->source.empty() || countElements(others) == 0 ||
      w.random.percent(20))
    return;

  for (Extent &part : parts)
    if (part.isDynamic && &part != open)
      part.source = w.size(part);
  std::copy(open + 1, parts.end(), others.begin() + (open - parts.begin()));
  Extent divisor = multiply(w, others);
  std::string dividend = w.size(whole);
  if (!divisor.isDynamic && w.random.percent(30)) {
    open->source = cat("affine.apply affine_map<()[n] -> (n floordiv ",
                       divisor.count, ")>()[", dividend, "]");
    return;
  }
  std::string size = w.size(divisor);
  open->source = cat(w.random.pick({"arith.divsi ", "arith.divui "}), dividend,
                     ", ", size, " : index");
}

static Tensor expand(Writer &w, const Tensor &x, const Groups &groups,
                     Shape shape) {
  for (auto [whole, group] : llvm::zip_equal(x.shape, groups))
    fitParts(w, whole,
             MutableArrayRef(shape).slice(group.front(), group.size()));
  for (Extent &extent : shape) {
    extent.isDynamic &= x.getRank() > 0;
    if (extent.isDynamic)
      extent.source = w.size(extent);
  }
  ShapedType type = w.getType(shape, x.type.getElementType());
  if (auto buffer = dyn_cast<MemRefType>(x.type))
    type = *memref::ExpandShapeOp::computeExpandedType(buffer, type.getShape(),
                                                       groups);
  return w.defineAs(cat(getDialect(w), ".expand_shape ", x.name, ' ',
                        formatGroups(groups), " output_shape ",
                        w.mixedSizes(shape), " : ", x.type, " into "),
                    shape, type);
}

static Tensor collapse(Writer &w, Tensor x, const Groups &groups) {
  if (groups.empty())
    x = castTo(w, x, Shape(x.getRank(), Extent{1}));
  Shape shape;
  for (const ReassociationIndices &group : groups)
    shape.push_back(group.size() == 1
                        ? x.shape[group.front()]
                        : multiply(w, selectDims(x.shape, group)));
  ShapedType type = w.getType(shape, x.type.getElementType());
  if (auto buffer = dyn_cast<MemRefType>(x.type))
    // MLIR takes 0 times `?` for static, which its verifier does not.
    type = MemRefType(
        MemRefType::Builder(
            memref::CollapseShapeOp::computeCollapsedType(buffer, groups))
            .setShape(type.getShape()));
  return w.defineAs(cat(getDialect(w), ".collapse_shape ", x.name, ' ',
                        formatGroups(groups), " : ", x.type, " into "),
                    shape, type);
}

/// A `tensor.reshape`, as exports write it.
static Tensor view(Writer &w, const Tensor &x, const Shape &shape) {
  bool isStatic = llvm::none_of(shape, std::mem_fn(&Extent::isDynamic));
  StringRef integer = w.random.pick({"i64", "i64", "i32", "index"});
  std::string type = cat("tensor<", shape.size(), 'x', integer, '>');
  std::string operand;
  if (isStatic && w.random.percent(60)) {
    operand = w.emit(
        cat("arith.constant dense<", brackets(getCounts(shape)), "> : ", type));
  } else {
    SmallVector<std::string> sizes;
    for (const Extent &extent : shape) {
      std::string size =
          extent.isDynamic
              ? w.size(extent)
              : w.emit(cat("arith.constant ", extent.count, " : ", integer));
      if (extent.isDynamic && integer != "index")
        size = w.emit(cat("arith.index_cast ", size, " : index to ", integer));
      sizes.push_back(size);
    }
    operand = w.emit(cat("tensor.from_elements ", commas(sizes), " : ", type));
  }
  return w.define(cat("tensor.reshape ", x.name, '(', operand, ") : (", x.type,
                      ", ", type, ") -> "),
                  shape, x.type.getElementType());
}

/// The groups of `fine` whose products are `coarse`, if there are any.
static std::optional<Groups> findGroups(const Shape &fine,
                                        const Shape &coarse) {
  if (fine.size() <= coarse.size())
    return std::nullopt;
  if (coarse.size() <= 1)
    return coarse.empty() ? Groups() : oneGroup(fine.size());
  Groups groups;
  size_t next = 0;
  for (const Extent &whole : coarse) {
    ReassociationIndices &group = groups.emplace_back();
    bool isLast = groups.size() == coarse.size();
    int64_t product = 1;
    for (; next < fine.size() &&
           (group.empty() || isLast || product != whole.count);
         ++next) {
      group.push_back(next);
      product *= fine[next].count;
    }
    if (group.empty() || product != whole.count)
      return std::nullopt;
  }
  return groups;
}

Tensor fuzz::reshapeTo(Writer &w, Tensor x, const Shape &shape) {
  if (getCounts(x.shape) == getCounts(shape))
    return x;
  if (!w.onBuffers && !shape.empty() && w.random.percent(10))
    return view(w, x, shape);
  if (std::optional<Groups> groups = findGroups(x.shape, shape))
    return collapse(w, x, *groups);
  if (std::optional<Groups> groups = findGroups(shape, x.shape))
    return expand(w, x, *groups, shape);
  return expand(w, collapse(w, x, oneGroup(x.getRank())),
                oneGroup(shape.size()), shape);
}

static Shape splitOne(Writer &w, Shape shape, int64_t mostDynamic) {
  if (shape.empty())
    return {Extent{1}};
  int64_t dim = w.random.below(shape.size());
  Extent whole = shape[dim];
  Shape parts(2, Extent{whole.count == 0 ? w.random.between(1, 3)
                                         : w.random.pickDivisor(whole.count)});
  parts[0].count = whole.count / parts[1].count;
  if (whole.isDynamic && w.random.percent(mostDynamic))
    parts[0].isDynamic = parts[1].isDynamic = true;
  if (w.random.percent(30))
    std::swap(parts[0], parts[1]);
  if (parts[0].count == 1 && parts[1].count == whole.count &&
      !parts[0].isDynamic)
    parts[1] = whole;
  else
    fitParts(w, whole, parts);
  shape[dim] = parts[1];
  shape.insert(shape.begin() + dim, parts[0]);
  return shape;
}

static Shape mergeTwo(Writer &w, Shape shape) {
  if (shape.size() < 2)
    return countElements(shape) == 1 ? Shape() : shape;
  int64_t dim = w.random.below(shape.size() - 1);
  shape[dim] = multiply(w, ArrayRef(shape).slice(dim, 2));
  shape.erase(shape.begin() + dim + 1);
  return shape;
}

/// The chance that a dynamic extent is split into two dynamic ones.
constexpr int64_t twoDynamicChance = 12;

Shape fuzz::drawRegrouping(Writer &w, const Shape &shape) {
  Shape result = shape;
  int64_t rank = shape.size();
  bool merges = w.random.percent(rank < 2 ? 10 : 20 * rank);
  bool crosses = merges && w.random.percent(20);
  for (int64_t left = w.random.pick({1, 1, 2}); left > 0; --left)
    result =
        merges ? mergeTwo(w, result) : splitOne(w, result, twoDynamicChance);
  return crosses ? splitOne(w, result, twoDynamicChance) : result;
}

Tensor fuzz::reshapeToRank(Writer &w, Tensor x, int64_t rank) {
  Shape shape = x.shape;
  while (static_cast<int64_t>(shape.size()) > rank)
    shape = mergeTwo(w, shape);
  while (static_cast<int64_t>(shape.size()) < rank)
    shape = splitOne(w, shape, twoDynamicChance);
  return reshapeTo(w, std::move(x), shape);
}

Tensor fuzz::regroup(Writer &w, Tensor x) {
  if (!x.isReshapable)
    return x;
  // Models mostly go back to a shape that they have had before.
  auto earlier = llvm::filter_to_vector(w.pool, [&](const Tensor &other) {
    return countElements(other.shape) == countElements(x.shape) &&
           getCounts(other.shape) != getCounts(x.shape);
  });
  Shape shape = !earlier.empty() && w.random.percent(35)
                    ? w.random.pick(earlier).shape
                    : drawRegrouping(w, x.shape);
  return reshapeTo(w, std::move(x), shape);
}

Tensor fuzz::castTo(Writer &w, Tensor x, const Shape &shape) {
  ShapedType type = w.getType(shape, x.type.getElementType());
  if (auto buffer = dyn_cast<MemRefType>(x.type))
    type = MemRefType(MemRefType::Builder(buffer).setShape(type.getShape()));
  if (type == x.type)
    return x;
  Tensor result =
      w.defineAs(cat(getDialect(w), ".cast ", x.typed(), " to "), shape, type);
  result.isReshapable = x.isReshapable;
  return result;
}

Tensor fuzz::recast(Writer &w, Tensor x) {
  if (!w.isDynamic)
    return x;
  Shape shape = x.shape;
  bool hides = w.random.percent(75);
  for (Extent &extent : shape)
    if (extent.isDynamic != hides && w.random.percent(50))
      extent = {extent.count, hides};
  return castTo(w, std::move(x), shape);
}

Tensor fuzz::bufferArgument(Writer &w, Shape shape, bool mayHaveGaps) {
  ShapedType plain = w.getType(shape);
  if (shape.empty() || countElements(shape) == 0 || w.random.percent(50))
    return w.argument(std::move(shape));

  bool hasGaps = mayHaveGaps && w.random.percent(50);
  SmallVector<int64_t> strides(shape.size());
  int64_t stride = w.random.pick({1, 1, 2});
  for (int64_t dim : llvm::reverse(llvm::seq<int64_t>(shape.size()))) {
    strides[dim] = stride;
    if (ShapedType::isDynamic(stride))
      continue;
    // The checker is free to leave gaps where a stride is dynamic.
    if (shape[dim].isDynamic && hasGaps && w.random.percent(60))
      stride = ShapedType::kDynamic;
    else
      stride = stride * shape[dim].count + (hasGaps && w.random.percent(40));
  }
  int64_t offset = w.random.pick<int64_t>({0, 3, ShapedType::kDynamic});
  Attribute space;
  if (w.random.percent(15))
    space = IntegerAttr::get(IntegerType::get(w.context, 64), 1);
  Tensor buffer = w.argumentAs(
      std::move(shape),
      MemRefType::get(plain.getShape(), plain.getElementType(),
                      StridedLayoutAttr::get(w.context, offset, strides),
                      space));
  buffer.isReshapable = !hasGaps;
  return buffer;
}
