//===- ChoiceSolver.cpp - The cheapest yes-or-no answers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The flow is found by push and relabel. Unlike augmenting paths, that moves
// all flow through a long chain of ops at once.

#include "Solver/ChoiceSolver.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::reshape;

ChoiceSolver::Choice ChoiceSolver::addChoice() {
  vertices.emplace_back();
  return vertices.size() - 1;
}

void ChoiceSolver::addArc(Choice tail, Choice head, Price cost) {
  assert(cost >= 0 && "an arc has no negative room");
  unsigned arc = arcs.size();
  arcs.push_back({head, std::exchange(vertices[tail].firstArc, arc), cost});
  arcs.push_back({tail, std::exchange(vertices[head].firstArc, arc + 1), 0});
}

ChoiceSolver::Choice ChoiceSolver::addAny(ArrayRef<Choice> choices) {
  if (llvm::all_equal(choices))
    return choices.front();
  Choice any = addChoice();
  for (Choice choice : choices)
    addArc(any, choice, kForbiddenPrice);
  return any;
}

ChoiceSolver::Choice ChoiceSolver::addAll(ArrayRef<Choice> choices) {
  if (llvm::all_equal(choices))
    return choices.front();
  Choice all = addChoice();
  for (Choice choice : choices)
    addArc(choice, all, kForbiddenPrice);
  return all;
}

void ChoiceSolver::add(Choice choice, Price cost) {
  if (choice != kNever)
    vertices[choice].excess += cost;
}

void ChoiceSolver::add(Choice first, Choice second, Table table) {
  if (first == second)
    return add(first, table[1][1] - table[0][0]);
  if (first == kNever)
    return add(second, table[0][1] - table[0][0]);
  if (second == kNever)
    return add(first, table[1][0] - table[0][0]);
  // Putting the difference of the equal cases on one choice leaves two arcs.
  Price both = table[1][1] - table[0][0];
  Price forward = table[0][1] - table[0][0];
  Price backward = std::max(table[1][0] - table[0][0], both - forward);
  Price share = std::clamp<Price>(0, both - backward, forward);
  add(second, share);
  add(first, both - share);
  forward -= share;
  backward -= both - share;
  if (forward == 0 && backward == 0)
    return;
  addArc(first, second, forward);
  arcs.back().room = backward;
}

void ChoiceSolver::measureHeights() {
  std::vector<Choice> reached;
  for (auto [index, vertex] : llvm::enumerate(vertices)) {
    vertex.currentArc = vertex.firstArc;
    vertex.height = vertex.excess < 0 ? 0 : kNone;
    if (vertex.excess < 0)
      reached.push_back(index);
  }
  for (size_t i = 0; i < reached.size(); ++i) {
    const Vertex &vertex = vertices[reached[i]];
    for (unsigned arc = vertex.firstArc; arc != kNone; arc = arcs[arc].next) {
      Vertex &tail = vertices[arcs[arc].head];
      if (tail.height == kNone && arcs[arc ^ 1].room > 0) {
        tail.height = vertex.height + 1;
        reached.push_back(arcs[arc].head);
      }
    }
  }
  active.clear();
  for (Choice choice : reached)
    if (vertices[choice].excess > 0)
      active.push_back(choice);
}

size_t ChoiceSolver::discharge(Choice index) {
  Vertex &vertex = vertices[index];
  size_t work = 0;
  while (vertex.excess > 0 && vertex.height != kNone) {
    if (vertex.currentArc == kNone) {
      unsigned lowest = kNone;
      for (unsigned arc = vertex.firstArc; arc != kNone;
           arc = arcs[arc].next, ++work)
        if (arcs[arc].room > 0)
          lowest = std::min(lowest, vertices[arcs[arc].head].height);
      vertex.height = lowest < vertices.size() ? lowest + 1 : kNone;
      vertex.currentArc = vertex.firstArc;
      continue;
    }
    Arc &arc = arcs[vertex.currentArc];
    Vertex &head = vertices[arc.head];
    if (arc.room == 0 || head.height >= vertex.height) {
      vertex.currentArc = arc.next;
      continue;
    }
    Price flow = std::min(vertex.excess, arc.room);
    if (head.excess <= 0 && head.excess + flow > 0)
      active.push_back(arc.head);
    vertex.excess -= flow;
    head.excess += flow;
    arc.room -= flow;
    arcs[vertex.currentArc ^ 1].room += flow;
  }
  return work;
}

BitVector ChoiceSolver::solve() {
  // Flow that is trapped would climb for a long time, until a search shows it.
  for (measureHeights(); !active.empty(); measureHeights()) {
    size_t work = 0;
    // The farthest go first, so that their flow takes the nearer along.
    std::reverse(active.begin(), active.end());
    for (size_t i = 0; i < active.size() && work <= arcs.size(); ++i)
      work += discharge(active[i]);
  }
  BitVector isYes(vertices.size());
  for (auto [index, vertex] : llvm::enumerate(vertices))
    isYes[index] = vertex.height != kNone;
  return isYes;
}
