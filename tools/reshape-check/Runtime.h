//===- Runtime.h - What compiled code calls ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_RUNTIME_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_RUNTIME_H

#include "Guards/GuardBuilder.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"

#include <csetjmp>

namespace mlir::reshape::check {

/// The memory of one run, and its way out when a guard fails. One exists at a
/// time in a thread.
class Runtime {
public:
  Runtime(const GuardMessages &messages, uint64_t memoryLimit);
  ~Runtime();
  Runtime(const Runtime &) = delete;
  Runtime &operator=(const Runtime &) = delete;

  /// Returns memory in which every float is a NaN and every integer -1, or
  /// null if that would pass the limit.
  char *allocate(uint64_t bytes);

  /// Calls compiled code, and gives the assert at which it stopped, or null.
  /// Fails with `Trap` if another guard does.
  llvm::Expected<const GuardMessage *> call(void (*function)(void **),
                                            void **arguments);

  /// The names and addresses of the functions that compiled code needs.
  static SmallVector<std::pair<StringRef, void *>> getSymbols();

private:
  static void *allocateForCode(uint64_t bytes);
  static void freeForCode(void *memory);
  static void guard(uint8_t holds, int64_t message, int64_t a, int64_t b);
  [[noreturn]] void leave();

  const GuardMessages &messages;
  uint64_t memoryLimit;
  uint64_t liveBytes = 0;
  DenseMap<void *, uint64_t> live;
  std::jmp_buf exit;
  /// Why the code stopped; empty if it was for lack of memory.
  std::string trap;
  const GuardMessage *failedAssert = nullptr;
};

/// The program did something undefined.
struct Trap : llvm::ErrorInfo<Trap, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static char ID;
};

llvm::Error createMemoryLimitError(uint64_t memoryLimit);

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_RUNTIME_H
