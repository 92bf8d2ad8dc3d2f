//===- RowSlices.cpp - Reshape a slice that lies in one row ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %c = collapse_shape %x : 3x8 into 24   <=>   extract_slice %x[1, 2] [1, 4]
//   extract_slice %c[10] [4]

#include "Regroup/RowSlices.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <numeric>

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// What a slice takes of one dim.
struct Window {
  Extent whole;
  Extent offset;
  Extent size;
};
using Windows = SmallVector<Window, 4>;
} // namespace

static std::optional<Windows> mergeWindows(ArrayRef<Window> windows,
                                           SizeSymbols &symbols) {
  Window merged = windows.front();
  for (Window inner : windows.drop_front()) {
    if (!merged.size.isUnit() && inner.size != inner.whole)
      return std::nullopt;
    merged = {merged.whole * inner.whole,
              symbols.getSum({merged.offset * inner.whole, inner.offset}),
              merged.size * inner.size};
  }
  return merged.offset.isValid() ? std::optional(Windows{merged})
                                 : std::nullopt;
}

static std::optional<Windows> splitWindow(Window rest, ArrayRef<Extent> pieces,
                                          SizeSymbols &symbols) {
  Windows windows;
  for (Extent row : llvm::reverse(pieces.drop_front())) {
    auto numRows = rest.size.divideBy(row), first = rest.offset.divideBy(row);
    if (numRows && first) {
      windows.push_back({row, 0, row});
      rest = {1, *first, *numRows};
      continue;
    }
    if (!isStaticShape({row, rest.size}))
      return std::nullopt;
    int64_t length = row.getCoefficient(), start = rest.offset.getCoefficient();
    // A dynamic offset may be any multiple of its coefficient.
    int64_t room = rest.offset.isStatic() ? length - start % length
                                          : std::gcd(start, length);
    if (rest.size.getCoefficient() > room)
      return std::nullopt;
    // An offset is not negative, so the division rounds down.
    Extent index = rest.offset.isStatic()
                       ? start / length
                       : symbols.addQuotient(rest.offset, length);
    Extent column = symbols.getSum({rest.offset, index * -length});
    if (!column.isValid())
      return std::nullopt;
    windows.push_back({row, column, rest.size});
    rest = {1, index, 1};
  }
  windows.push_back({pieces.front(), rest.offset, rest.size});
  std::reverse(windows.begin(), windows.end());
  return windows;
}

/// Adds a loop for each of `windows`, which come from the loops `from`.
static void addGroup(OpPlan &plan, const LoopSpace &space,
                     ArrayRef<unsigned> from, ArrayRef<Window> windows) {
  bool isInPart = llvm::any_of(from, [&](unsigned loop) {
    return llvm::is_contained(space.ports[1].dims, static_cast<int>(loop));
  });
  Regrouping::Group &group = plan.regrouping.groups.emplace_back();
  group.from.assign(from.begin(), from.end());
  for (const Window &window : windows) {
    unsigned loop = plan.regrouping.numLoops++;
    group.to.push_back(loop);
    SizedLoop &sized = plan.loops.emplace_back();
    sized.kind = LoopKind::Resized;
    sized.extent = window.whole;
    sized.offsets = {window.offset};
    plan.regrouping.ports[0].push_back(static_cast<int>(loop));
    plan.shapes[0].push_back(window.whole);
    if (window.size.isUnit() && !(isInPart && &window == &windows.back()))
      continue;
    plan.regrouping.ports[1].push_back(static_cast<int>(loop));
    plan.shapes[1].push_back(window.size);
  }
}

std::optional<OpPlan> reshape::planRowSlice(const Push &push, Operation *op,
                                            const LoopSpace &space,
                                            ArrayRef<unsigned> ports,
                                            ShapeFacts &facts) {
  if (!isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op) ||
      ports != ArrayRef(0U) || push.groups.empty())
    return std::nullopt;
  Windows old;
  for (auto [loop, offset] : llvm::enumerate(
           cast<OffsetSizeAndStrideOpInterface>(op).getMixedOffsets()))
    old.push_back({space.ports[0].shape[loop], facts.getExtent(offset, op),
                   space.ports[1].getExtent(loop)});
  Shape fine = facts.getShape(push.fine, op);
  if (!facts.getSymbols().areAvailable(fine, op))
    return std::nullopt;

  OpPlan plan;
  plan.shapes.resize(2);
  plan.regrouping.ports.resize(2);
  plan.regrouping.opaqueDims.resize(2);
  for (auto [coarse, dims] : llvm::enumerate(push.groups)) {
    LoopList from = push.collapses ? LoopList(dims.begin(), dims.end())
                                   : LoopList{static_cast<unsigned>(coarse)};
    auto isStrided = [&](unsigned loop) {
      return space.loops[loop].kind == LoopKind::Frozen ||
             space.loops[loop].scale > 1;
    };
    ArrayRef<Extent> pieces = ArrayRef(fine).slice(dims.front(), dims.size());
    if ((dims.size() > 1 && llvm::any_of(from, isStrided)) ||
        (!push.collapses &&
         !facts.getOracle(op)(getProduct(pieces), old[coarse].whole)))
      return std::nullopt;
    std::optional<Windows> windows =
        push.collapses
            ? mergeWindows(ArrayRef(old).slice(dims.front(), dims.size()),
                           facts.getSymbols())
            : splitWindow(old[coarse], pieces, facts.getSymbols());
    if (!windows)
      return std::nullopt;
    addGroup(plan, space, from, *windows);
  }
  return plan;
}
