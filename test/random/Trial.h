//===- Trial.h - All that is done with one seed -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_TRIAL_H
#define MLIR_RESHAPE_TEST_RANDOM_TRIAL_H

#include "Promises.h"

#include <atomic>

namespace mlir::reshape::fuzz {

/// Counts across processes, so it must lie in shared memory.
struct Tally {
  using Count = std::atomic<uint64_t>;
  struct PerOp {
    Count uses, rewrites, refusals;
    std::array<Count, Fault::names.size()> faults;
  };

  void print(raw_ostream &os) const;

  Count started, dynamic, onBuffers, failures;
  /// Around the default `propagate` of each program.
  Count interiorBefore, interiorAfter;
  std::array<PerOp, transformOps.size()> ops;
};

struct TrialOptions {
  SmallVector<const TransformOp *> ops;
  unsigned timeout;
  /// How many failures of one kind and op are reduced and printed in full.
  unsigned fullReports;
};

/// Checks the program of `seed` under the default `propagate`, under one
/// schedule and under a random sequence of ops. Only their ends are run.
bool passesTrial(MLIRContext *context, uint64_t seed,
                 const TrialOptions &options, Tally &tally);

/// Repeats a trial that failed, with every step run and in a process of its
/// own, and prints the first bad step with a reduced program.
void reportFailure(MLIRContext *context, uint64_t seed,
                   const TrialOptions &options, Tally &tally);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_TRIAL_H
