//===- Tiny.cpp - A dialect with one op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiny.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace tiny;

#include "TinyDialect.cpp.inc"

#define GET_OP_CLASSES
#include "TinyOps.cpp.inc"

void TinyDialect::initialize() { addOperations<ReverseOp>(); }

LogicalResult ReverseOp::verify() {
  if (getDim() >= getType().getShape().size() ||
      getType().isDynamicDim(getDim()))
    return emitOpError("has no static dim ") << getDim();
  return success();
}

FailureOr<reshape::Rule> ReverseOp::getRule() {
  // One parallel loop for each dim, shared by the operand and the result.
  reshape::Rule rule = reshape::getElementwiseRule(*this, getType().getRank());
  reshape::Loop &reversed = rule.loops[getDim()];
  reversed.kind = reshape::LoopKind::Frozen;
  reversed.reason = "tiny.reverse reverses exactly one dim";
  return rule;
}

Operation *ReverseOp::rebuild(RewriterBase &rewriter,
                              const reshape::Regrouping &regrouping,
                              reshape::SizeProvider &sizes) {
  // The operand and the result have their new types. Only `dim` is stale.
  setDim(*regrouping.getNewLoop(getDim()));
  return *this;
}

// With these three, the op joins loops. They list the loops as its rule does.

SmallVector<utils::IteratorType> ReverseOp::getLoopIteratorTypes() {
  SmallVector<utils::IteratorType> types(getType().getRank(),
                                         utils::IteratorType::parallel);
  types[getDim()] = utils::IteratorType::reduction;
  return types;
}

SmallVector<Range> ReverseOp::getIterationDomain(OpBuilder &builder) {
  return llvm::map_to_vector(
      tensor::getMixedSizes(builder, getLoc(), getInput()),
      [&](OpFoldResult size) {
        return Range{builder.getIndexAttr(0), size, builder.getIndexAttr(1)};
      });
}

FailureOr<TilingResult>
ReverseOp::getTiledImplementation(OpBuilder &builder,
                                  ArrayRef<OpFoldResult> offsets,
                                  ArrayRef<OpFoldResult> sizes) {
  auto slice = tensor::ExtractSliceOp::create(
      builder, getLoc(), getInput(), offsets, sizes,
      SmallVector<OpFoldResult>(sizes.size(), builder.getIndexAttr(1)));
  Operation *tile =
      mlir::clone(builder, *this, slice.getType(), slice.getResult());
  return TilingResult{{tile}, {tile->getResult(0)}, {slice}};
}
