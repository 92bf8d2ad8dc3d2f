//===- Inputs.h - Run-time shapes and seeded data ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_INPUTS_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_INPUTS_H

#include "Array.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape::check {

/// What is fixed about an argument at run time.
struct Input {
  SmallVector<int64_t> shape;
  /// For an integer or index that `shapes` gives a value.
  std::optional<int64_t> value;
};

/// Fails unless every argument and result is a supported element, or a ranked
/// tensor or strided memref of one.
llvm::Error checkSignature(FunctionType type);

/// Reads a list such as `6x4, 3, -`, with one entry for each of `types`. The
/// list may be empty if the types leave nothing open.
llvm::Expected<SmallVector<Input>> parseShapes(StringRef shapes,
                                               TypeRange types);

/// Whether `input` is a possible value of `type`.
bool fits(const Input &input, Type type);

/// The kind of data that a program gets.
struct DataStyle {
  enum class Signs : uint8_t { Mixed, PositiveVectors, Positive };
  Signs signs;
  int64_t lowestInteger, highestInteger;
  /// Whether a memref whose type has `?` for a stride or offset gets gaps.
  bool gaps;
};

/// From the style that tells most to the one that most programs can take.
ArrayRef<DataStyle> getDataStyles();

Layout chooseLayout(Type type, ArrayRef<int64_t> shape, const DataStyle &style);

/// Writes the elements of `input`. They do not depend on the layout.
void fillInput(const Input &input, Type element, const DataStyle &style,
               uint64_t seed, char *base, const Layout &layout);

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_INPUTS_H
