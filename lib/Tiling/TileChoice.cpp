//===- TileChoice.cpp - Tile sizes and their cost -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An operand is read once for each tile along the loops that it lacks, and a
// yield moves twice, as a cache reads a line before it writes it. Take
// tanh(a * w) with a: 256x1024 and w: 1024x4096, and room for 65,536 products:
//
//   tile       a           w            yield
//   16x4096    1 MiB       16 x 16 MiB  2 x 4 MiB
//   256x256    16 x 1 MiB  16 MiB       2 x 4 MiB
//
// In the second row, all tiles along the innermost loop read the same part of
// a. That fits the cache, and so counts once.

#include "Tiling/TileChoice.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::reshape;

/// The temporaries of a tile get a quarter of the cache.
static constexpr double kTilesInCache = 4;
static constexpr int64_t kLineBytes = 64;
/// A smaller cache has shorter lines.
static constexpr double kLinesInTile = 4096;

int64_t reshape::getLargestDivisor(int64_t extent, int64_t limit) {
  int64_t largest = 1;
  for (int64_t small = 1; small <= limit && small <= extent / small; ++small) {
    if (extent % small != 0)
      continue;
    if (extent / small <= limit)
      return extent / small;
    largest = small;
  }
  return largest;
}

int64_t reshape::getEvenSize(int64_t extent, int64_t limit, int64_t grain) {
  assert(limit > 0 && grain > 0);
  if (ShapedType::isDynamic(extent))
    return llvm::bit_floor<uint64_t>(limit);
  for (int64_t step = grain; step != 0; step /= 2) {
    if (extent % step != 0 || step > limit)
      continue;
    int64_t size = step * getLargestDivisor(extent / step, limit / step);
    if (size > limit - size || size == extent)
      return size;
  }
  return llvm::divideCeilSigned(extent, llvm::divideCeilSigned(extent, limit));
}

bool TileChoice::needsLoop() const {
  return llvm::any_of(sizes, [](int64_t size) { return size != 0; });
}

namespace {
class Chooser {
public:
  Chooser(const GroupShape &shape, int64_t tileBytes);
  TileChoice choose() const;

private:
  double getLiveBytes(ArrayRef<int64_t> sizes) const;
  double getMovedBytes(const Footprint &tensor, ArrayRef<int64_t> sizes) const;
  void price(TileChoice &choice) const;

  const GroupShape &shape;
  double tileBytes;
  SmallVector<int64_t, 6> extents, grains;
};
} // namespace

Chooser::Chooser(const GroupShape &shape, int64_t tileBytes)
    : shape(shape), tileBytes(tileBytes), extents(shape.extents),
      grains(extents.size(), 1) {
  std::replace(extents.begin(), extents.end(), ShapedType::kDynamic,
               kAssumedExtent);
  for (const Footprint &tensor :
       llvm::concat<const Footprint>(shape.operands, shape.yields))
    if (tensor.innermost)
      grains[*tensor.innermost] = std::max(
          grains[*tensor.innermost], 4 * kLineBytes / tensor.elementBytes);
}

/// Each temporary has all shared loops.
double Chooser::getLiveBytes(ArrayRef<int64_t> sizes) const {
  double bytes = shape.liveBytes;
  for (auto [size, extent] : llvm::zip_equal(sizes, extents))
    bytes = bytes * size / extent;
  return bytes;
}

/// For one pass over `tensor`. Each cut through a row wastes a line.
double Chooser::getMovedBytes(const Footprint &tensor,
                              ArrayRef<int64_t> sizes) const {
  if (!tensor.innermost ||
      sizes[*tensor.innermost] == extents[*tensor.innermost])
    return tensor.bytes;
  double line = std::min<double>(kLineBytes, tileBytes / kLinesInTile);
  return tensor.bytes *
         (1 + line / sizes[*tensor.innermost] / tensor.elementBytes);
}

void Chooser::price(TileChoice &choice) const {
  ArrayRef<int64_t> sizes = choice.sizes;
  double cache = kTilesInCache * tileBytes, live = getLiveBytes(sizes);
  choice.cost = live > cache ? shape.sparedBytes * (1 - cache / live) : 0;
  for (const Footprint &yield : shape.yields)
    choice.cost += 2 * getMovedBytes(yield, sizes);

  // What would stay in the cache, and be spared, if each loop were innermost.
  SmallVector<double, 6> trips, kept(sizes.size()), spared(sizes.size());
  for (auto [size, extent] : llvm::zip_equal(sizes, extents))
    trips.push_back(llvm::divideCeilSigned(extent, size));
  for (const Footprint &operand : shape.operands) {
    double passes = 1, parts = 1;
    for (auto [loop, count] : llvm::enumerate(trips))
      (operand.loops >> loop & 1 ? parts : passes) *= count;
    double once = getMovedBytes(operand, sizes), part = operand.bytes / parts;
    choice.cost += once * passes;
    for (auto [loop, count] : llvm::enumerate(trips)) {
      if (operand.loops >> loop & 1 || count == 1 || kept[loop] + part > cache)
        continue;
      kept[loop] += part;
      spared[loop] += once * (passes - (parts == 1 ? 1 : passes / count));
    }
  }
  if (sizes.empty())
    return;
  auto best = llvm::max_element(llvm::reverse(spared));
  choice.innermost = &*best - spared.data();
  choice.cost -= *best;
}

TileChoice Chooser::choose() const {
  TileChoice choice{extents};
  price(choice);
  // Halves the loop for which that is cheapest, or else the outermost.
  while (getLiveBytes(choice.sizes) > tileBytes) {
    double share = std::max(tileBytes / getLiveBytes(choice.sizes), 0.5);
    std::optional<TileChoice> best;
    for (auto [loop, size] : llvm::enumerate(choice.sizes)) {
      if (size == 1)
        continue;
      TileChoice smaller = choice;
      smaller.sizes[loop] = getEvenSize(
          shape.extents[loop], std::clamp<int64_t>(size * share, 1, size - 1),
          grains[loop]);
      price(smaller);
      if (!best || smaller.cost < best->cost)
        best = std::move(smaller);
    }
    if (!best)
      break;
    choice = std::move(*best);
  }
  for (auto [size, extent] : llvm::zip_equal(choice.sizes, shape.extents))
    if (size == extent)
      size = 0;
  return choice;
}

TileChoice reshape::chooseTiles(const GroupShape &shape, int64_t tileBytes) {
  assert(tileBytes > 0 && shape.extents.size() <= 64);
  return Chooser(shape, tileBytes).choose();
}
