//===- RegisterChoice.h - Choose the register tile --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_CPU_REGISTERCHOICE_H
#define MLIR_RESHAPE_CPU_REGISTERCHOICE_H

#include "CPU/KernelPlan.h"

namespace mlir::reshape {

/// The size that costs assume of `loop`.
int64_t getAssumedExtent(const KernelShape &shape, unsigned loop);

/// The cheapest register tile and packing, with no levels yet. None if scalar
/// code is as fast. If `laneLoop` is given, there is one.
std::optional<KernelPlan>
chooseRegisterTile(const KernelShape &shape, const CPUTarget &target,
                   std::optional<unsigned> laneLoop = std::nullopt);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_CPU_REGISTERCHOICE_H
