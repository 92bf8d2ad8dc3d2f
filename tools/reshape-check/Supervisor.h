//===- Supervisor.h - Work that may crash or never end ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_SUPERVISOR_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_SUPERVISOR_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>

namespace mlir::reshape::check {

/// Tells the supervisor what the work is at, and gives it the full time again.
/// `tag` comes back if the work dies in this step. Without a supervisor, this
/// does nothing.
void beginStep(const Twine &description, int64_t tag = 0);

/// Clears the line of progress, so that the work can print.
void clearProgress();

struct Death {
  /// For example "crashed (Segmentation fault) while running AFTER".
  std::string description;
  bool timedOut;
  /// -1 if the work had begun no step.
  int64_t tag;
};

struct Ending {
  /// What the work returned, unless it died.
  int status = 0;
  std::optional<Death> death;
};

/// Runs `work` in a child process, in which no step may take longer than
/// `timeout` seconds. The process must not have started threads.
Ending supervise(function_ref<int()> work, unsigned timeout, bool showProgress);

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_SUPERVISOR_H
