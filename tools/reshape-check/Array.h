//===- Array.h - Values on the host, and their comparison -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_ARRAY_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_ARRAY_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/APFloat.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::reshape::check {

/// Floats and integers of up to 64 bits, index, and complex numbers of floats.
bool isSupportedElement(Type type);
unsigned getElementBytes(Type type);
/// The type of the two halves of a complex number. Any other is its own part.
Type getPartType(Type element);
/// Saturates where the number does not fit.
uint64_t countBytes(ArrayRef<int64_t> shape, Type element);
/// The nearest number of a format.
uint64_t roundToBits(double value, const llvm::fltSemantics &format);
/// `2x3`, or `scalar`.
std::string formatShape(ArrayRef<int64_t> shape);

/// Where the elements of a buffer lie, in units of elements.
struct Layout {
  /// Calls `visit` with the position of each element, in row-major order.
  template <typename Visitor>
  void forEachElement(Visitor visit) const {
    if (llvm::is_contained(sizes, 0))
      return;
    SmallVector<int64_t> index(sizes.size());
    for (int64_t position = offset;;) {
      visit(position);
      size_t dim = sizes.size();
      for (; dim > 0 && ++index[dim - 1] == sizes[dim - 1]; --dim) {
        position -= (sizes[dim - 1] - 1) * strides[dim - 1];
        index[dim - 1] = 0;
      }
      if (dim == 0)
        return;
      position += strides[dim - 1];
    }
  }

  int64_t offset = 0;
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> strides;
};

/// A dense copy of a tensor, a memref or a scalar.
class Array {
public:
  Array(Type element, const char *base, const Layout &layout);

  ArrayRef<int64_t> getShape() const { return shape; }
  /// A complex number takes two positions.
  size_t size() const { return bytes.size() / partBytes; }
  uint64_t getBits(size_t position) const;
  bool isNaN(size_t position) const;
  bool isFinite(size_t position) const;
  bool operator==(const Array &other) const { return bytes == other.bytes; }

  /// Says where `after` first differs, if it does. All NaNs count as the same.
  /// Floats may differ by `rtol` times the largest finite magnitude here.
  std::optional<std::string> findDifference(const Array &after,
                                            double rtol) const;

private:
  double getFloat(size_t position) const;
  std::string formatElement(size_t position) const;

  Type element;
  Type part;
  unsigned partBytes;
  SmallVector<int64_t> shape;
  std::vector<char> bytes;
};

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_ARRAY_H
