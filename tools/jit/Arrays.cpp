//===- Arrays.cpp - The bytes of a strided array --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arrays.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

ArrayView::ArrayView(const MlirReshapeArray &array, int64_t elementBytes)
    : data(static_cast<char *>(array.data)), elementBytes(elementBytes),
      sizes(array.sizes, array.sizes + array.rank), strides(array.rank) {
  int64_t dense = elementBytes;
  for (int64_t dim : llvm::reverse(llvm::seq(array.rank))) {
    strides[dim] = array.strides && sizes[dim] > 1 ? array.strides[dim] : dense;
    llvm::MulOverflow(dense, sizes[dim], dense);
  }
}

size_t ArrayView::countBytes() const {
  size_t bytes = elementBytes;
  for (int64_t size : sizes)
    bytes = llvm::SaturatingMultiply<size_t>(bytes, size);
  return bytes;
}

bool ArrayView::isDense() const {
  if (countBytes() == 0)
    return true;
  int64_t dense = elementBytes;
  for (auto [size, stride] :
       llvm::zip_equal(llvm::reverse(sizes), llvm::reverse(strides))) {
    if (stride != dense)
      return false;
    dense *= size;
  }
  return reinterpret_cast<uintptr_t>(data) % elementBytes == 0;
}

std::pair<char *, char *> ArrayView::getRange() const {
  char *low = data, *high = data + elementBytes;
  for (auto [size, stride] : llvm::zip_equal(sizes, strides))
    (stride < 0 ? low : high) += (size - 1) * stride;
  return {low, high};
}

bool ArrayView::overlaps(const ArrayView &other) const {
  if (countBytes() == 0 || other.countBytes() == 0)
    return false;
  auto [low, high] = getRange();
  auto [otherLow, otherHigh] = other.getRange();
  return std::less()(low, otherHigh) && std::less()(otherLow, high);
}

void ArrayView::visitDim(size_t dim, char *own, char *&dense,
                         RunVisitor visit) const {
  bool isRow = dim + 1 == sizes.size() && strides[dim] == elementBytes;
  if (isRow || dim == sizes.size()) {
    size_t bytes = elementBytes * (isRow ? sizes[dim] : 1);
    visit(own, dense, bytes);
    dense += bytes;
    return;
  }
  for (int64_t position : llvm::seq(sizes[dim]))
    visitDim(dim + 1, own + position * strides[dim], dense, visit);
}

void ArrayView::forEachRun(char *dense, RunVisitor visit) const {
  if (countBytes() != 0)
    visitDim(0, data, dense, visit);
}

void ArrayView::copyTo(char *dense) const {
  forEachRun(dense, [](char *own, char *other, size_t bytes) {
    std::memcpy(other, own, bytes);
  });
}

void ArrayView::copyFrom(char *dense) const {
  forEachRun(dense, [](char *own, char *other, size_t bytes) {
    std::memcpy(own, other, bytes);
  });
}

bool ArrayView::equals(char *dense) const {
  bool isSame = true;
  forEachRun(dense, [&](char *own, char *other, size_t bytes) {
    isSame &= std::memcmp(own, other, bytes) == 0;
  });
  return isSame;
}
