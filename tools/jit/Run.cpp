//===- Run.cpp - The memory of one call, and its way out ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Run.h"

#include "Checks.h"
#include "mlir/ExecutionEngine/CRunnerUtils.h"

#include <cstdlib>
#include <cstring>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

static thread_local Run *currentRun = nullptr;

Run::~Run() {
  for (void *memory : llvm::make_first_range(live))
    std::free(memory);
}

void *Run::allocate(size_t bytes) {
  void *memory = std::malloc(std::max<size_t>(bytes, 1));
  if (memory) {
    live[memory] = bytes;
    liveBytes += bytes;
    peakBytes = std::max(peakBytes, liveBytes);
  }
  return memory;
}

bool Run::disown(void *memory) {
  liveBytes -= live.lookup(memory);
  return live.erase(memory);
}

// Compiled code has nothing to unwind, so a jump is all that it takes.
void Run::leave(Failure cause) {
  failure = cause;
  std::longjmp(exit, 1);
}

#ifdef __clang__
// That check reads before the entry, where no page need be.
[[clang::no_sanitize("function")]]
#endif
std::optional<Run::Failure> Run::call(EntryPoint entry, void **words,
                                      void **results) {
  currentRun = this;
  if (setjmp(exit) != 0) {
    currentRun = nullptr;
    return failure;
  }
  entry(words, results);
  currentRun = nullptr;
  return std::nullopt;
}

void *Run::allocateForCode(size_t bytes) {
  if (!currentRun)
    return std::malloc(bytes);
  if (void *memory = currentRun->allocate(bytes))
    return memory;
  currentRun->leave({std::nullopt, static_cast<int64_t>(bytes)});
}

void Run::freeForCode(void *memory) {
  if (currentRun)
    currentRun->disown(memory);
  std::free(memory);
}

SmallVector<std::pair<StringRef, void *>> Run::getSymbols() {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  auto fail = [](size_t guard, int64_t a, int64_t b) {
    assert(currentRun && "no check runs on another thread");
    currentRun->leave({guard, a, b});
  };
  // LLVM makes this of a `malloc` and a fill with zeros.
  auto allocateZeros = [](size_t count, size_t bytes) {
    return std::memset(allocateForCode(count * bytes), 0, count * bytes);
  };
  return {{failFunctionName, address(+fail)},
          {"malloc", address(allocateForCode)},
          {"calloc", address(+allocateZeros)},
          {"free", address(freeForCode)},
          {"memrefCopy", address(memrefCopy)}};
}
