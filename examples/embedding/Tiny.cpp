//===- Tiny.cpp - A dialect with one op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiny.h"

using namespace mlir;
using namespace tiny;

#include "TinyDialect.cpp.inc"

#define GET_OP_CLASSES
#include "TinyOps.cpp.inc"

void TinyDialect::initialize() { addOperations<ReverseOp>(); }

LogicalResult ReverseOp::verify() {
  if (getDim() >= getType().getShape().size())
    return emitOpError("has no dim ") << getDim();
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
