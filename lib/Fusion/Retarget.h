//===- Retarget.h - Give an op other operands and maps ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_FUSION_RETARGET_H
#define MLIR_RESHAPE_FUSION_RETARGET_H

#include "Fusion/Sweep.h"

namespace mlir::reshape {

/// What an op has to become in order to take other accesses.
enum class Form : uint8_t {
  /// There is nothing that it may become.
  None,
  /// It stays, with other operands and, if it has any, other explicit maps.
  Same,
  Contract,
  Elementwise,
  /// A transpose, a broadcast or a copy.
  Mover,
  Generic
};

/// `wanted` is a copy of `present` with other accesses.
Form findForm(Sweep &sweep, const Kernel &present, const Kernel &wanted,
              bool allowGeneric);

/// Makes the op of `wanted` take that form, and returns it or its successor.
/// Its results keep their uses, whatever their new types.
Operation *retarget(Sweep &sweep, const Kernel &wanted, Form form);

/// Lets `kernel` read through the movers whose results `isWanted`, as far as it
/// has a form for that.
void absorbMovers(Sweep &sweep, const Kernel &kernel, bool allowGeneric,
                  function_ref<bool(Value)> isWanted = nullptr);

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_FUSION_RETARGET_H
