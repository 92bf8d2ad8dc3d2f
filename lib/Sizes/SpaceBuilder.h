//===- SpaceBuilder.h - Find the loop space of an op ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SIZES_SPACEBUILDER_H
#define MLIR_RESHAPE_SIZES_SPACEBUILDER_H

#include "Algebra/LoopSpace.h"
#include "Models/Carried.h"
#include "Sizes/ShapeFacts.h"

namespace mlir::reshape {

/// Fills `space` for `op`, from which `facts` must have learned. If the op has
/// to be left alone, returns why, as the end of "... because".
std::optional<std::string> buildLoopSpace(Operation *op, ShapeFacts &facts,
                                          LoopSpace &space);

/// The space of a carried tensor, with a port for each source and then each
/// value. A dynamic dim is a resized loop, as it may differ on each trip.
std::optional<LoopSpace> buildLoopSpace(const Carried &carried,
                                        ShapeFacts &facts);

/// Sizes a rule that covers only some of the op's tensors.
std::optional<std::string> sizeRule(Operation *op, const Rule &rule,
                                    ShapeFacts &facts, LoopSpace &space);

/// Leaves `space` only the changes after which `op` has a named form. It still
/// `becomesGeneric` if there are none.
void keepNamed(Operation *op, LoopSpace &space);

constexpr StringLiteral kNoNamedFormReason =
    "it has no named form for another shape; set allow_generic to make it a "
    "linalg.generic";

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SIZES_SPACEBUILDER_H
