//===- Writer.cpp - The text of a random function -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Writer.h"
#include "Array.h"
#include "Generator/Recipes.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

int64_t fuzz::countElements(ArrayRef<Extent> shape) {
  int64_t count = 1;
  for (const Extent &extent : shape)
    count *= extent.count;
  return count;
}

SmallVector<int64_t> fuzz::getCounts(ArrayRef<Extent> shape) {
  return llvm::map_to_vector(shape, [](const Extent &e) { return e.count; });
}

Shape fuzz::selectDims(ArrayRef<Extent> shape, ArrayRef<int64_t> dims) {
  return llvm::map_to_vector<0>(dims, [&](int64_t dim) { return shape[dim]; });
}

std::string fuzz::typed(ArrayRef<Tensor> tensors) {
  return cat(commas(llvm::map_range(tensors, std::mem_fn(&Tensor::name))),
             " : ",
             commas(llvm::map_range(tensors, std::mem_fn(&Tensor::type))));
}

Writer::Writer(MLIRContext *context, uint64_t seed)
    : random(seed), context(context), isDynamic(seed % 2 == 1),
      onBuffers(random.percent(12)),
      element(random.percent(55) ? Float32Type::get(context)
                                 : drawElementType()) {}

void Writer::write(const Twine &text) { body += cat(text, '\n'); }

std::string Writer::makeName() { return cat("%v", nameCount++); }

std::string Writer::emit(const Twine &text) {
  std::string name = makeName();
  write(name + " = " + text);
  return name;
}

ShapedType Writer::getType(ArrayRef<Extent> shape, Type element) const {
  auto dims = llvm::map_to_vector(shape, [](const Extent &extent) {
    return extent.isDynamic ? ShapedType::kDynamic : extent.count;
  });
  if (!element)
    element = this->element;
  if (onBuffers)
    return MemRefType::get(dims, element);
  return RankedTensorType::get(dims, element, encoding);
}

Tensor Writer::defineAs(const Twine &text, Shape shape, ShapedType type) {
  Tensor result{emit(cat(text, type)), type, std::move(shape)};
  measure(result, 0);
  return result;
}

Tensor Writer::define(const Twine &text, Shape shape, Type element) {
  ShapedType type = getType(shape, element);
  return defineAs(text, std::move(shape), type);
}

Extent Writer::drawExtent() {
  Extent extent{random.pick({1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 8, 12})};
  // More than one vector, and no multiple of one.
  if (random.percent(2))
    extent.count = 17;
  extent.isDynamic = isDynamic && random.percent(40);
  if (random.percent(extent.isDynamic ? 5 : 1) &&
      (extent.isDynamic || random.percent(20)))
    extent.count = 0;
  return extent;
}

std::string Writer::index(int64_t value) {
  std::string text = cat("arith.constant ", value, " : index");
  if (random.percent(25))
    return emit(text);
  if (sharedIndices.insert(value).second)
    prologue += cat("%c", value, " = ", text, '\n');
  return cat("%c", value);
}

std::string Writer::scalarArgument(StringRef type, int64_t value) {
  std::string name = makeName();
  arguments.push_back(cat(name, ": ", type));
  shapes.push_back(std::to_string(value));
  return name;
}

std::string Writer::size(const Extent &extent) {
  if (!extent.isDynamic)
    return index(extent.count);
  if (extent.source.empty())
    return scalarArgument("index", extent.count);
  return extent.source[0] == '%' ? extent.source : emit(extent.source);
}

std::string Writer::mixedSize(const Extent &extent) {
  return extent.isDynamic ? size(extent) : std::to_string(extent.count);
}

std::string Writer::mixedSizes(ArrayRef<Extent> shape) {
  SmallVector<std::string> sizes;
  for (const Extent &extent : shape)
    sizes.push_back(mixedSize(extent));
  return brackets(sizes);
}

void Writer::measure(Tensor &tensor, int64_t chance) {
  for (auto [dim, extent] : llvm::enumerate(tensor.shape)) {
    if (!extent.isDynamic ||
        (!extent.source.empty() && !random.percent(chance)))
      continue;
    std::string position = index(dim);
    extent.source = cat(onBuffers ? "memref" : "tensor", ".dim ", tensor.name,
                        ", ", position, " : ", tensor.type);
  }
}

Tensor Writer::argumentAs(Shape shape, ShapedType type) {
  Tensor result{makeName(), type, std::move(shape)};
  arguments.push_back(cat(result.name, ": ", type));
  shapes.push_back(type.hasStaticShape()
                       ? "-"
                       : check::formatShape(getCounts(result.shape)));
  measure(result);
  return result;
}

Tensor Writer::argument(Shape shape) {
  ShapedType type = getType(shape);
  return argumentAs(std::move(shape), type);
}

std::string Writer::dynamicSizes(ArrayRef<Extent> shape) {
  SmallVector<std::string> sizes;
  for (const Extent &extent : shape)
    if (extent.isDynamic)
      sizes.push_back(size(extent));
  return commas(sizes);
}

Tensor Writer::empty(Shape shape) {
  std::string sizes = dynamicSizes(shape);
  return define(
      cat(onBuffers ? "memref.alloc(" : "tensor.empty(", sizes, ") : "),
      std::move(shape));
}

Tensor Writer::splat(Shape shape) {
  std::string value = scalar(), sizes = dynamicSizes(shape);
  return define(cat("tensor.splat ", value,
                    sizes.empty() ? "" : cat('[', sizes, ']'), " : "),
                std::move(shape));
}

Tensor Writer::filled(Shape shape) {
  std::string value = scalar();
  return emitLinalg(*this, cat("linalg.fill ins(", value, " : ", element, ')'),
                    {}, empty(std::move(shape)));
}

Tensor Writer::constant(Shape shape) {
  for (Extent &extent : shape)
    extent.isDynamic = false;
  int64_t count = countElements(shape);
  if (count == 0 || count > 24 || !element.isF32() || random.percent(60))
    return define(cat("arith.constant ", splatValue(), " : "),
                  std::move(shape));
  SmallVector<float> values;
  for (int64_t position = 0; position < count; ++position)
    values.push_back(static_cast<float>(random.between(-64, 64)) / 64);
  ShapedType type = getType(shape);
  return {emit(cat("arith.constant ",
                   DenseElementsAttr::get(type, ArrayRef(values)))),
          type, std::move(shape)};
}

Shape Writer::blur(Shape shape) {
  if (isDynamic && random.percent(12))
    for (Extent &extent : shape)
      if (random.percent(40))
        extent = {extent.count, !extent.isDynamic};
  return shape;
}

Tensor Writer::bufferOperand(const Shape &shape) {
  Tensor buffer = bufferArgument(*this, shape);
  if (!random.percent(35) || countElements(shape) == 0)
    return buffer;
  buffer = bufferArgument(*this, drawRegrouping(*this, shape),
                          /*mayHaveGaps=*/false);
  if (random.percent(40))
    buffer = recast(*this, buffer);
  return reshapeTo(*this, buffer, shape);
}

Tensor Writer::input(Shape shape) {
  int64_t count = countElements(shape);
  auto shareable = llvm::filter_to_vector(pool, [&](const Tensor &tensor) {
    return tensor.isReshapable && countElements(tensor.shape) == count &&
           tensor.type.getElementType() == element;
  });
  if (!shareable.empty() && random.percent(45))
    return reshapeTo(*this, random.pick(shareable), shape);

  shape = blur(shape);
  if (onBuffers)
    return bufferOperand(shape);
  switch (random.below(10)) {
  case 0:
    return constant(std::move(shape));
  case 1:
    return random.percent(75) || hasComplex() ? filled(std::move(shape))
                                              : splat(std::move(shape));
  case 2:
    return reshapeTo(*this, argument(drawRegrouping(*this, shape)), shape);
  case 3:
    return reshapeTo(
        *this, unary(*this, argument(drawRegrouping(*this, shape))), shape);
  case 4:
    return repeated(*this, shape);
  default:
    return argument(std::move(shape));
  }
}

Tensor Writer::init(Shape shape, bool isRead) {
  shape = blur(shape);
  // No buffer is written twice, so the order of the loops does not matter.
  if (onBuffers)
    return bufferOperand(shape);
  if (random.percent(isRead ? 35 : 12))
    return input(std::move(shape));
  return isRead ? filled(std::move(shape)) : empty(std::move(shape));
}

std::string Writer::finish() const {
  auto types = llvm::map_range(pool, std::mem_fn(&Tensor::type));
  return cat("func.func @main(", commas(arguments), ") -> (", commas(types),
             ") {\n", prologue, body, "return ", typed(pool), "\n}\n", symbols);
}
