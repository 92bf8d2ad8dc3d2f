//===- CollapseDims.cpp - Merge the loops of an op ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %r = generic (%x : 2x3x4)   =>   %c = collapse_shape %x into 6x4
//                                    %g = generic (%c : 6x4)
//                                    %r = expand_shape %g into 2x3x4

#include "Apply/RewriteState.h"
#include "Regroup/Target.h"

using namespace mlir;
using namespace mlir::reshape;

static LoopGroups findLargestGroups(const LoopSpace &space) {
  LoopGroups groups;
  for (const LoopList &run : findMergeableRuns(space, UnitLoops::Count))
    if (run.size() > 1)
      groups.emplace_back(run.begin(), run.end());
  return groups;
}

static std::string describeLargestGroups(const LoopSpace &space) {
  LoopGroups groups = findLargestGroups(space);
  if (groups.empty())
    return "in this op; none of its loops can merge";
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "in this op; the loops that can merge are [";
  llvm::interleaveComma(groups, os, [&](ArrayRef<int64_t> group) {
    os << '[';
    llvm::interleaveComma(group, os);
    os << ']';
  });
  return text + "]";
}

llvm::Expected<LoopGroups> reshape::getCollapsibleDims(Operation *op,
                                                       RewriteOptions options) {
  ProgramOrder order;
  ShapeFacts facts(order);
  if (llvm::Error error = studyComputeOp(op, facts))
    return error;
  return findLargestGroups(getLoopSpaceOrEmpty(op, facts, options));
}

static llvm::Expected<OpPlan>
planCollapse(Operation *op, const LoopSpace &space,
             const std::optional<LoopGroups> &requested) {
  LoopGroups numbers = requested ? *requested : findLargestGroups(space);
  SmallVector<int64_t> allNumbers;
  for (ArrayRef<int64_t> group : numbers)
    llvm::append_range(allNumbers, group);
  if (llvm::Error error = checkLoopNumbers(op, space, allNumbers))
    return error;

  SmallVector<LoopGroup, 2> groups;
  for (ArrayRef<int64_t> group : numbers) {
    LoopList loops(group.begin(), group.end());
    if (auto cause = whyNotMerge(space, loops, UnitLoops::Count))
      return refuse(*cause, op, describeLargestGroups(space));
    if (loops.size() > 1)
      groups.push_back({loops, {space.getExtent(loops)}});
  }
  return regroup(space, groups);
}

llvm::Expected<Rewritten>
reshape::collapseDims(RewriterBase &rewriter, Operation *op,
                      const std::optional<LoopGroups> &groups,
                      RewriteOptions options) {
  MemoKey request = beginRequest(RewriteKind::Collapse, options);
  request.add(groups.has_value());
  if (groups)
    for (ArrayRef<int64_t> group : *groups)
      request.addList(group);
  return regroupOp(
      rewriter, op, options, request, !groups || groups->empty(),
      [&](const LoopSpace &space) { return planCollapse(op, space, groups); });
}
