//===- Pack.cpp - Rules for linalg.pack and unpack ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"
#include "Models/OpKinds.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// There is one loop for each dim of the plain tensor. A tiled one runs over
/// the tiles.
template <typename OpTy>
struct PackModel : RegroupOpInterface::ExternalModel<PackModel<OpTy>, OpTy> {
  static constexpr bool kPacks = std::is_same_v<OpTy, linalg::PackOp>;

  FailureOr<Rule> getRule(Operation *op) const {
    auto pack = cast<OpTy>(op);
    ArrayRef<int64_t> tiled = pack.getInnerDimsPos();
    if (tiled.empty() || op->getNumResults() == 0)
      return failure();
    Rule rule;
    rule.loops.resize(kPacks ? pack.getSourceRank() : pack.getDestRank());
    for (auto [loop, tile] :
         llvm::zip_equal(tiled, pack.getStaticInnerTiles())) {
      freeze(rule.loops[loop], "its tile is 1, or does not provably divide it");
      rule.loops[loop].scale = std::max<int64_t>(tile, 1);
    }

    DimList plain = getIdentityDims(rule.loops.size());
    DimList packed = plain;
    if (!pack.getOuterDimsPerm().empty())
      applyPermutationToVector(packed, pack.getOuterDimsPerm());
    packed.append(tiled.size(), kOpaqueDim);
    rule.ports = {{0, std::nullopt, kPacks ? plain : packed},
                  {1, 0, kPacks ? packed : plain}};
    rule.ports[!kPacks].isScaled = true;
    // Only a pack that does not pad demands whole tiles.
    if constexpr (kPacks) {
      for (unsigned dim = 0; dim < plain.size(); ++dim) {
        unsigned loop = packed[dim];
        if (int64_t tile = rule.loops[loop].scale;
            tile > 1 && !pack.getPaddingValue())
          rule.sizes.push_back({{0, loop}, {{1, dim}}, {}, tile});
      }
    }
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    auto pack = cast<OpTy>(op);
    pack.setInnerDimsPos(
        llvm::map_to_vector(pack.getInnerDimsPos(), [&](int64_t loop) {
          return static_cast<int64_t>(
              regrouping.getInnermostNewLoop(loop).value_or(0));
        }));
    if (!pack.getOuterDimsPerm().empty())
      pack.setOuterDimsPerm(llvm::to_vector_of<int64_t>(
          ArrayRef(regrouping.ports[kPacks]).take_front(regrouping.numLoops)));
    return op;
  }
};
} // namespace

template <typename OpTy>
static bool keepsOrder(OpTy op, ShapedType plain, ShapedType packed) {
  if (op->getNumResults() == 0 || !plain.hasStaticShape() ||
      !packed.hasStaticShape() || !whyNotPlain(plain).empty() ||
      !whyNotPlain(packed).empty() ||
      plain.getNumElements() != packed.getNumElements() ||
      !op.getDest().template getDefiningOp<tensor::EmptyOp>())
    return false;
  // Where each packed dim belongs in the plain tensor: a tile follows its dim.
  auto outer = llvm::to_vector(llvm::seq(plain.getRank()));
  if (!op.getOuterDimsPerm().empty())
    applyPermutationToVector(outer, op.getOuterDimsPerm());
  SmallVector<int64_t> places;
  for (auto [dim, size] : llvm::enumerate(packed.getShape()))
    if (size != 1)
      places.push_back(dim < outer.size()
                           ? 2 * outer[dim]
                           : 2 * op.getInnerDimsPos()[dim - outer.size()] + 1);
  return llvm::is_sorted(places);
}

bool reshape::movesNothing(Operation *op) {
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return keepsOrder(pack, pack.getSourceType(), pack.getDestType());
  auto unpack = dyn_cast<linalg::UnPackOp>(op);
  return unpack &&
         keepsOrder(unpack, unpack.getDestType(), unpack.getSourceType());
}

void reshape::attachPackModels(MLIRContext *context) {
  linalg::PackOp::attachInterface<PackModel<linalg::PackOp>>(*context);
  linalg::UnPackOp::attachInterface<PackModel<linalg::UnPackOp>>(*context);
}
