//===- Writer.h - The text of a random function -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_GENERATOR_WRITER_H
#define MLIR_RESHAPE_TEST_RANDOM_GENERATOR_WRITER_H

#include "Random.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::reshape::fuzz {

struct Extent {
  /// The value at run time.
  int64_t count;
  bool isDynamic = false;
  /// How to get a dynamic extent: an SSA name or the text of an op. If it is
  /// empty, the function takes another argument.
  std::string source = "";
};
using Shape = SmallVector<Extent, 0>;

int64_t countElements(ArrayRef<Extent> shape);
SmallVector<int64_t> getCounts(ArrayRef<Extent> shape);
Shape selectDims(ArrayRef<Extent> shape, ArrayRef<int64_t> dims);

/// A tensor, or a memref in a function on buffers.
struct Tensor {
  int64_t getRank() const { return shape.size(); }
  /// `%name : type`
  std::string typed() const { return cat(name, " : ", type); }

  std::string name;
  ShapedType type;
  Shape shape;
  /// False for a memref with gaps between its rows.
  bool isReshapable = true;
};

/// `%a, %b : typeA, typeB`
std::string typed(ArrayRef<Tensor> tensors);

/// Collects a function's ops and arguments. It knows every run-time extent, so
/// what it writes is well defined for the shapes that it reports.
class Writer {
public:
  Writer(MLIRContext *context, uint64_t seed);

  /// Writes an op that has no result.
  void write(const Twine &text);
  /// Writes an op with one result, and returns that.
  std::string emit(const Twine &text);
  std::string makeName();
  /// Writes `text` and then the result type, for a tensor of `shape`.
  Tensor define(const Twine &text, Shape shape, Type element = {});
  Tensor defineAs(const Twine &text, Shape shape, ShapedType type);
  ShapedType getType(ArrayRef<Extent> shape, Type element = {}) const;

  Extent drawExtent();
  std::string index(int64_t value);
  std::string scalar();

  // In the present element type.

  bool hasFloats() const { return isa<FloatType>(element); }
  bool hasComplex() const { return isa<ComplexType>(element); }
  /// The scalar op for "add", "sub" or "mul".
  std::string opName(StringRef verb) const;
  std::string compute(StringRef verb, StringRef lhs, StringRef rhs);
  /// One of `verbs` for which there is a named op.
  StringRef pickVerb(ArrayRef<StringRef> verbs);
  /// The scalar `value` of type `from`, converted so that no value is poison.
  std::string convert(const std::string &value, Type from);
  std::string fromIndex(const std::string &value) {
    return convert(value, IndexType::get(context));
  }
  /// The label of a block with an element for each of `names`.
  std::string label(ArrayRef<std::string> names) const;
  /// The text of a constant whose elements are all alike.
  std::string splatValue() const;
  Type drawElementType();

  std::string scalarArgument(StringRef type, int64_t value);
  /// The extent as an SSA value.
  std::string size(const Extent &extent);
  /// A literal if the extent is static, else an SSA value.
  std::string mixedSize(const Extent &extent);
  std::string mixedSizes(ArrayRef<Extent> shape);
  /// Lets `tensor` itself be asked for its dynamic extents.
  void measure(Tensor &tensor, int64_t chance = 100);

  /// Now and then hides static extents, and shows dynamic ones.
  Shape blur(Shape shape);

  Tensor argument(Shape shape);
  Tensor argumentAs(Shape shape, ShapedType type);
  Tensor empty(Shape shape);
  Tensor filled(Shape shape);
  /// An operand that is read. Its type may hide or show other extents.
  Tensor input(Shape shape);
  /// An init operand, whose elements the op reads only if `isRead`.
  Tensor init(Shape shape, bool isRead);

  void addSymbol(const std::string &text) { symbols += text; }

  /// The function, which returns every tensor of the pool.
  std::string finish() const;
  std::string getShapes() const { return commas(shapes); }

  Random random;
  MLIRContext *context;
  bool isDynamic;
  bool onBuffers;
  /// The values that later ops may use.
  std::vector<Tensor> pool;
  int64_t depth = 0;
  /// How often, in percent, an op reads a reshape of the op before it.
  int64_t reshapeChance = 0;
  /// The element type of new tensors and scalars.
  Type element;
  /// The encoding of new tensor types.
  Attribute encoding;

private:
  Tensor bufferOperand(const Shape &shape);
  Tensor constant(Shape shape);
  Tensor splat(Shape shape);
  std::string dynamicSizes(ArrayRef<Extent> shape);

  std::string prologue, body, symbols;
  SmallVector<std::string> arguments, shapes;
  llvm::SmallDenseSet<int64_t> sharedIndices;
  int64_t nameCount = 0;
};

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_GENERATOR_WRITER_H
