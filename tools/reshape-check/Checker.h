//===- Checker.h - Runs two functions and compares them ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_CHECKER_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_CHECKER_H

#include "Executable.h"

#include <functional>

namespace mlir::reshape::check {

struct Verdict {
  /// The values are the tool's exit codes.
  enum Kind : uint8_t { Same = 0, Different = 1, Unknown = 2 };
  Kind kind;
  /// What was compared, where they differ, or why that is not known.
  std::string detail;
};

struct CheckOptions {
  uint64_t seed = 0;
  uint64_t memoryLimit = uint64_t(4096) << 20;
  /// Hears of each step, and of the verdict that a crash in it would mean.
  std::function<void(const Twine &, Verdict::Kind)> onStep =
      [](const Twine &, Verdict::Kind) {};
};

/// The outputs of a function on seeded data, against which others are held.
class Reference {
public:
  /// `shapes` is as for `parseShapes`.
  static llvm::Expected<Reference> create(func::FuncOp before, StringRef shapes,
                                          CheckOptions options);

  /// `after` may take and return memrefs in the place of tensors, and may take
  /// all results as further arguments. Floats may differ by `rtol` times the
  /// largest magnitude in their result.
  Verdict compare(func::FuncOp after,
                  Bufferization bufferization = Bufferization::AsValues,
                  double rtol = 0) const;

  /// The results of a run. None if all stop at an assert.
  ArrayRef<Array> getResults() const;

private:
  /// One run of the function.
  struct Sample {
    DataStyle style;
    uint64_t seed;
    Outputs outputs;
  };

  Reference(FunctionType type, CheckOptions options)
      : type(type), options(std::move(options)) {}

  llvm::Expected<Executable> compile(func::FuncOp function, const Twine &side,
                                     Bufferization bufferization) const;
  llvm::Error takeSamples(const Executable &before);
  llvm::Expected<SmallVector<Input>> getInputsFor(FunctionType after,
                                                  const Sample &sample) const;
  std::optional<std::string>
  findDifference(const Sample &sample, const Outputs &after, double rtol) const;
  Verdict judgeAgreement() const;

  FunctionType type;
  CheckOptions options;
  SmallVector<Input> inputs;
  uint64_t inputBytes = 0;
  std::vector<Sample> samples;
};

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_CHECKER_H
