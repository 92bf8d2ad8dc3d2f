//===- Aim.h - The ways in which a script aims an op ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_AIM_H
#define MLIR_RESHAPE_TEST_RANDOM_AIM_H

#include "Step.h"

namespace mlir::reshape::fuzz {

/// Writes the op under test for a handle, with its results in `%result`.
using OpWriter = function_ref<std::string(StringRef handle)>;

// These add the op to the body of `step`, which has matched `%target`.

/// With stock ops before and after it in each trip.
void aimByForeach(Step &step, OpWriter writeOp, ModuleOp payload,
                  Random &random);
/// At each op that has the name of `example`. Marks them all as targets.
void aimByWalk(Step &step, OpWriter writeOp, Operation *example,
               Random &random);

// These wrap the whole body.

void aimByInclude(Step &step);
/// The first region runs it and then fails.
void aimByAlternatives(Step &step);
/// Reads typed handles to all ops that a rewrite may rename, after the op.
void holdTypedHandles(Step &step, ModuleOp payload);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_AIM_H
