//===- Random.h - Seeded choices, and text ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_RANDOM_H
#define MLIR_RESHAPE_TEST_RANDOM_RANDOM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <random>
#include <string>

namespace mlir::reshape::fuzz {

/// Gives the same choices with every compiler and standard library, as long as
/// no expression makes two of them in an unspecified order.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  int64_t below(int64_t bound) { return engine() % bound; }
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + below(high - low + 1);
  }
  bool percent(int64_t chance) { return below(100) < chance; }

  template <typename Range>
  auto pick(const Range &options) {
    return *std::next(std::begin(options), below(std::size(options)));
  }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }
  /// Picks by the options' member `weight`.
  template <typename Range>
  const auto &pickWeighted(const Range &options) {
    int64_t total = 0;
    for (const auto &option : options)
      total += option.weight;
    int64_t left = below(total);
    return *llvm::find_if(options, [&](const auto &option) {
      return (left -= option.weight) < 0;
    });
  }
  int64_t pickDivisor(int64_t number) {
    SmallVector<int64_t> divisors{1};
    for (int64_t candidate = 2; candidate <= number; ++candidate)
      if (number % candidate == 0)
        divisors.push_back(candidate);
    // The trivial ones are not the interesting ones.
    if (divisors.size() > 2 && percent(85))
      return divisors[between(1, divisors.size() - 2)];
    return pick(divisors);
  }

  /// Rotates the list, which keeps runs together, or else shuffles it.
  template <typename T>
  void permute(SmallVectorImpl<T> &list) {
    if (list.size() > 1 && percent(50))
      std::rotate(list.begin() + below(list.size() - 1), list.end() - 1,
                  list.end());
    else
      llvm::shuffle(list.begin(), list.end(), engine);
  }
  template <typename Range>
  auto subset(const Range &all, int64_t chance) {
    SmallVector<std::decay_t<decltype(*std::begin(all))>> chosen;
    for (auto element : all)
      if (percent(chance))
        chosen.push_back(element);
    return chosen;
  }

private:
  std::mt19937_64 engine;
};

template <typename... Parts>
std::string cat(const Parts &...parts) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (os << ... << parts);
  return text;
}

template <typename Range>
std::string commas(const Range &elements) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(elements, os);
  return text;
}

template <typename Range>
std::string brackets(const Range &elements) {
  return cat('[', commas(elements), ']');
}

inline SmallVector<int64_t> upTo(int64_t count) {
  return llvm::to_vector(llvm::seq(count));
}

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_RANDOM_H
