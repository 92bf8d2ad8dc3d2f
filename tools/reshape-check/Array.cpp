//===- Array.cpp - Values on the host, and their comparison ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Array.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <cstring>

using namespace mlir;
using namespace mlir::reshape;
using check::Array;

static unsigned getWidth(Type type) {
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

Type check::getPartType(Type element) {
  auto complex = dyn_cast<ComplexType>(element);
  return complex ? complex.getElementType() : element;
}

bool check::isSupportedElement(Type type) {
  if (isa<IntegerType>(type))
    return getWidth(type) >= 1 && getWidth(type) <= 64;
  Type part = getPartType(type);
  return isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(part) ||
         type.isIndex() || (isa<FloatType>(type) && getWidth(type) == 8);
}

unsigned check::getElementBytes(Type type) {
  if (isa<ComplexType>(type))
    return 2 * getElementBytes(getPartType(type));
  return llvm::PowerOf2Ceil(llvm::divideCeil(getWidth(type), 8));
}

uint64_t check::countBytes(ArrayRef<int64_t> shape, Type element) {
  uint64_t bytes = getElementBytes(element);
  for (uint64_t size : shape)
    bytes = llvm::SaturatingMultiply(bytes, size);
  return bytes;
}

uint64_t check::roundToBits(double value, const llvm::fltSemantics &format) {
  APFloat rounded(APFloat::semanticsHasSignedRepr(format) ? value
                                                          : std::abs(value));
  bool losesInfo = false;
  rounded.convert(format, APFloat::rmNearestTiesToEven, &losesInfo);
  return rounded.bitcastToAPInt().getZExtValue();
}

std::string check::formatShape(ArrayRef<int64_t> shape) {
  if (shape.empty())
    return "scalar";
  return llvm::formatv("{0:$[x]}",
                       llvm::make_range(shape.begin(), shape.end()));
}

Array::Array(Type element, const char *base, const Layout &layout)
    : element(element), part(getPartType(element)),
      partBytes(getElementBytes(part)), shape(layout.sizes),
      bytes(countBytes(shape, element)) {
  char *next = bytes.data();
  unsigned elementBytes = getElementBytes(element);
  layout.forEachElement([&](int64_t position) {
    std::memcpy(next, base + position * elementBytes, elementBytes);
    next += elementBytes;
  });
}

uint64_t Array::getBits(size_t position) const {
  static_assert(llvm::endianness::native == llvm::endianness::little);
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[position * partBytes], partBytes);
  return bits & llvm::maskTrailingOnes<uint64_t>(getWidth(part));
}

double Array::getFloat(size_t position) const {
  return APFloat(cast<FloatType>(part).getFloatSemantics(),
                 APInt(getWidth(part), getBits(position)))
      .convertToDouble();
}

bool Array::isNaN(size_t position) const {
  return isa<FloatType>(part) && std::isnan(getFloat(position));
}

bool Array::isFinite(size_t position) const {
  return !isa<FloatType>(part) || std::isfinite(getFloat(position));
}

std::string Array::formatElement(size_t position) const {
  uint64_t bits = getBits(position);
  if (part.isUnsignedInteger() || part.isInteger(1))
    return std::to_string(bits);
  if (!isa<FloatType>(part))
    return std::to_string(llvm::SignExtend64(bits, getWidth(part)));
  return llvm::formatv(
      "{0} ({1})",
      llvm::format("%.*g", part.isF64() ? 17 : 9, getFloat(position)),
      llvm::format_hex(bits, 2 + 2 * partBytes));
}

std::optional<std::string> Array::findDifference(const Array &after,
                                                 double rtol) const {
  if (element != after.element)
    return llvm::formatv("has elements of {0} before and {1} after", element,
                         after.element);
  if (shape != after.shape)
    return "has the shape " + formatShape(shape) + " before and " +
           formatShape(after.shape) + " after";
  if (*this == after)
    return std::nullopt;

  bool isApproximate = rtol > 0 && isa<FloatType>(part);
  double scale = 0;
  for (size_t position = 0; isApproximate && position < size(); ++position)
    if (isFinite(position))
      scale = std::max(scale, std::abs(getFloat(position)));

  for (size_t position = 0; position < size(); ++position) {
    if (getBits(position) == after.getBits(position) ||
        (isNaN(position) && after.isNaN(position)) ||
        (isApproximate && std::abs(getFloat(position) -
                                   after.getFloat(position)) <= rtol * scale))
      continue;
    bool isComplex = part != element;
    SmallVector<int64_t> index = delinearize(
        static_cast<int64_t>(position >> isComplex), computeStrides(shape));
    StringRef half = position % 2 ? " (imaginary part)" : " (real part)";
    return llvm::formatv("at [{0}]{3} is {1} before and {2} after",
                         llvm::make_range(index.begin(), index.end()),
                         formatElement(position), after.formatElement(position),
                         isComplex ? half : "");
  }
  return std::nullopt;
}
