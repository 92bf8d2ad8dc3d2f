//===- ReshapePath.cpp - The shortest way between shapes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Algebra/ReshapePath.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// How many non-unit dims of either shape cover the same elements.
struct Segment {
  unsigned numFrom;
  unsigned numTo;
  Extent extent;
};
} // namespace

/// The shortest prefixes of `from` and `to` that are provably equal.
static std::optional<Segment> matchPrefix(ArrayRef<Extent> from,
                                          ArrayRef<Extent> to,
                                          EqualityOracle areEqual) {
  Extent fromProduct;
  for (unsigned i = 0; i < from.size(); ++i) {
    fromProduct *= from[i];
    Extent toProduct;
    for (unsigned j = 0; j < to.size(); ++j) {
      toProduct *= to[j];
      if (fromProduct == toProduct ||
          (fromProduct.getProduct() != toProduct.getProduct() &&
           areEqual(fromProduct, toProduct)))
        return Segment{i + 1, j + 1, toProduct};
    }
  }
  return std::nullopt;
}

using Segments = SmallVector<Segment, 6>;

/// Takes matching prefixes off both shapes for as long as there are any.
static Segments takeSegments(ArrayRef<Extent> &from, ArrayRef<Extent> &to,
                             EqualityOracle areEqual) {
  Segments segments;
  while (std::optional<Segment> segment = matchPrefix(from, to, areEqual)) {
    segments.push_back(*segment);
    from = from.drop_front(segment->numFrom);
    to = to.drop_front(segment->numTo);
  }
  return segments;
}

static Segments align(ArrayRef<Extent> from, ArrayRef<Extent> to,
                      EqualityOracle areEqual) {
  Segments outer = takeSegments(from, to, areEqual);
  if (from.empty() && to.empty())
    return outer;
  Shape reversedFrom(llvm::reverse(from)), reversedTo(llvm::reverse(to));
  from = reversedFrom;
  to = reversedTo;
  Segments inner = takeSegments(from, to, areEqual);

  // Only the element count shows that the rest is equal, and it shows nothing
  // if another segment can be zero.
  Segment rest{static_cast<unsigned>(from.size()),
               static_cast<unsigned>(to.size()), getProduct(to)};
  auto isDynamic = [](const Segment &s) { return !s.extent.isStatic(); };
  for (Segments *side : {&outer, &inner}) {
    while (!side->empty() &&
           (llvm::any_of(*side, isDynamic) || !rest.numFrom || !rest.numTo)) {
      Segment next = side->pop_back_val();
      rest = {rest.numFrom + next.numFrom, rest.numTo + next.numTo,
              rest.extent * next.extent};
    }
  }
  outer.push_back(rest);
  outer.append(inner.rbegin(), inner.rend());
  return outer;
}

/// Groups the dims of `fine` into those of `coarse`, whose i-th non-unit dim
/// covers `counts[i]` non-unit dims. Fails if `fine` lacks a unit dim.
static std::optional<GroupSizes> groupDims(ArrayRef<Extent> fine,
                                           ArrayRef<Extent> coarse,
                                           ArrayRef<unsigned> counts) {
  GroupSizes groups;
  for (Extent extent : coarse) {
    unsigned size = 0;
    if (extent.isUnit()) {
      if (fine.empty() || !fine[size++].isUnit())
        return std::nullopt;
    } else {
      for (unsigned left = counts.consume_front(); left; ++size)
        left -= !fine[size].isUnit();
    }
    groups.push_back(size);
    fine = fine.drop_front(size);
  }
  if (!groups.empty())
    groups.back() += fine.size();
  return groups;
}

Reassociation reshape::listDims(ArrayRef<unsigned> groupSizes) {
  Reassociation groups;
  int64_t next = 0;
  for (unsigned size : groupSizes) {
    llvm::append_range(groups.emplace_back(), llvm::seq(next, next + size));
    next += size;
  }
  return groups;
}

/// The element count shows that such shapes are equal.
static bool differInLoneDynamicDim(ArrayRef<Extent> from, ArrayRef<Extent> to) {
  return from.size() == to.size() &&
         llvm::count_if(llvm::zip(from, to), [](auto dims) {
           auto [lhs, rhs] = dims;
           return lhs != rhs || !lhs.isStatic();
         }) == 1;
}

Shape ReshapePath::getMiddle(ArrayRef<Extent> from) const {
  if (!collapse)
    return Shape(from);
  return llvm::map_to_vector<6>(*collapse, [&](unsigned size) {
    return getProduct(
        std::exchange(from, from.drop_front(size)).take_front(size));
  });
}

ReshapePath reshape::findReshapePath(ArrayRef<Extent> from, ArrayRef<Extent> to,
                                     EqualityOracle areEqual) {
  if (from == to || differInLoneDynamicDim(from, to))
    return {};
  Shape fromCore = withoutUnits(from), toCore = withoutUnits(to);
  // If one side has a single element, all dims of the other are one as well.
  if (fromCore.empty() != toCore.empty())
    return findReshapePath(Shape(from.size()), Shape(to.size()), areEqual);

  SmallVector<unsigned> fromCounts, toCounts;
  Shape middle;
  for (const Segment &segment : align(fromCore, toCore, areEqual)) {
    fromCounts.push_back(segment.numFrom);
    toCounts.push_back(segment.numTo);
    middle.push_back(segment.extent);
  }
  if (middle.size() == toCore.size()) {
    if (std::optional<GroupSizes> groups = groupDims(from, to, fromCounts)) {
      if (from.size() == to.size())
        groups.reset();
      return {std::move(groups), std::nullopt};
    }
  }
  if (middle.size() == fromCore.size())
    if (std::optional<GroupSizes> groups = groupDims(to, from, toCounts))
      return {std::nullopt, std::move(groups)};
  return {groupDims(from, middle, fromCounts), groupDims(to, middle, toCounts)};
}

bool reshape::hasTwoDynamicDims(ArrayRef<ReassociationIndices> expand,
                                ArrayRef<int64_t> shape) {
  return llvm::any_of(expand, [&](ReassociationIndicesRef group) {
    return llvm::count_if(group, [&](int64_t dim) {
             return ShapedType::isDynamic(shape[dim]);
           }) > 1;
  });
}

std::optional<Shape> reshape::findCommonRefinement(ArrayRef<Extent> lhs,
                                                   ArrayRef<Extent> rhs) {
  Shape left(lhs), right(rhs), pieces;
  while (!left.empty() && !right.empty()) {
    if (left.back() == right.back()) {
      pieces.push_back(left.pop_back_val());
      right.pop_back();
      continue;
    }
    if (left.back().isMultipleOf(right.back()))
      std::swap(left, right);
    std::optional<Extent> rest = right.back().divideBy(left.back());
    if (!rest)
      return std::nullopt;
    right.back() = *rest;
    pieces.push_back(left.pop_back_val());
  }
  if (!getProduct(left).isUnit() || !getProduct(right).isUnit())
    return std::nullopt;
  pieces.append(left.size() + right.size(), 1);
  std::reverse(pieces.begin(), pieces.end());
  return pieces;
}
