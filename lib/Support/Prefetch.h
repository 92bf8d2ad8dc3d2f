//===- Prefetch.h - Load ops ahead of their use -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_SUPPORT_PREFETCH_H
#define MLIR_RESHAPE_SUPPORT_PREFETCH_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Compiler.h"

namespace mlir::reshape {

// A sweep over a large function waits for memory most of the time, because it
// follows pointers between small allocations. None of this changes a result.

/// How many ops ahead a sweep over an array asks for.
constexpr ptrdiff_t kPrefetchDistance = 8;

/// An op's results lie before it, and its properties, regions and operands
/// behind it. This reads nothing, so `op` may be null or freed.
inline void prefetch(Operation *op) {
  constexpr int kLineBytes = 64;
  for (int line = -1; line < 4; ++line)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it need not point into the op.
    LLVM_PREFETCH(reinterpret_cast<void *>(reinterpret_cast<intptr_t>(op) +
                                           intptr_t{line} * kLineBytes),
                  0, 3);
}

/// For a walk in order, at `op`. It goes one pointer deeper into each of the
/// next ops than the call before did.
inline void prefetchFollowers(Operation *op) {
  auto getBody = [](Operation *parent) {
    return parent->getNumRegions() && !parent->getRegion(0).empty()
               ? &parent->getRegion(0).front()
               : nullptr;
  };
  Operation *first = op->getNextNode();
  Operation *second = first ? first->getNextNode() : nullptr;
  if (!second)
    return;
  prefetch(second->getNextNode());
  if (Block *body = getBody(second)) {
    LLVM_PREFETCH(body, 0, 3);
    LLVM_PREFETCH(&body->getOperations(), 0, 3);
  }
  if (Block *body = getBody(first); body && !body->empty()) {
    prefetch(&body->front());
    prefetch(&body->back());
  }
}

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_SUPPORT_PREFETCH_H
