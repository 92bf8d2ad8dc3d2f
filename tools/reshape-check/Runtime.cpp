//===- Runtime.cpp - What compiled code calls -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include "Array.h"
#include "Lowering/Lowering.h"

#include "mlir/ExecutionEngine/CRunnerUtils.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdlib>
#include <cstring>

using namespace mlir;
using namespace mlir::reshape;
using check::Runtime;

char check::Trap::ID;

static thread_local Runtime *current = nullptr;

llvm::Error check::createMemoryLimitError(uint64_t memoryLimit) {
  return llvm::createStringError(llvm::formatv(
      "it needs more than the limit of {0} MiB of memory (--max-memory)",
      memoryLimit >> 20));
}

Runtime::Runtime(const GuardMessages &messages, uint64_t memoryLimit)
    : messages(messages), memoryLimit(memoryLimit), exit() {
  current = this;
}

Runtime::~Runtime() {
  for (void *memory : llvm::make_first_range(live))
    std::free(memory);
  current = nullptr;
}

char *Runtime::allocate(uint64_t bytes) {
  if (bytes > memoryLimit - liveBytes)
    return nullptr;
  // The widest vector's alignment, which bufferized code assumes.
  constexpr uint64_t alignment = 64;
  void *memory =
      std::aligned_alloc(alignment, llvm::alignTo(bytes + 1, alignment));
  if (!memory)
    return nullptr;
  std::memset(memory, 0xff, bytes);
  live[memory] = bytes;
  liveBytes += bytes;
  return static_cast<char *>(memory);
}

// Compiled code has nothing to unwind, so a jump is all that it takes. Callers
// of this function must hold no object with a destructor either.
void Runtime::leave() { std::longjmp(exit, 1); }

llvm::Expected<const GuardMessage *> Runtime::call(void (*function)(void **),
                                                   void **arguments) {
  if (setjmp(exit) == 0) {
    function(arguments);
    return nullptr;
  }
  if (failedAssert)
    return failedAssert;
  if (trap.empty())
    return createMemoryLimitError(memoryLimit);
  return llvm::make_error<Trap>(trap, llvm::inconvertibleErrorCode());
}

void *Runtime::allocateForCode(uint64_t bytes) {
  if (char *memory = current->allocate(bytes))
    return memory;
  current->leave();
}

void Runtime::freeForCode(void *memory) {
  if (!current->live.contains(memory)) {
    current->trap = "memref.dealloc: the buffer is not allocated";
    current->leave();
  }
  uint64_t bytes = current->live.lookup(memory);
  current->liveBytes -= bytes;
  current->live.erase(memory);
  std::free(memory);
}

void Runtime::guard(uint8_t holds, int64_t message, int64_t a, int64_t b) {
  // Only the lowest bit of an i1 argument is defined.
  if (holds & 1)
    return;
  const GuardMessage &failed = current->messages[message];
  if (failed.assertion)
    current->failedAssert = &failed;
  current->trap = failed.format(a, b);
  current->leave();
}

static const llvm::fltSemantics &getFormat(int64_t number) {
  return APFloat::EnumToSemantics(static_cast<APFloat::Semantics>(number));
}

static double widenBits(int64_t bits, int64_t format) {
  return APFloat(getFormat(format), APInt(8, bits)).convertToDouble();
}

static uint64_t narrowToBits(double value, int64_t format) {
  return check::roundToBits(value, getFormat(format));
}

SmallVector<std::pair<StringRef, void *>> Runtime::getSymbols() {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  return {{guardFunctionName, address(guard)},
          {widenFunctionName, address(widenBits)},
          {narrowFunctionName, address(narrowToBits)},
          {"_mlir_memref_to_llvm_alloc", address(allocateForCode)},
          {"_mlir_memref_to_llvm_free", address(freeForCode)},
          {"memrefCopy", address(memrefCopy)}};
}
