//===- GuardBuilder.h - Conditions checked at run time ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_COMMON_GUARDS_GUARDBUILDER_H
#define MLIR_RESHAPE_TOOLS_COMMON_GUARDS_GUARDBUILDER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

#include <string>
#include <vector>

namespace mlir::reshape {

/// The runtime function `(holds: i1, message: index, a: index, b: index)`.
inline constexpr StringLiteral guardFunctionName = "reshape_guard";

/// Declares that function at the end of `module`.
func::FuncOp declareGuardFunction(ModuleOp module);

struct GuardMessage {
  /// `text`, with the guard's two values in the place of `{0}` and `{1}`.
  std::string format(int64_t a, int64_t b) const;

  std::string text;
  /// If the guard is an assert of the program's own, what that says.
  std::optional<std::string> assertion;
};
/// The messages of a module's guards, by number.
using GuardMessages = std::vector<GuardMessage>;

/// Builds index arithmetic and guards in front of one op. What is known
/// statically creates no IR, and no folder of a reshape is ever run.
class GuardBuilder : public ImplicitLocOpBuilder {
public:
  GuardBuilder(Operation *op, GuardMessages &messages);

  Value valueOf(OpFoldResult size);
  SmallVector<Value> valuesOf(ArrayRef<OpFoldResult> sizes);
  Value toIndex(Value integer);
  OpFoldResult index(int64_t value) { return getIndexAttr(value); }
  OpFoldResult sizeOf(Value shaped, int64_t dim);
  SmallVector<OpFoldResult> sizesOf(Value shaped);

  OpFoldResult add(OpFoldResult lhs, OpFoldResult rhs);
  OpFoldResult mul(OpFoldResult lhs, OpFoldResult rhs);
  OpFoldResult product(ArrayRef<OpFoldResult> factors);

  // Conditions. A null value is true.
  Value equal(OpFoldResult lhs, OpFoldResult rhs);
  Value less(OpFoldResult lhs, OpFoldResult rhs);
  Value inBounds(OpFoldResult position, OpFoldResult size);
  Value either(Value lhs, Value rhs);
  Value anyIsZero(ArrayRef<OpFoldResult> sizes);

  /// Stops the program with `message` unless `condition` holds.
  void require(Value condition, const Twine &message, OpFoldResult a = {},
               OpFoldResult b = {});
  void requireEqual(OpFoldResult a, OpFoldResult b, const Twine &message);
  /// Requires `sizes` to be what `type` says, where it says anything.
  void requireShape(ArrayRef<OpFoldResult> sizes, ShapedType type);
  /// The same for a layout. Only strides that address an element count.
  void requireLayout(OpFoldResult offset, ArrayRef<OpFoldResult> sizes,
                     ArrayRef<OpFoldResult> strides, MemRefType type);

private:
  Value known(bool truth);

  Operation *subject;
  GuardMessages &messages;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_TOOLS_COMMON_GUARDS_GUARDBUILDER_H
