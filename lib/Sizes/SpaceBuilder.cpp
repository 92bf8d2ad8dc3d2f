//===- SpaceBuilder.cpp - Find the loop space of an op --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes/SpaceBuilder.h"

#include "Analysis/InPlace.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"

using namespace mlir;
using namespace mlir::reshape;

static std::string whyNoRule(Operation *op) {
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    for (Type type : types)
      if (StringRef reason = whyNotPlain(type); !reason.empty())
        return reason.str();
  if (StringRef reason = whyNoStructuredRule(op); !reason.empty())
    return reason.str();
  if (auto regroupable = dyn_cast<RegroupOpInterface>(op))
    if (std::optional<Rule> rule = regroupable.getRule())
      return "its rule is malformed: " + findFlaw(*rule, op);
  return "it has no rule for regrouping its dims";
}

/// Turns a resized loop that resizes nothing into a parallel one.
static void demoteIfUniform(LoopSpace &space, unsigned index) {
  SizedLoop &loop = space.loops[index];
  if (loop.kind == LoopKind::Resized &&
      llvm::all_of(loop.offsets, [](Extent offset) { return offset == 0; }) &&
      llvm::all_of(space.ports, [&](const SizedPort &port) {
        return space.getSteps(port, index) == loop.extent;
      })) {
    loop.kind = LoopKind::Parallel;
    loop.offsets.clear();
  }
}

/// Lets a frozen loop count in steps of `scale`, if its sizes allow.
static void thawIfScaled(LoopSpace &space, unsigned index, int64_t scale) {
  const SizedPort &scaled = *llvm::find_if(
      space.ports, [](const SizedPort &port) { return port.isScaled; });
  Extent size = space.ports[&scaled == space.ports.begin()].getExtent(index);
  std::optional<Extent> steps = scaled.getExtent(index).divideBy(scale);
  SizedLoop thawed = space.loops[index];
  if (!steps || (thawed.offsets.empty() && *steps != size))
    return;
  for (Extent &offset : thawed.offsets) {
    if (offset.isStatic()) {
      thawed.phase = offset.getCoefficient() % scale;
      offset = offset.getCoefficient() - thawed.phase;
    }
    std::optional<Extent> start = offset.divideBy(scale);
    if (!start || (size.isUnit() && !steps->isUnit()) ||
        (isStaticShape({*start, *steps, size}) &&
         size.getCoefficient() >
             steps->getCoefficient() - start->getCoefficient()))
      return;
    offset = *start;
  }
  thawed.kind = LoopKind::Resized;
  thawed.extent = *steps;
  thawed.scale = scale;
  space.loops[index] = std::move(thawed);
}

/// Such a slice only verifies as long as its sizes are hidden in values.
static bool isOutOfBounds(const LoopSpace &space, unsigned index,
                          int64_t scale) {
  const SizedLoop &loop = space.loops[index];
  if (loop.offsets.empty() || !space.ports.back().mayOmitUnitDims)
    return false;
  Extent offset = loop.offsets.front();
  Extent size = space.ports.back().getExtent(index);
  if (!offset.isStatic())
    return false;
  if (offset.getCoefficient() < 0)
    return true;
  if (!loop.extent.isStatic())
    return false;
  // A stride that gives no scale may be negative.
  if (!size.isStatic() || (loop.kind == LoopKind::Frozen && scale == 1))
    size = 1;
  int64_t room = loop.extent.getCoefficient() - offset.getCoefficient();
  return llvm::divideCeilSigned(room, scale) < size.getCoefficient();
}

/// Gives a result the sum that defines it, where the equations may have another
/// form for that. Fails if they have another static extent.
static LogicalResult sharpenResults(Operation *op, const Rule &rule,
                                    ShapeFacts &facts, LoopSpace &space) {
  for (const SizeRelation &relation : rule.sizes) {
    SizedPort &port = space.ports[relation.size.port];
    if (port.operand)
      continue;
    Shape terms = facts.getTerms(op, rule, relation);
    Extent &known = port.shape[relation.size.dim];
    Extent common = known;
    for (Extent term : terms)
      common = getCommonDivisor(common, term);
    // An op may only verify if its result is static where all else is. And a
    // split would cancel a common symbol, which may be zero, from both forms.
    if (!isStaticShape(terms) && common.isStatic())
      continue;
    Extent sum = facts.getSymbols().getSum(terms) * relation.scale;
    if (known.isStatic() && known != sum)
      return failure();
    known = facts.resolve(sum, getAnchor(op)).front();
  }
  return success();
}

/// Gives each loop its extent. Fails if two static extents contradict.
static LogicalResult sizeLoops(LoopSpace &space) {
  SmallVector<bool> isSized(space.loops.size());
  for (const SizedPort &port : space.ports) {
    for (auto [index, extent] : llvm::zip_equal(port.dims, port.shape)) {
      if (index < 0)
        continue;
      SizedLoop &loop = space.loops[index];
      if (loop.isUniform() && isSized[index] && loop.extent.isStatic()) {
        if (extent.isStatic() && extent != loop.extent)
          return failure();
      } else if (loop.isUniform() ? !isSized[index] || extent.isStatic()
                                  : !port.mayOmitUnitDims) {
        loop.extent = extent;
      }
      isSized[index] = true;
    }
  }
  for (SizedPort &port : space.ports)
    for (auto [index, extent] : llvm::zip_equal(port.dims, port.shape))
      if (index >= 0 && space.loops[index].isUniform())
        extent = space.loops[index].extent;
  return success();
}

/// Whether merging could make a loop's extent or offset overflow.
static bool canOverflow(const LoopSpace &space) {
  for (auto [index, loop] : llvm::enumerate(space.loops)) {
    for (Extent offset : loop.offsets) {
      for (const SizedPort &port : space.ports) {
        Extent merged = offset;
        for (auto [other, extent] : llvm::zip_equal(port.dims, port.shape))
          if (other != static_cast<int>(index))
            merged *= extent;
        if (!merged.isValid())
          return true;
      }
    }
  }
  return llvm::any_of(space.ports, [](const SizedPort &port) {
    return !isProperShape(port.shape);
  });
}

std::optional<std::string> reshape::sizeRule(Operation *op, const Rule &rule,
                                             ShapeFacts &facts,
                                             LoopSpace &space) {
  if (!facts.getOrder().isOrdered(op->getBlock()))
    return "it is in a graph region or an unreachable block";

  Operation *anchor = getAnchor(op);
  space.unitDims = rule.unitDims;
  space.becomesGeneric = rule.becomesGeneric;
  for (const Loop &loop : rule.loops) {
    SizedLoop &sized = space.loops.emplace_back();
    sized.kind = loop.kind;
    sized.isIndexed = loop.isIndexed;
    sized.reason = loop.reason;
    for (OpFoldResult offset : loop.offsets)
      sized.offsets.push_back(facts.getExtent(offset, anchor));
  }
  for (const Port &port : rule.ports) {
    Value value = getPortValue(op, port);
    SizedPort &sized = space.ports.emplace_back();
    static_cast<Port &>(sized) = port;
    sized.shape = facts.getShape(value, anchor);
    if (!isProperShape(sized.shape))
      return "it has a size that is zero, negative or too large";
    if (!sized.operand && !facts.getSymbols().areAvailable(
                              facts.getTracer().getShape(value), anchor))
      return "the size of " + sized.getName() + " is not known before it runs";
    for (auto [dim, loop] : llvm::enumerate(sized.dims))
      if (loop == kOpaqueDim &&
          cast<ShapedType>(value.getType()).isDynamicDim(dim))
        sized.hiddenDims.push_back(dim);
    if (auto memref = dyn_cast<MemRefType>(value.getType());
        memref && !memref.getLayout().isIdentity())
      sized.strides.append(memref.getStridesAndOffset().first);
    // A merge may copy the destination's buffer, and so lose the write.
    if (isBoundary(op) && sized.result)
      sized.strides.assign(sized.shape.size(), ShapedType::kDynamic);
  }

  if (failed(sharpenResults(op, rule, facts, space)) ||
      failed(sizeLoops(space)))
    return "its operands disagree about the extent of a loop";
  if (canOverflow(space))
    return "it has a size that is zero, negative or too large";
  return std::nullopt;
}

std::optional<std::string>
reshape::buildLoopSpace(Operation *op, ShapeFacts &facts, LoopSpace &space) {
  std::optional<Rule> rule = getRule(op);
  if (!rule)
    return whyNoRule(op);
  // Another shape would only put a second reshape above the one that stays.
  if (llvm::any_of(op->getResults(), misleadsAboutSize))
    for (Operation *user : op->getUsers())
      if (statesSizeForCopy(user))
        return facts.whyOpaque(user).str();
  if (auto reason = sizeRule(op, *rule, facts, space))
    return reason;
  for (unsigned loop = 0; loop < space.loops.size(); ++loop) {
    int64_t scale = rule->loops[loop].scale;
    if (isOutOfBounds(space, loop, scale))
      return "it is out of bounds";
    if (scale > 1)
      thawIfScaled(space, loop, scale);
    demoteIfUniform(space, loop);
  }
  return std::nullopt;
}

std::optional<LoopSpace> reshape::buildLoopSpace(const Carried &carried,
                                                 ShapeFacts &facts) {
  auto type = cast<ShapedType>(carried.values.front().getType());
  LoopSpace space;
  space.unitDims = UnitDimPolicy::Shared;
  for (int64_t size : type.getShape())
    space.loops.emplace_back().kind =
        ShapedType::isDynamic(size) ? LoopKind::Resized : LoopKind::Parallel;
  auto addPort = [&](Value value, Operation *at) {
    SizedPort &port = space.ports.emplace_back();
    port.dims = getIdentityDims(type.getRank());
    port.shape = facts.getShape(value, at);
  };
  for (OpOperand *source : carried.sources)
    addPort(source->get(), source->getOwner());
  for (Value value : carried.values)
    addPort(value, getFirstOpAfter(value));
  if (failed(sizeLoops(space)) || canOverflow(space))
    return std::nullopt;
  // Extents that differ in form do not stay equal without a factor that may be
  // zero.
  for (unsigned loop = 0; loop < space.loops.size(); ++loop) {
    Extent grain = space.getGrain(loop);
    space.loops[loop].keepsSymbols =
        llvm::any_of(space.ports, [&](const SizedPort &port) {
          return port.shape[loop] != grain;
        });
  }
  return space;
}

void reshape::keepNamed(Operation *op, LoopSpace &space) {
  std::optional<unsigned> multiplier =
      space.becomesGeneric ? findMultiplierLoop(op) : std::nullopt;
  if (!multiplier || !space.loops[*multiplier].isUnit())
    return;
  space.becomesGeneric = false;
  space.unitDims = UnitDimPolicy::DropOnly;
  for (auto [index, loop] : llvm::enumerate(space.loops)) {
    if (index == *multiplier)
      loop.staysWhole = true;
    else
      loop.kind = LoopKind::Frozen;
    loop.reason = kNoNamedFormReason;
  }
  for (SizedPort &port : space.ports)
    llvm::replace(port.dims, kUnitDim, kOpaqueDim);
}
