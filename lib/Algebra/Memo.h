//===- Memo.h - Compute once for equal keys ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_ALGEBRA_MEMO_H
#define MLIR_RESHAPE_ALGEBRA_MEMO_H

#include "Algebra/Extent.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <memory>

namespace mlir::reshape {

/// Everything that a memoized result depends on, as a list of words.
class MemoKey {
public:
  void add(uint64_t word) { words.push_back(word); }
  void add(const void *pointer) { add(reinterpret_cast<uintptr_t>(pointer)); }
  void addList(ArrayRef<int64_t> numbers) {
    add(numbers.size());
    llvm::append_range(words, numbers);
  }
  /// The groups of a reshape count through the dims, so their sizes suffice.
  void addGroups(ArrayRef<SmallVector<int64_t, 2>> groups) {
    add(groups.size());
    for (ArrayRef<int64_t> group : groups)
      add(group.size());
  }
  void addExtents(ArrayRef<Extent> extents) {
    add(extents.size());
    for (Extent extent : extents) {
      add(extent.getCoefficient());
      add(extent.getProduct());
    }
  }
  ArrayRef<uint64_t> getWords() const { return words; }

private:
  SmallVector<uint64_t, 64> words;
};

/// Models repeat the same few ops, so most planning is a lookup in one of
/// these. Results keep their address.
template <typename T>
class Memo {
public:
  /// `compute` returns a `T` or an optional one. Nothing gives null.
  template <typename Compute>
  const T *get(const MemoKey &key, Compute compute) {
    if (auto known = results.find(key.getWords()); known != results.end())
      return known->second;
    std::optional<T> result = compute();
    const T *stored =
        result ? new (values.Allocate()) T(std::move(*result)) : nullptr;
    results[key.getWords().copy(keys)] = stored;
    return stored;
  }

private:
  DenseMap<ArrayRef<uint64_t>, const T *> results;
  llvm::BumpPtrAllocator keys;
  llvm::SpecificBumpPtrAllocator<T> values;
};

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_ALGEBRA_MEMO_H
