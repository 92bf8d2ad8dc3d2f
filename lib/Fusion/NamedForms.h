//===- NamedForms.h - The named op for given maps ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_NAMEDFORMS_H
#define MLIR_RESHAPE_FUSION_NAMEDFORMS_H

#include "Fusion/Kernel.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::reshape {

/// Whether `op` has no fast-math or overflow flag, and no rounding mode.
bool hasNoFlags(Operation *op);

/// Creates the linalg op of `state`, with the body that goes with its name.
Operation *createNamedOp(OpBuilder &builder, OperationState &state,
                         unsigned numInputs);

/// How a body that adds the product of its two inputs to its init casts them.
/// Nothing if it does anything else, or anything more.
std::optional<linalg::TypeFn> matchProductSum(const Kernel &kernel);

/// Whether `kernel` is a contraction, a convolution or a pooling op.
bool isContractionOrWindow(const Kernel &kernel);

/// A name for a sum of products, and the maps that go with it.
struct ContractionForm {
  bool is(StringRef opName) const { return name == opName; }

  StringRef name;
  SmallVector<AffineMap, 3> maps;
  bool swapsInputs = false;
};

/// The most specific name for a sum of products with these loops and maps.
std::optional<ContractionForm>
findContractionForm(ArrayRef<utils::IteratorType> iterators,
                    ArrayRef<AffineMap> maps, linalg::TypeFn cast);

/// Whether the contraction `op` can take `maps` as they are.
bool takesMaps(Operation *op, ArrayRef<AffineMap> maps);
/// Whether a `linalg.contract` can.
bool areContractMaps(ArrayRef<AffineMap> maps);

Operation *createContraction(OpBuilder &builder, const Kernel &kernel,
                             const ContractionForm &form, linalg::TypeFn cast);

/// The kind of `linalg.elementwise` that has exactly the body of `kernel`.
std::optional<linalg::ElementwiseKind>
findElementwiseKind(const Kernel &kernel);
Operation *createElementwise(OpBuilder &builder, const Kernel &kernel,
                             linalg::ElementwiseKind kind);

/// Whether a transpose, a broadcast or a copy writes `source` to `init`. The
/// map takes the subscripts of `init`.
bool hasNamedMover(Access source, Value init);
Operation *createNamedMover(OpBuilder &builder, Location loc, Access source,
                            Value init);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_NAMEDFORMS_H
