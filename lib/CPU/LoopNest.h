//===- LoopNest.h - Build the loops of a kernel plan ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_LOOPNEST_H
#define MLIR_RESHAPE_CPU_LOOPNEST_H

#include "CPU/RegisterTile.h"

namespace mlir::reshape {

/// Gives the input that a plan packs, for the block that the spans leave of it.
using Packer = function_ref<Stream(const Spans &)>;

/// Builds the loops of `plan` over `spans`, and returns the results of `work`.
SmallVector<Value>
buildLoopNest(OpBuilder &builder, Computation work, const KernelPlan &plan,
              Spans spans, Packer pack = nullptr,
              const std::optional<SingleRowPlan> &singleRow = {});

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_LOOPNEST_H
