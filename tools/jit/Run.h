//===- Run.h - The memory of one call, and its way out ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_JIT_RUN_H
#define MLIR_RESHAPE_TOOLS_JIT_RUN_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <csetjmp>

namespace mlir::reshape::jit {

/// Takes a pointer to each of the words of its arguments, and one to the room
/// for each result.
using EntryPoint = void (*)(void **words, void **results);

/// Owns what one call allocates on its own thread. Other threads run only loops
/// without checks, which free what they allocate.
class Run {
public:
  struct Failure {
    /// The number of a guard, or none if memory ran out; then `a` has the
    /// bytes.
    std::optional<size_t> guard;
    int64_t a = 0, b = 0;
  };

  Run() = default;
  Run(const Run &) = delete;
  Run &operator=(const Run &) = delete;
  ~Run();

  /// Null if there is no memory.
  void *allocate(size_t bytes);
  /// Gives up `memory`, and says whether this run had it.
  bool disown(void *memory);
  size_t getPeakBytes() const { return peakBytes; }

  std::optional<Failure> call(EntryPoint entry, void **words, void **results);

  /// What compiled code must find under these names.
  static SmallVector<std::pair<StringRef, void *>> getSymbols();

private:
  static void *allocateForCode(size_t bytes);
  static void freeForCode(void *memory);
  [[noreturn]] void leave(Failure cause);

  DenseMap<void *, size_t> live;
  size_t liveBytes = 0, peakBytes = 0;
  std::jmp_buf exit{};
  Failure failure;
};

} // namespace mlir::reshape::jit

#endif // MLIR_RESHAPE_TOOLS_JIT_RUN_H
