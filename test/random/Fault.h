//===- Fault.h - The ways in which a promise is broken ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_FAULT_H
#define MLIR_RESHAPE_TEST_RANDOM_FAULT_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>
#include <string>

namespace mlir::reshape::fuzz {

struct Fault {
  enum Kind : uint8_t {
    None,
    Harness,
    Crash,
    Hang,
    InvalidIR,
    WrongBits,
    Refusal,
    Handle,
    Attribute,
    NamedOp,
    Frozen,
    Unclean,
    Nondeterminism,
    Unsettled,
    Interior,
    Copy,
    Work,
  };
  static constexpr std::array<llvm::StringRef, Work + 1> names = {
      "no fault",
      "fault of the test itself",
      "crash",
      "hang",
      "invalid IR",
      "other results",
      "improper refusal",
      "lost handle",
      "lost attribute or location",
      "lost named op",
      "change to an op that must stay",
      "unclean output",
      "output differs between runs",
      "second run changes the payload",
      "interior reshapes",
      "new copy in a loop",
      "more work"};

  Kind kind;
  std::string detail;
};

using MaybeFault = std::optional<Fault>;

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_FAULT_H
