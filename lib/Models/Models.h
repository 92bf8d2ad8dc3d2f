//===- Models.h - Rules for the ops of stock MLIR ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_MODELS_MODELS_H
#define MLIR_RESHAPE_MODELS_MODELS_H

#include "mlir-reshape/Interfaces/RegroupOpInterface.h"

namespace mlir {
class DialectRegistry;
class RewriterBase;

namespace reshape {

/// Attaches `RegroupOpInterface` to all the stock ops that have a rule.
void registerModels(DialectRegistry &registry);

void attachElementwiseModels(MLIRContext *context, StringRef dialect);
void attachElementAccessModels(MLIRContext *context);
void attachBufferCopyModel(MLIRContext *context);
void attachMaterializeModel(MLIRContext *context);
void attachGatherModels(MLIRContext *context);
void attachGeneratorModels(MLIRContext *context);
void attachPackModels(MLIRContext *context);
void attachPadAndConcatModels(MLIRContext *context);
void attachSliceModels(MLIRContext *context);
void attachSoftmaxModel(MLIRContext *context);
void attachStructuredModels(MLIRContext *context);

/// Whether the rule and the rebuild of `op` depend on nothing but its name,
/// properties and types, and the rebuild changes only its properties or calls
/// `renameOp`.
bool dependsOnlyOnSignature(Operation *op);

/// Copies the discardable attributes of `op`, less its cached maps, to
/// `successor`.
void inheritAttributes(Operation *op, Operation *successor);

/// Creates an op with the operands, result types, discardable attributes and
/// body of the linalg op `op`, and the name and properties of `model`.
Operation *renameOp(Operation *op, RewriterBase &rewriter, Operation *model);

/// Why the linalg op `op` has no rule, as the end of "... because". Empty for
/// all other ops.
StringRef whyNoStructuredRule(Operation *op);

/// Whether `op` has an attribute that means nothing to it, but that a linalg op
/// of another name would obey.
bool hasDormantAttr(Operation *op);

/// The loop over the filters of one channel, if `op` is a depthwise convolution
/// that has a named form without it.
std::optional<unsigned> findMultiplierLoop(Operation *op);

/// Whether `op` is a pack or unpack that keeps the order of its elements, and
/// has no destination of its own.
bool movesNothing(Operation *op);

/// Whether new loops may give the stock op `op` another name.
bool mayChangeName(Operation *op, bool allowGeneric);

/// The rule of the concat `op` for some of its operands, and for its result if
/// asked. What this rule forbids, the whole one does.
Rule getConcatRuleFor(Operation *op, ArrayRef<unsigned> operands,
                      bool withResult);

/// Adds to the rule of `op` that the dynamic dims of `port` are `sizes`.
void setDynamicSizes(Rule &rule, unsigned port, Operation *op,
                     ValueRange sizes);

/// The dims of a tensor that runs over the loops in order.
inline DimList getIdentityDims(int64_t rank) {
  return llvm::to_vector<6>(llvm::seq<int>(static_cast<int>(rank)));
}

inline void freeze(Loop &loop, StringRef reason) {
  loop.kind = LoopKind::Frozen;
  loop.reason = reason;
}

} // namespace reshape
} // namespace mlir

#endif // MLIR_RESHAPE_MODELS_MODELS_H
