//===- Grouping.cpp - Decide which ops share a loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiling/Grouping.h"

#include "llvm/ADT/SetVector.h"

#include <queue>

using namespace mlir;
using namespace mlir::reshape;

/// The search for a path between two groups gives up after so many steps.
static constexpr size_t kMaxSteps = 2048;

Grouping::Grouping(const Dataflow &flow, int64_t tileBytes)
    : flow(flow), tileBytes(tileBytes), successors(flow.nodes.size()),
      groupOf(llvm::seq<unsigned>(flow.nodes.size()).begin(),
              llvm::seq<unsigned>(flow.nodes.size()).end()),
      places(groupOf), stamps(flow.nodes.size()) {
  groups.reserve(flow.nodes.size());
  for (unsigned node : groupOf) {
    flow.forEachEarlier(node, [&](unsigned earlier) {
      assert(earlier < node && "the nodes are in program order");
      if (successors[earlier].empty() || successors[earlier].back() != node)
        successors[earlier].push_back(node);
    });
    if (flow.nodes[node].shareable.empty()) {
      groups.push_back({{{node, {}}}, {}});
      continue;
    }
    groups.push_back(getLoneGroup(flow, node, tileBytes));
    for (const Dataflow::Access &access : flow.nodes[node].reads)
      if (std::optional<unsigned> producer =
              flow.tensors[access.root.tensor].producer;
          producer && !flow.nodes[*producer].shareable.empty())
        edges.emplace_back(*producer, node);
  }
  judged.resize(edges.size());
  while (sweep())
    ;
}

double Grouping::getGain(unsigned above, unsigned below,
                         const Group &both) const {
  return groups[above].tiles.cost + groups[below].tiles.cost - both.tiles.cost;
}

std::variant<Group, Split> Grouping::propose(unsigned above,
                                             unsigned below) const {
  std::variant<Group, Split> both =
      join(flow, groups[above], groups[below], tileBytes);
  if (const Group *group = std::get_if<Group>(&both);
      group && getGain(above, below, *group) <= 0)
    return Split::Cost;
  return both;
}

std::optional<Split>
Grouping::findBetween(unsigned above, unsigned below,
                      SmallVectorImpl<unsigned> &between) const {
  llvm::SmallSetVector<unsigned, 16> reached;
  reached.insert(above);
  for (size_t next = 0, steps = 0; next < reached.size(); ++next) {
    for (const Group::Entry &member : groups[reached[next]].members) {
      for (unsigned successor : successors[member.node]) {
        unsigned group = groupOf[successor];
        if (++steps > kMaxSteps)
          return Split::TooLarge;
        if (group == below && next != 0)
          return Split::PathOutside;
        if (group != below && places[group] <= places[below])
          reached.insert(group);
      }
    }
  }
  llvm::append_range(between, llvm::drop_begin(reached));
  return std::nullopt;
}

bool Grouping::merge(unsigned above, unsigned below, Group both) {
  SmallVector<unsigned> between;
  if (findBetween(above, below, between))
    return false;
  for (unsigned group : between)
    places[group] = places[below];
  for (const Group::Entry &member : groups[above].members)
    groupOf[member.node] = below;
  groups[above] = {};
  groups[below] = std::move(both);
  stamps[below] = ++numMerges;
  return true;
}

/// Offers each edge whose groups have changed since its last turn.
bool Grouping::sweep() {
  unsigned before = numMerges;
  auto isStale = [&](size_t edge) {
    unsigned above = groupOf[edges[edge].first],
             below = groupOf[edges[edge].second];
    return above != below &&
           (!judged[edge] ||
            *judged[edge] < std::max(stamps[above], stamps[below]));
  };
  // Of equal gains the earlier edge comes first.
  std::priority_queue<std::pair<double, int64_t>> offers;
  DenseMap<size_t, Group> proposals;
  auto offer = [&](size_t edge) {
    unsigned above = groupOf[edges[edge].first],
             below = groupOf[edges[edge].second];
    judged[edge] = numMerges;
    std::variant<Group, Split> both = propose(above, below);
    if (Group *group = std::get_if<Group>(&both)) {
      offers.emplace(getGain(above, below, *group), -int64_t(edge));
      proposals[edge] = std::move(*group);
    }
  };
  for (size_t edge : llvm::seq(edges.size()))
    if (isStale(edge))
      offer(edge);
  while (!offers.empty()) {
    size_t edge = -offers.top().second;
    offers.pop();
    Group both = std::move(proposals[edge]);
    unsigned above = groupOf[edges[edge].first],
             below = groupOf[edges[edge].second];
    if (isStale(edge))
      offer(edge);
    else if (above != below)
      merge(above, below, std::move(both));
  }
  return numMerges != before;
}

Split Grouping::explain(unsigned producer, unsigned reader) {
  unsigned above = groupOf[producer], below = groupOf[reader];
  assert(above != below);
  std::variant<Group, Split> both = propose(above, below);
  const Split *split = std::get_if<Split>(&both);
  if (split && *split != Split::Cost)
    return *split;
  SmallVector<unsigned> between;
  std::optional<Split> path = findBetween(above, below, between);
  return path ? *path : split ? *split : Split::TooLarge;
}

static bool getsLoop(const Group &group) {
  return group.members.size() > 1 && group.tiles.needsLoop();
}

SmallVector<unsigned> Grouping::getOrder() const {
  // The last member stands for a whole loop.
  auto getLeader = [&](unsigned node) {
    return getsLoop(getGroup(node)) ? getGroup(node).members.back().node : node;
  };
  SmallVector<unsigned> numAwaited(flow.nodes.size()), order;
  for (auto [node, later] : llvm::enumerate(successors))
    for (unsigned successor : later)
      numAwaited[getLeader(successor)] +=
          getLeader(successor) != getLeader(node);

  std::priority_queue<unsigned, SmallVector<unsigned>, std::greater<>> ready;
  for (auto [node, count] : llvm::enumerate(numAwaited))
    if (count == 0 && getLeader(node) == node)
      ready.push(node);
  while (!ready.empty()) {
    unsigned leader = ready.top();
    ready.pop();
    for (const Group::Entry &member : getGroup(leader).members) {
      if (getLeader(member.node) != leader)
        continue;
      order.push_back(member.node);
      for (unsigned successor : successors[member.node])
        if (unsigned next = getLeader(successor);
            next != leader && --numAwaited[next] == 0)
          ready.push(next);
    }
  }
  assert(order.size() == flow.nodes.size() && "no path leaves and comes back");
  return order;
}

SmallVector<const Group *> Grouping::getLoops() const {
  SmallVector<const Group *> loops;
  for (unsigned node : getOrder())
    if (const Group &group = getGroup(node);
        getsLoop(group) && group.members.back().node == node)
      loops.push_back(&group);
  return loops;
}
