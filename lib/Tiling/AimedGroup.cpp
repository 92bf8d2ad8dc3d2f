//===- AimedGroup.cpp - The group around one target -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A consumer joins if it reads exactly the tiles that the group writes. A
// producer computes the part that all its readers in the group agree on. If a
// shared loop is missing from that, each tile along it repeats the producer.

#include "Tiling/AimedGroup.h"

#include "Models/OpKinds.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

using namespace mlir;
using namespace mlir::reshape;

static llvm::Error because(const Twine &cause) {
  return llvm::createStringError(cause);
}

/// For two ops of which each is in the other's block, or in one around that.
static bool comesFirst(Operation *lhs, Operation *rhs) {
  if (lhs->getBlock() == rhs->getBlock())
    return lhs->isBeforeInBlock(rhs);
  return lhs->getBlock()->findAncestorOpInBlock(*rhs);
}

AimedGroup::AimedGroup(Member target, ArrayRef<int64_t> sizes,
                       SizeTracer &tracer)
    : tracer(tracer), last(target.op) {
  Entry &entry = entries[target.op];
  for (auto [loop, size, extent] : llvm::enumerate(sizes, target.extents)) {
    if (size == 0)
      continue;
    bool isCut = !extent.isStatic() || size < extent.getCoefficient();
    if (isCut)
      cutLoops.push_back(plan.sizes.size());
    entry.loops.push_back(isCut ? static_cast<int>(loop) : kWhole);
    plan.extents.push_back(extent);
    plan.sizes.push_back(size);
  }
  entry.member = std::move(target);
}

/// Its dims are shared loops.
ViewedTensor AimedGroup::findRoot(const Entry &reader, const Port &port) const {
  return lookThroughViews(getPortValue(reader.member.op, port),
                          reader.getCuts(port), tracer,
                          [](Operation *) { return true; });
}

/// The ops before `last` that depend on `members` and are none of them. The
/// views that a member reads through count too.
static SetVector<Operation *> findUsersBefore(ArrayRef<Operation *> members,
                                              Operation *last) {
  SetVector<Operation *> reached(llvm::from_range, members);
  for (size_t next = 0; next < reached.size(); ++next)
    for (Operation *user : reached[next]->getUsers())
      if (Operation *step = last->getBlock()->findAncestorOpInBlock(*user);
          step && step->isBeforeInBlock(last))
        reached.insert(step);
  return {reached.begin() + members.size(), reached.end()};
}

SmallVector<Operation *> AimedGroup::findBetween() const {
  SmallVector<Operation *> replaced;
  for (const auto &[op, entry] : entries)
    if (!entry.isRepeated)
      replaced.push_back(op);
  auto between = llvm::to_vector(findUsersBefore(replaced, last));
  llvm::sort(between, comesFirst);
  return between;
}

/// Judges the entry of `op`, with the loop after `newLast`.
std::string AimedGroup::whyCannotMove(Operation *op, Operation *newLast) {
  for (Operation *member : llvm::make_first_range(entries))
    if (member != newLast && (member == op || newLast != last) &&
        !motion.maySink(member, newLast))
      return "an op would pass a write, or enter a loop or a branch";

  llvm::SaveAndRestore moved(last, newLast);
  SmallVector<Operation *> between = findBetween();
  DenseSet<Operation *> outside(llvm::from_range, between);
  auto isLate = [&](Value value) {
    Operation *definition = value.getDefiningOp();
    auto *entry = entries.find(definition);
    return outside.contains(definition) ||
           (entry != entries.end() && !entry->second.isRepeated);
  };
  for (const auto &[member, entry] : entries) {
    SmallVector<Value> needed(member->getOperands());
    for (const Port &port : entry.member.ports) {
      if (!port.operand ||
          llvm::any_of(entry.loops, [&, &own = entry](int loop) {
            return loop != kWhole && own.member.hasWindow(port, loop);
          }))
        continue;
      ViewedTensor viewed = findRoot(entry, port);
      if (entry.isRepeated || !entries.contains(viewed.root.getDefiningOp()))
        continue;
      needed[*port.operand] = nullptr;
      for (Operation *view : viewed.views)
        llvm::append_range(needed, view->getOperands().drop_front());
    }
    visitUsedValuesDefinedAbove(member->getRegions(), [&](OpOperand *use) {
      needed.push_back(use->get());
    });
    if (llvm::any_of(needed,
                     [&](Value value) { return value && isLate(value); }))
      return "the loop would need all of a result that it computes";
  }
  for (Operation *user : between)
    if (!motion.maySink(user, newLast) || motion.isFence(newLast))
      return "an op that cannot move below the loop would need its result";
  return {};
}

llvm::Expected<AimedGroup::Entry> AimedGroup::planConsumer(Operation *op) {
  Entry entry{{}, DimList(plan.sizes.size(), kWhole)};
  if (llvm::Error error = describeMember(op, tracer).moveInto(entry.member))
    return error;
  for (const Port &port : entry.member.ports) {
    if (!port.operand)
      continue;
    ViewedTensor viewed =
        lookThroughViews(getPortValue(op, port), port.dims, tracer,
                         [](Operation *) { return true; });
    auto *producer = entries.find(viewed.root.getDefiningOp());
    if (producer == entries.end())
      continue;
    DimList cuts =
        producer->second.getCuts(producer->second.member.getResultPort(
            cast<OpResult>(viewed.root).getResultNumber()));
    for (auto [cut, loop] : llvm::zip_equal(cuts, viewed.dims)) {
      if (cut == kWhole)
        continue;
      if (!entry.member.canCut(loop) ||
          (entry.loops[cut] != loop && (entry.loops[cut] != kWhole ||
                                        llvm::is_contained(entry.loops, loop))))
        return because("it reads more than one tile");
      entry.loops[cut] = loop;
    }
  }
  return entry;
}

llvm::Expected<AimedGroup::Entry> AimedGroup::planProducer(Operation *op) {
  Entry entry{{}, {}, op->getBlock() != last->getBlock()};
  if (llvm::Error error = describeMember(op, tracer).moveInto(entry.member))
    return error;
  for (const Entry &reader : llvm::make_second_range(entries)) {
    for (const Port &port : reader.member.ports) {
      ViewedTensor viewed =
          port.operand ? findRoot(reader, port) : ViewedTensor();
      if (!viewed.root || viewed.root.getDefiningOp() != op)
        continue;
      if (llvm::any_of(reader.loops, [&](int loop) {
            return loop != kWhole && reader.member.hasWindow(port, loop);
          })) {
        windowed.push_back(op);
        return because("the tiles read overlapping parts of it");
      }
      const Port &written = entry.member.getResultPort(
          cast<OpResult>(viewed.root).getResultNumber());
      DimList loops(plan.sizes.size(), kWhole);
      for (auto [cut, loop] : llvm::zip_equal(viewed.dims, written.dims))
        if (cut != kWhole && entry.member.canCut(loop))
          loops[cut] = loop;
      if (entry.loops.empty())
        entry.loops = loops;
      for (auto [agreed, own] : llvm::zip_equal(entry.loops, loops))
        agreed = agreed == own ? own : kWhole;
      entry.isRepeated |= reader.isRepeated;
    }
  }
  size_t numCut = entry.loops.size() - llvm::count(entry.loops, kWhole);
  if (numCut == 0 && !cutLoops.empty())
    return because("each tile would need all of it");
  entry.isRepeated |=
      numCut < cutLoops.size() || (isa<linalg::FillOp>(op) && !op->hasOneUse());
  return entry;
}

void AimedGroup::addConsumers(Filter isWanted) {
  std::set<Operation *, decltype(&comesFirst)> waiting(comesFirst);
  auto addReaders = [&](Operation *op) {
    for (SmallVector<Operation *> above = {op}; !above.empty();) {
      for (Operation *user : above.pop_back_val()->getUsers()) {
        if (getKeptDims(user, tracer))
          above.push_back(user);
        else if (isWanted(user) && user->getBlock() == last->getBlock())
          waiting.insert(user);
        else if (isWanted(user))
          causes[user] = "it is inside a loop or a branch";
      }
    }
  };
  for (addReaders(last); !waiting.empty();) {
    Operation *op = waiting.extract(waiting.begin()).value();
    llvm::Expected<Entry> entry = planConsumer(op);
    if (entry)
      entries[op] = std::move(*entry);
    std::string cause =
        entry ? whyCannotMove(op, op) : toString(entry.takeError());
    if (cause.empty()) {
      addReaders(last = op);
      continue;
    }
    entries.erase(op);
    causes[op] = std::move(cause);
  }
}

void AimedGroup::addProducers(Filter isWanted) {
  std::set<Operation *, decltype(&comesFirst)> waiting(comesFirst);
  auto addSources = [&](const Entry &reader) {
    for (const Port &port : reader.member.ports)
      if (Operation *op = port.operand
                              ? findRoot(reader, port).root.getDefiningOp()
                              : nullptr;
          op && isWanted(op) && !entries.contains(op) && !canRemakeInTiles(op))
        waiting.insert(op);
  };
  llvm::for_each(llvm::make_second_range(entries), addSources);
  while (!waiting.empty()) {
    Operation *op = waiting.extract(std::prev(waiting.end())).value();
    llvm::Expected<Entry> entry = planProducer(op);
    if (entry)
      entries[op] = *entry;
    std::string cause =
        entry ? whyCannotMove(op, last) : toString(entry.takeError());
    if (cause.empty()) {
      causes.erase(op);
      addSources(*entry);
      continue;
    }
    entries.erase(op);
    causes[op] = std::move(cause);
  }
}

GroupPlan AimedGroup::takePlan() {
  for (auto &[op, entry] : entries.takeVector())
    plan.entries.push_back(std::move(entry));
  llvm::sort(plan.entries, [](const Entry &lhs, const Entry &rhs) {
    return comesFirst(lhs.member.op, rhs.member.op);
  });
  return std::move(plan);
}
