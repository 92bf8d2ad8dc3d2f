//===- Inputs.cpp - Run-time shapes and seeded data -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <cstring>
#include <random>

using namespace mlir;
using namespace mlir::reshape;
using check::DataStyle;
using check::Input;

llvm::Error check::checkSignature(FunctionType signature) {
  for (Type type : llvm::concat<const Type>(signature.getInputs(),
                                            signature.getResults())) {
    auto buffer = dyn_cast<MemRefType>(type);
    bool isArray =
        isa<RankedTensorType>(type) || (buffer && buffer.isStrided());
    if (!isSupportedElement(isArray ? getElementTypeOrSelf(type) : type))
      return llvm::createStringError(
          llvm::formatv("the type {0} is not supported", type));
  }
  return llvm::Error::success();
}

bool check::fits(const Input &input, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return input.shape.empty();
  return !input.value &&
         succeeded(verifyCompatibleShape(input.shape, shaped.getShape()));
}

static llvm::Expected<Input> parseEntry(StringRef entry, Type type,
                                        size_t number) {
  auto refuse = [&](const Twine &cause) {
    return llvm::createStringError(
        llvm::formatv("argument #{0} ({1}) ", number, type) + cause);
  };
  auto shaped = dyn_cast<ShapedType>(type);
  if (entry.empty() || entry == "-") {
    // An index is most often a size, for which a random number will not do.
    if (shaped ? !shaped.hasStaticShape() : type.isIndex() && entry.empty())
      return refuse(Twine("is missing its ") + (shaped ? "shape" : "value") +
                    "; give it in --shapes or in a `// shapes:` line");
    return shaped ? Input{llvm::to_vector(shaped.getShape()), {}} : Input{};
  }

  Input input;
  for (StringRef part : llvm::split(entry, 'x'))
    if (part.getAsInteger(10, input.shape.emplace_back()) ||
        (shaped && input.shape.back() < 0))
      return refuse("has the entry '" + entry +
                    "', which is not a shape such as 6x4, a number or -");
  if (type.isIntOrIndex() && input.shape.size() == 1)
    input.value = input.shape.pop_back_val();
  if (!check::fits(input, type))
    return refuse("cannot have the shape " + entry);
  return input;
}

llvm::Expected<SmallVector<Input>> check::parseShapes(StringRef shapes,
                                                      TypeRange types) {
  SmallVector<StringRef> entries;
  if (shapes.trim().empty())
    entries.resize(types.size());
  else
    shapes.split(entries, ',');
  if (entries.size() != types.size())
    return llvm::createStringError(
        llvm::formatv("the shapes '{0}' have {1} entries for {2} arguments",
                      shapes, entries.size(), types.size()));

  SmallVector<Input> inputs;
  for (auto [number, entry, type] : llvm::enumerate(entries, types)) {
    llvm::Expected<Input> input = parseEntry(entry.trim(), type, number);
    if (!input)
      return input.takeError();
    inputs.push_back(std::move(*input));
  }
  return inputs;
}

ArrayRef<DataStyle> check::getDataStyles() {
  // Variances, which must be positive, are vectors. Integers may be divisors,
  // or indices into a table with as few as one or two rows.
  using Signs = DataStyle::Signs;
  static constexpr DataStyle styles[] = {{Signs::Mixed, -99, 99, true},
                                         {Signs::PositiveVectors, 1, 9, true},
                                         {Signs::Mixed, 0, 1, false},
                                         {Signs::Positive, 1, 9, false},
                                         {Signs::PositiveVectors, 0, 1, false},
                                         {Signs::Positive, 0, 1, false},
                                         {Signs::Positive, 0, 0, false}};
  return styles;
}

check::Layout check::chooseLayout(Type type, ArrayRef<int64_t> shape,
                                  const DataStyle &style) {
  Layout layout{0, llvm::to_vector(shape), {}};
  layout.strides.assign(shape.size(), ShapedType::kDynamic);
  auto buffer = dyn_cast<MemRefType>(type);
  bool isDense = !buffer || buffer.getLayout().isIdentity();
  if (!isDense)
    std::tie(layout.strides, layout.offset) = buffer.getStridesAndOffset();
  int64_t gap = style.gaps && !isDense ? 1 : 0;
  if (ShapedType::isDynamic(layout.offset))
    layout.offset = 3 * gap;

  // Each open stride steps over all that the known strides reach.
  uint64_t reach = 1;
  auto cover = [&](int64_t size, int64_t stride) {
    reach = std::max(
        reach, llvm::SaturatingMultiply<uint64_t>(size, std::abs(stride)));
  };
  for (auto [size, stride] : llvm::zip_equal(shape, layout.strides))
    if (!ShapedType::isDynamic(stride) && size > 1)
      cover(size, stride);
  for (auto [size, stride] :
       llvm::reverse(llvm::zip_equal(shape, layout.strides))) {
    if (!ShapedType::isDynamic(stride))
      continue;
    stride =
        static_cast<int64_t>(std::min<uint64_t>(reach, INT64_MAX - 1)) + gap;
    cover(size, stride);
  }
  return layout;
}

/// Keeps the signal of a deep network from growing or fading: a large tensor is
/// taken for weights whose longest dim is their outputs.
static double chooseMagnitude(ArrayRef<int64_t> shape) {
  if (shape.empty() || llvm::is_contained(shape, 0))
    return 1;
  auto count = static_cast<double>(computeProduct(shape));
  auto longest = static_cast<double>(*llvm::max_element(shape));
  return count <= 256 ? 1 : std::min(1.0, std::sqrt(3 * longest / count));
}

static uint64_t encodeFloat(double value, FloatType type) {
  if (type.isF32())
    return llvm::bit_cast<uint32_t>(static_cast<float>(value));
  return check::roundToBits(value, type.getFloatSemantics());
}

void check::fillInput(const Input &input, Type element, const DataStyle &style,
                      uint64_t seed, char *base, const Layout &layout) {
  // The engine is the same everywhere; the standard's distributions are not.
  std::mt19937_64 random(seed);
  unsigned bytes = getElementBytes(element);
  unsigned partBytes = getElementBytes(getPartType(element));
  auto fill = [&](auto draw) {
    layout.forEachElement([&](int64_t position) {
      for (unsigned start = 0; start < bytes; start += partBytes) {
        uint64_t bits = draw();
        std::memcpy(base + position * bytes + start, &bits, partBytes);
      }
    });
  };

  auto floatType = dyn_cast<FloatType>(getPartType(element));
  if (!floatType) {
    uint64_t range = style.highestInteger - style.lowestInteger + 1;
    uint64_t mask = llvm::maskTrailingOnes<uint64_t>(
        element.isIndex() ? 64 : element.getIntOrFloatBitWidth());
    fill([&] {
      return mask & (input.value ? static_cast<uint64_t>(*input.value)
                                 : style.lowestInteger + random() % range);
    });
    return;
  }

  bool isVector =
      llvm::count_if(input.shape, [](int64_t size) { return size != 1; }) <= 1;
  bool isPositive =
      style.signs == DataStyle::Signs::Positive ||
      (style.signs == DataStyle::Signs::PositiveVectors && isVector);
  double highest = chooseMagnitude(input.shape);
  double lowest = isPositive ? highest / 4 : -highest;
  fill([&] {
    double unit = static_cast<double>(random() >> 11) * 0x1p-53;
    return encodeFloat(lowest + unit * (highest - lowest), floatType);
  });
}
