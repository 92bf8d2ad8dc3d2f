//===- Call.cpp - Call a compiled function on arrays ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include "Arrays.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

template <typename... Parts>
static llvm::Error createError(const char *format, Parts &&...parts) {
  return llvm::createStringError(Twine(llvm::formatv(format, parts...)));
}

static llvm::Error createMemoryError(size_t bytes) {
  return createError("there is no memory for {0} bytes", bytes);
}

namespace {
/// The words of a memref are two pointers, an offset, its sizes and its
/// strides. A scalar result takes up to two.
using Descriptor = SmallVector<int64_t, 11>;

struct PassedArgument {
  ArrayView given;
  /// What the code gets: the given memory, or a copy.
  char *dense = nullptr;
  /// Whether another argument may overwrite its memory.
  bool isShared = false;
  Descriptor descriptor = {};

  bool isCopy() const { return dense != given.data; }
};

class Invocation {
public:
  Invocation(CompiledFunction &function, ArrayRef<MlirReshapeArray> arrays)
      : function(function), slots(function.signature.parameters),
        arrays(arrays) {}

  llvm::Error checkArguments() const;
  llvm::Error passArguments();
  llvm::Error execute();
  llvm::Error writeBack() const;
  llvm::Expected<size_t>
  takeResults(MutableArrayRef<MlirReshapeResult> results);

private:
  bool isShared(size_t position) const;
  llvm::Expected<MlirReshapeResult> takeResult(const Slot &slot,
                                               Descriptor &descriptor);

  CompiledFunction &function;
  ArrayRef<Slot> slots;
  ArrayRef<MlirReshapeArray> arrays;
  SmallVector<PassedArgument, 0> arguments;
  SmallVector<Descriptor, 0> returned;
  Run run;
};
} // namespace

llvm::Error Invocation::checkArguments() const {
  StringRef name = function.signature.name;
  if (arrays.size() != slots.size())
    return createError("@{0} takes {1} argument{2}, but got {3}", name,
                       slots.size(), slots.size() == 1 ? "" : "s",
                       arrays.size());
  for (auto [position, slot, array] : llvm::enumerate(slots, arrays))
    if (std::string flaw = slot.findMismatch(array); !flaw.empty())
      return createError("argument {0} of @{1} must be a {2}, but it {3}",
                         position, name, slot.type, flaw);
  return llvm::Error::success();
}

/// Memrefs may alias. Of two donated tensors, the first gets the memory.
bool Invocation::isShared(size_t position) const {
  Slot::Kind kind = slots[position].kind;
  return kind != Slot::Buffer &&
         llvm::any_of(llvm::seq(slots.size()), [&](size_t other) {
           return slots[other].isWritten() &&
                  (kind != slots[other].kind || other < position) &&
                  arguments[position].given.overlaps(arguments[other].given);
         });
}

llvm::Error Invocation::passArguments() {
  for (auto [slot, array] : llvm::zip_equal(slots, arrays))
    arguments.push_back({ArrayView(array, slot.elementBytes)});
  for (auto [position, slot, argument] : llvm::enumerate(slots, arguments)) {
    const ArrayView &given = argument.given;
    argument.dense = given.data;
    argument.isShared = isShared(position);
    if (!given.isDense() || argument.isShared ||
        (slot.isWritten() && arrays[position].isReadOnly)) {
      argument.dense = static_cast<char *>(run.allocate(given.countBytes()));
      if (!argument.dense)
        return createMemoryError(given.countBytes());
      given.copyTo(argument.dense);
    }
    auto address = reinterpret_cast<int64_t>(argument.dense);
    argument.descriptor = {address, address, 0};
    argument.descriptor.append(given.sizes);
    MlirReshapeArray inRows = arrays[position];
    inRows.strides = nullptr;
    argument.descriptor.append(ArrayView(inRows, /*elementBytes=*/1).strides);
  }
  return llvm::Error::success();
}

llvm::Error Invocation::execute() {
  SmallVector<void *> words, rooms;
  for (auto [slot, argument] : llvm::zip_equal(slots, arguments)) {
    if (slot.kind == Slot::Scalar)
      words.push_back(argument.dense);
    else
      llvm::append_range(words, llvm::make_pointer_range(argument.descriptor));
  }
  for (const Slot &slot : function.signature.results)
    returned.emplace_back(3 + 2 * slot.form.rank);
  for (Descriptor &descriptor : returned)
    rooms.push_back(descriptor.data());

  std::unique_lock lock(function.state, std::defer_lock);
  if (function.code.hasState)
    lock.lock();
  std::optional<Run::Failure> failure =
      run.call(function.code.entry, words.data(), rooms.data());
  if (!failure)
    return llvm::Error::success();
  if (!failure->guard)
    return createMemoryError(failure->a);
  return createError(
      "{0}", function.messages[*failure->guard].format(failure->a, failure->b));
}

llvm::Error Invocation::writeBack() const {
  for (auto [position, slot, argument] : llvm::enumerate(slots, arguments)) {
    if (!slot.isWritten() || !argument.isCopy() || argument.isShared)
      continue;
    if (!arrays[position].isReadOnly)
      argument.given.copyFrom(argument.dense);
    else if (slot.kind == Slot::Buffer &&
             !argument.given.equals(argument.dense))
      return createError(
          "argument {0} of @{1} is read-only, but the function writes to it",
          position, function.signature.name);
  }
  return llvm::Error::success();
}

llvm::Expected<MlirReshapeResult>
Invocation::takeResult(const Slot &slot, Descriptor &descriptor) {
  MlirReshapeResult result{slot.form, nullptr, -1};
  MlirReshapeArray strided = slot.form;
  strided.data = descriptor.data();
  SmallVector<int64_t> strides;
  char *base = nullptr;
  if (slot.kind != Slot::Scalar) {
    base = llvm::bit_cast<char *>(descriptor[0]);
    strided.data = llvm::bit_cast<char *>(descriptor[1] +
                                          descriptor[2] * slot.elementBytes);
    for (int64_t dim : llvm::seq(slot.form.rank)) {
      strided.sizes[dim] = result.array.sizes[dim] = descriptor[3 + dim];
      strides.push_back(descriptor[3 + slot.form.rank + dim] *
                        slot.elementBytes);
    }
    strided.strides = strides.data();
  }

  ArrayView view(strided, slot.elementBytes);
  result.array.data = view.data;
  if (base && view.isDense()) {
    if (run.disown(base)) {
      result.allocation = base;
      return result;
    }
    for (auto [position, argument] : llvm::enumerate(arguments)) {
      if (slots[position].kind == Slot::DonatedTensor && !argument.isCopy() &&
          argument.dense == base) {
        result.argument = position;
        return result;
      }
    }
  }
  // A scalar, a view with gaps, or what an earlier result has taken.
  result.array.data = result.allocation = run.allocate(view.countBytes());
  if (!result.allocation)
    return createMemoryError(view.countBytes());
  run.disown(result.allocation);
  view.copyTo(static_cast<char *>(result.allocation));
  return result;
}

llvm::Expected<size_t>
Invocation::takeResults(MutableArrayRef<MlirReshapeResult> results) {
  size_t temporaries = run.getPeakBytes();
  for (auto [position, slot] : llvm::enumerate(function.signature.results)) {
    MlirReshapeResult &result = results[position];
    if (llvm::Error error =
            takeResult(slot, returned[position]).moveInto(result)) {
      for (const MlirReshapeResult &earlier : results.take_front(position))
        std::free(earlier.allocation);
      return error;
    }
    if (result.allocation)
      temporaries -= std::min(
          temporaries, ArrayView(result.array, slot.elementBytes).countBytes());
  }
  return temporaries;
}

llvm::Expected<size_t> jit::call(CompiledFunction &function,
                                 ArrayRef<MlirReshapeArray> arguments,
                                 MutableArrayRef<MlirReshapeResult> results) {
  Invocation invocation(function, arguments);
  if (llvm::Error error = invocation.checkArguments())
    return error;
  if (llvm::Error error = invocation.passArguments())
    return error;
  if (llvm::Error error = invocation.execute())
    return error;
  if (llvm::Error error = invocation.writeBack())
    return error;
  return invocation.takeResults(results);
}
