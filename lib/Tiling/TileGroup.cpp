//===- TileGroup.cpp - Put a group into one loop --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %f = fill                     scf.forall shared_outs(%o = empty) {
//   %m = matmul outs (%f)    =>     %f = fill outs (empty)
//   %t = tanh %m                    %m = matmul outs (%f)
//                                   %t = tanh %m outs (slice of %o)
//                                 }
//
// Each member is built once, from the tiles of the members before it. Only the
// ops that lead to a yield through their destinations write to a shared output.

#include "Tiling/TileGroup.h"

#include "Analysis/Splats.h"
#include "Models/OpKinds.h"
#include "Tiling/OpTiles.h"

using namespace mlir;
using namespace mlir::reshape;

using Entry = GroupPlan::Entry;

DimList Entry::getCuts(const Port &port) const {
  return llvm::map_to_vector<6>(port.dims, [&](int loop) -> int {
    const int *shared = llvm::find(loops, loop);
    return loop < 0 || shared == loops.end() ? kWhole : shared - loops.begin();
  });
}

namespace {
class GroupTiler {
public:
  GroupTiler(RewriterBase &rewriter, Edits &edits, ShapeFacts &facts,
             const GroupPlan &plan)
      : rewriter(rewriter), edits(edits), tracer(facts.getTracer()),
        sizes(rewriter, facts), plan(plan),
        site{plan.entries.back().member.op,
             plan.entries.back().member.op->getLoc()} {}

  scf::ForallOp run(SmallVectorImpl<Operation *> &tiledOps);

private:
  struct Tile {
    Value value;
    DimList cuts;
  };
  struct Yield {
    OpResult result;
    DimList cuts;
    /// The operand that takes its slice of the shared output, if any.
    OpOperand *destination = nullptr;
  };

  const Entry *findReplaced(Operation *op) const;
  bool isRemade(Value tensor) const;
  bool isNeededOutside(Value tensor) const;
  Value createOutput(Yield &yield, DenseSet<Value> &claimed);
  SmallVector<OpFoldResult> getSizes(Value tensor, ArrayRef<int> cuts);
  std::optional<Tile> findTile(Value tensor);
  Value passOnHandles(Operation *source, Operation *tile);
  Value getTile(Value tensor, const DimList &cuts);
  Value getOperand(const Entry &entry, const Port &port);
  Operation *createMember(const Entry &entry);
  void replaceMembers(ArrayRef<Operation *> tiledOps);

  RewriterBase &rewriter;
  Edits &edits;
  SizeTracer &tracer;
  SizeBuilder sizes;
  const GroupPlan &plan;
  Site site;
  InPlaceFinder inPlace;
  llvm::SmallDenseMap<Operation *, const Entry *, 16> entries;
  SmallVector<Yield, 2> yields;
  TileLoop loop;
  /// Of the members' results, and of their views.
  DenseMap<Value, Tile> tiles;
  DenseMap<Value, SmallVector<Tile, 1>> slices;
  DenseMap<OpOperand *, Value> destinations;
};
} // namespace

const Entry *GroupTiler::findReplaced(Operation *op) const {
  const Entry *entry = entries.lookup(op);
  return entry && !entry->isRepeated ? entry : nullptr;
}

bool GroupTiler::isRemade(Value tensor) const {
  Operation *op = tensor.getDefiningOp();
  return op && !entries.contains(op) && canRemakeInTiles(op) &&
         (isa<tensor::EmptyOp>(op) || plan.mayRepeat(op));
}

bool GroupTiler::isNeededOutside(Value tensor) const {
  return llvm::any_of(tensor.getUsers(), [&](Operation *user) {
    if (findReplaced(user))
      return false;
    return user->use_empty() || !getKeptDims(user, tracer) ||
           !plan.mayRepeat(user) || isNeededOutside(user->getResult(0));
  });
}

/// Follows the destinations of a yield up to the tensor that they all update.
Value GroupTiler::createOutput(Yield &yield, DenseSet<Value> &claimed) {
  OpResult link = yield.result;
  while (OpOperand *use =
             findReplaced(link.getOwner())
                 ->member.getDestination(link.getResultNumber(), inPlace)) {
    Value tensor = use->get();
    Value root =
        lookThroughViews(tensor, yield.cuts, tracer, plan.mayRepeat).root;
    if (!entries.contains(root.getDefiningOp())) {
      yield.destination = use;
      if (!isRemade(tensor))
        return tensor;
      break;
    }
    if (!findReplaced(tensor.getDefiningOp()) || !claimed.insert(tensor).second)
      break;
    link = cast<OpResult>(tensor);
  }
  return tensor::EmptyOp::create(
      rewriter, yield.result.getLoc(),
      getSizes(yield.result, DimList(yield.cuts.size(), kWhole)),
      getElementTypeOrSelf(yield.result));
}

/// The sizes of a tile of `tensor`, which need not exist any more.
SmallVector<OpFoldResult> GroupTiler::getSizes(Value tensor,
                                               ArrayRef<int> cuts) {
  SmallVector<OpFoldResult> all;
  for (auto [size, extent, cut] :
       llvm::zip_equal(cast<ShapedType>(tensor.getType()).getShape(),
                       tracer.getShape(tensor), cuts))
    all.push_back(cut != kWhole ? loop.sizes[cut]
                  : ShapedType::isDynamic(size)
                      ? sizes.getValue(extent, site)
                      : OpFoldResult(rewriter.getIndexAttr(size)));
  return all;
}

/// Two reshapes that move a dim cancel once that has the size 1.
static Value skipRoundTrip(Value tile) {
  auto type = cast<ShapedType>(tile.getType());
  for (Operation *op = tile.getDefiningOp(); op && isReshape(op);
       op = op->getOperand(0).getDefiningOp())
    if (op->getOperand(0).getType() == type && type.getNumDynamicDims() <= 1)
      return op->getOperand(0);
  return tile;
}

/// The tile that the loop computes of `tensor`, if it does.
std::optional<GroupTiler::Tile> GroupTiler::findTile(Value tensor) {
  if (auto known = tiles.find(tensor); known != tiles.end())
    return known->second;
  auto rank = cast<ShapedType>(tensor.getType()).getRank();
  ViewedTensor viewed =
      lookThroughViews(tensor, DimList(rank, kWhole), tracer, plan.mayRepeat);
  if (!tiles.contains(viewed.root))
    return std::nullopt;
  for (Operation *view : llvm::reverse(viewed.views)) {
    if (tiles.contains(view->getResult(0)))
      continue;
    Tile source = tiles.lookup(view->getOperand(0));
    DimList cuts = *getKeptDims(view, tracer);
    for (int &cut : cuts)
      cut = cut == kWhole ? kWhole : source.cuts[cut];
    Operation *tile = createViewTile(rewriter, loop, view, source.value, cuts);
    edits.setPiece(view, tile);
    tiles[view->getResult(0)] = {skipRoundTrip(tile->getResult(0)), cuts};
  }
  return tiles.lookup(tensor);
}

/// A splat may have become a fill, which its handles do not expect.
Value GroupTiler::passOnHandles(Operation *source, Operation *tile) {
  if (source->getName() == tile->getName())
    edits.setPiece(source, tile);
  return tile->getResult(0);
}

Value GroupTiler::getTile(Value tensor, const DimList &cuts) {
  if (isRemade(tensor)) {
    Operation *source = tensor.getDefiningOp();
    Operation *tile =
        remakeUniform(rewriter, source, getTileType(loop, tensor, cuts),
                      decomposeMixedValues(getSizes(tensor, cuts)).second);
    return passOnHandles(source, tile);
  }
  for (const Tile &slice : slices[tensor])
    if (slice.cuts == cuts)
      return slice.value;

  // A repeated op may have computed more than this reader wants.
  DimList rest = cuts;
  Value source = tensor;
  if (std::optional<Tile> tile = findTile(tensor)) {
    source = tile->value;
    for (auto [wanted, done] : llvm::zip_equal(rest, tile->cuts)) {
      assert((done == kWhole || done == wanted) && "it reads another tile");
      wanted = done == kWhole ? wanted : kWhole;
    }
  }
  if (llvm::any_of(rest, [](int cut) { return cut != kWhole; }))
    source = createSlice(rewriter, loop, source, rest);
  slices[tensor].push_back({source, cuts});
  return source;
}

Value GroupTiler::getOperand(const Entry &entry, const Port &port) {
  OpOperand &use = entry.member.op->getOpOperand(*port.operand);
  if (Value slice = destinations.lookup(&use)) {
    Operation *source = use.get().getDefiningOp();
    if (!isRemade(use.get()) || isa<tensor::EmptyOp>(source))
      return slice;
    return passOnHandles(source, fillLike(rewriter, source, slice));
  }
  if (llvm::none_of(entry.loops, [&](int own) {
        return own != kWhole && entry.member.hasWindow(port, own);
      }))
    return getTile(use.get(), entry.getCuts(port));
  assert(!findTile(use.get()) && "tiles that overlap are not a member's");
  SmallVector<OpFoldResult> extents(entry.member.extents.size());
  for (const Port &each : entry.member.ports)
    for (auto [own, extent] : llvm::zip_equal(
             each.dims, tracer.getShape(getPortValue(entry.member.op, each))))
      if (own >= 0 && (!extents[own] || extent.isStatic()))
        extents[own] = sizes.get(extent, site);
  return createWindowSlice(rewriter, loop, use, entry.loops, extents);
}

Operation *GroupTiler::createMember(const Entry &entry) {
  Operation *op = entry.member.op;
  SmallVector<Value> operands(op->getOperands());
  SmallVector<DimList, 3> cuts;
  for (const Port &port : entry.member.ports) {
    cuts.push_back(entry.getCuts(port));
    if (port.operand)
      operands[*port.operand] = getOperand(entry, port);
  }
  auto getWholeSizes = [&](Value tensor) {
    return getSizes(
        tensor, DimList(cast<ShapedType>(tensor.getType()).getRank(), kWhole));
  };
  TilingResult tile = createMemberTile(
      rewriter, loop, entry.member, entry.loops, operands, cuts, getWholeSizes);
  for (auto [port, own] : llvm::zip_equal(entry.member.ports, cuts))
    if (port.result)
      tiles[op->getResult(*port.result)] = {tile.tiledValues[*port.result],
                                            own};
  return tile.tiledOps.back();
}

void GroupTiler::replaceMembers(ArrayRef<Operation *> tiledOps) {
  DenseMap<Value, Value> wholes;
  for (auto [yield, whole] : llvm::zip_equal(yields, loop.op.getResults())) {
    wholes[yield.result] = whole;
    rewriter.replaceUsesWithIf(yield.result, whole, [&](OpOperand &use) {
      return !findReplaced(use.getOwner());
    });
  }
  for (auto [entry, tile] : llvm::zip_equal(plan.entries, tiledOps)) {
    Operation *op = entry.member.op;
    edits.setPiece(op, tile,
                   llvm::map_to_vector(op->getResults(), [&](Value result) {
                     return wholes.lookup(result);
                   }));
    edits.mayBecomeDead(op);
  }
}

/// Whether tensor arithmetic may compute `tile` in the part of another output.
static bool mayLieInOther(Value tile, tensor::ExtractSliceOp own,
                          ArrayRef<tensor::ExtractSliceOp> parts) {
  if (!isTensorArithmetic(tile.getDefiningOp()))
    return false;
  while (Value reused = getReusedWhenLowered(tile))
    tile = reused;
  auto part = tile.getDefiningOp<tensor::ExtractSliceOp>();
  return part != own && llvm::is_contained(parts, part);
}

scf::ForallOp GroupTiler::run(SmallVectorImpl<Operation *> &tiledOps) {
  for (const Entry &entry : plan.entries)
    entries[entry.member.op] = &entry;
  DenseSet<Value> claimed;
  for (const Entry &entry : plan.entries) {
    for (OpResult result : entry.member.op->getResults()) {
      if (entry.isRepeated ||
          (!isNeededOutside(result) && !entry.member.op->use_empty()))
        continue;
      claimed.insert(result);
      yields.push_back({result, entry.getCuts(entry.member.getResultPort(
                                    result.getResultNumber()))});
    }
  }

  rewriter.setInsertionPoint(site.anchor);
  SmallVector<Value> outputs;
  for (Yield &yield : yields)
    outputs.push_back(createOutput(yield, claimed));
  auto extents = llvm::map_to_vector(
      plan.extents, [&](Extent extent) { return sizes.get(extent, site); });
  // Sizes are built before the anchor, so the loop comes after it.
  rewriter.setInsertionPointAfter(site.anchor);
  loop = createTileLoop(rewriter, site.loc, extents, plan.sizes, outputs,
                        plan.mapping);
  edits.keep(loop.op);

  SmallVector<tensor::ExtractSliceOp> parts;
  for (auto [yield, output, shared] :
       llvm::zip_equal(yields, outputs, loop.op.getRegionIterArgs())) {
    parts.push_back(createSlice(rewriter, loop, shared, yield.cuts));
    if (yield.destination)
      destinations[yield.destination] = parts.back();
    // A read of the tensor itself would keep the loop from writing to it.
    slices[output].push_back({parts.back(), yield.cuts});
  }
  for (const Entry &entry : plan.entries)
    tiledOps.push_back(createMember(entry));

  for (auto [yield, part] : llvm::zip_equal(yields, parts)) {
    Value tile = tiles.at(yield.result).value;
    // Bufferization sees no conflict between the insertions of one loop.
    if (mayLieInOther(tile, part, parts))
      tile = linalg::CopyOp::create(rewriter, tile.getLoc(), tile,
                                    part.getResult())
                 .getResult(0);
    yieldTile(rewriter, loop, tile, part);
  }
  replaceMembers(tiledOps);
  return loop.op;
}

scf::ForallOp reshape::tileGroup(RewriterBase &rewriter, Edits &edits,
                                 ShapeFacts &facts, const GroupPlan &plan,
                                 SmallVectorImpl<Operation *> *tiles) {
  OpBuilder::InsertionGuard guard(rewriter);
  edits.suspectNewOps();
  SmallVector<Operation *> unwanted;
  return GroupTiler(rewriter, edits, facts, plan)
      .run(tiles ? *tiles : unwanted);
}
