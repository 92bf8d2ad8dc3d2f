//===- Group.cpp - Ops that share loops -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A shared loop of one group continues in the next if both give it the same
// dim of each tensor between them. With s[h, i, j] = q[h, i, d] * k[h, j, d]
// above and m[h, i] = max s[h, i, j] below, h and i continue. j does not, since
// it is a reduction below, and so it stays whole in a tile.

#include "Tiling/Group.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;

using Indexed = Dataflow::Indexed;

/// Each merge looks at all members, so this keeps the time linear.
static constexpr size_t kMaxMembers = 96;

static const Group::Entry *findEntry(const Group &group,
                                     std::optional<unsigned> node) {
  if (!node)
    return nullptr;
  const Group::Entry *entry =
      llvm::partition_point(group.members, [&](const Group::Entry &each) {
        return each.node < *node;
      });
  return entry != group.members.end() && entry->node == *node ? entry : nullptr;
}

bool Group::contains(unsigned node) const { return findEntry(*this, node); }

static Footprint getFootprint(const Dataflow &flow, const Indexed &indexed,
                              ArrayRef<int> loops) {
  const Dataflow::Tensor &tensor = flow.tensors[indexed.tensor];
  Footprint footprint{double(tensor.elementBytes), 0, {}, tensor.elementBytes};
  for (auto [size, loop] : llvm::zip_equal(tensor.shape, indexed.dims)) {
    if (size == 1)
      continue;
    footprint.bytes *= ShapedType::isDynamic(size) ? kAssumedExtent : size;
    footprint.innermost.reset();
    if (const int *shared = llvm::find(loops, loop); shared != loops.end()) {
      footprint.innermost = shared - loops.begin();
      footprint.loops |= uint64_t(1) << *footprint.innermost;
    }
  }
  return footprint;
}

static GroupShape getShape(const Dataflow &flow, const Group &group) {
  GroupShape shape;
  shape.extents.assign(group.members.front().loops.size(),
                       ShapedType::kDynamic);
  // How often the members read a tensor, and the step at which it is dead.
  llvm::SmallDenseMap<unsigned, std::pair<unsigned, size_t>, 16> inner;
  llvm::SmallDenseSet<std::pair<unsigned, uint64_t>, 16> counted;
  for (auto [step, entry] : llvm::enumerate(group.members)) {
    const Dataflow::Node &node = flow.nodes[entry.node];
    for (auto [extent, loop] : llvm::zip_equal(shape.extents, entry.loops))
      extent = std::max(extent, node.extents[loop]);
    for (const Dataflow::Access &access : node.reads) {
      if (findEntry(group, flow.tensors[access.root.tensor].producer)) {
        auto &[count, end] = inner[access.root.tensor];
        ++count;
        end = step + !access.isDestination;
      } else if (access.isRead) {
        Footprint operand = getFootprint(flow, access.operand, entry.loops);
        if (counted.insert({access.operand.tensor, operand.loops}).second)
          shape.operands.push_back(operand);
      }
    }
  }

  SmallVector<double, 16> growth(group.members.size() + 1);
  for (auto [step, entry] : llvm::enumerate(group.members)) {
    const Dataflow::Node &node = flow.nodes[entry.node];
    for (const Indexed &write : node.writes) {
      const Dataflow::Tensor &tensor = flow.tensors[write.tensor];
      Footprint result = getFootprint(flow, write, entry.loops);
      auto [count, end] = inner.lookup(write.tensor);
      bool isYielded = tensor.hasOtherUses || count < tensor.numReads;
      if (isYielded)
        shape.yields.push_back(result);
      if (count == 0 && isYielded && !node.accumulates)
        continue;
      growth[step] += result.bytes;
      growth[std::max(end, step + 1)] -= result.bytes;
      if (count != 0)
        shape.sparedBytes += (isYielded ? 1 : 3) * result.bytes;
    }
  }
  double live = 0;
  for (double bytes : growth)
    shape.liveBytes = std::max(shape.liveBytes, live += bytes);
  return shape;
}

Group reshape::getLoneGroup(const Dataflow &flow, unsigned node,
                            int64_t tileBytes) {
  Group group{{{node, flow.nodes[node].shareable}}, {}};
  group.tiles = chooseTiles(getShape(flow, group), tileBytes);
  return group;
}

namespace {
/// The shared loops of two groups that may be one.
class LoopPairs {
public:
  LoopPairs(const Group &above, const Group &below) {
    for (unsigned upper : llvm::seq(above.members.front().loops.size()))
      for (unsigned lower : llvm::seq(below.members.front().loops.size()))
        pairs.emplace_back(upper, lower);
  }

  /// Keeps those for which two members take the same tile of one tensor.
  void match(const Group::Entry &upper, ArrayRef<int> upperDims,
             const Group::Entry &lower, ArrayRef<int> lowerDims) {
    llvm::erase_if(pairs, [&](std::pair<unsigned, unsigned> pair) {
      return !llvm::all_of_zip(upperDims, lowerDims, [&](int one, int other) {
        return (one == upper.loops[pair.first]) ==
               (other == lower.loops[pair.second]);
      });
    });
  }

  SmallVector<std::pair<unsigned, unsigned>, 16> pairs;
};
} // namespace

/// A loop that overwrites a tensor must find all of it that a tile reads in
/// that tile. Otherwise bufferization copies it first.
static void matchDestinations(const Dataflow &flow, const Group &above,
                              const Group &below, LoopPairs &loops) {
  auto isOuter = [&](const Dataflow::Access &access) {
    return !findEntry(above, flow.tensors[access.root.tensor].producer);
  };
  for (const Group::Entry &upper : above.members)
    for (const Dataflow::Access &first : flow.nodes[upper.node].reads)
      for (const Group::Entry &lower : below.members)
        for (const Dataflow::Access &second : flow.nodes[lower.node].reads) {
          if (first.root.tensor != second.root.tensor ||
              (!first.isDestination && !second.isDestination) ||
              !isOuter(first))
            continue;
          if (first.operand.tensor != second.operand.tensor)
            return loops.pairs.clear();
          loops.match(upper, first.operand.dims, lower, second.operand.dims);
        }
}

std::variant<Group, Split> reshape::join(const Dataflow &flow,
                                         const Group &above, const Group &below,
                                         int64_t tileBytes) {
  if (flow.nodes[above.members.front().node].epoch !=
      flow.nodes[below.members.front().node].epoch)
    return Split::Write;
  LoopPairs loops(above, below);
  for (const Group::Entry &lower : below.members) {
    const Dataflow::Node &node = flow.nodes[lower.node];
    if (llvm::any_of(node.needs,
                     [&](unsigned needed) { return above.contains(needed); }))
      return Split::ReadsWhole;
    for (const Dataflow::Access &access : node.reads)
      if (const Group::Entry *upper =
              findEntry(above, flow.tensors[access.root.tensor].producer))
        for (const Indexed &write : flow.nodes[upper->node].writes)
          if (write.tensor == access.root.tensor)
            loops.match(*upper, write.dims, lower, access.root.dims);
  }
  if (loops.pairs.empty())
    return Split::NoSharedLoop;
  if (above.members.size() + below.members.size() > kMaxMembers)
    return Split::TooLarge;
  matchDestinations(flow, above, below, loops);
  if (loops.pairs.empty())
    return Split::InPlace;

  Group both;
  for (const Group *side : {&above, &below}) {
    for (const Group::Entry &entry : side->members) {
      DimList &own =
          both.members.emplace_back(Group::Entry{entry.node, {}}).loops;
      for (auto [upper, lower] : loops.pairs)
        own.push_back(entry.loops[side == &above ? upper : lower]);
    }
  }
  llvm::sort(both.members,
             [](const Group::Entry &lhs, const Group::Entry &rhs) {
               return lhs.node < rhs.node;
             });
  both.tiles = chooseTiles(getShape(flow, both), tileBytes);
  return both;
}
