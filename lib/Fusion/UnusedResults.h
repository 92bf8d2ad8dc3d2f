//===- UnusedResults.h - Drop results that nothing reads --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_UNUSEDRESULTS_H
#define MLIR_RESHAPE_FUSION_UNUSEDRESULTS_H

#include "Fusion/Sweep.h"

namespace mlir::reshape {

/// Takes from each generic and reduction the results that nothing reads, with
/// the work that only they need.
void dropUnusedResults(Sweep &sweep);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_UNUSEDRESULTS_H
