//===- Pack.cpp - Rules for linalg.pack and unpack ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// There is one loop for each dim of the plain tensor. A tiled one is frozen,
/// and runs over the tiles in the packed tensor.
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
    for (int64_t loop : tiled)
      freeze(rule.loops[loop], "it is tiled");

    DimList plain = getIdentityDims(rule.loops.size());
    DimList packed = plain;
    if (!pack.getOuterDimsPerm().empty())
      applyPermutationToVector(packed, pack.getOuterDimsPerm());
    packed.append(tiled.size(), kOpaqueDim);
    rule.ports = {{0, std::nullopt, kPacks ? plain : packed},
                  {1, 0, kPacks ? packed : plain}};
    return rule;
  }

  Operation *rebuild(Operation *op, RewriterBase &,
                     const Regrouping &regrouping, SizeProvider &) const {
    auto pack = cast<OpTy>(op);
    pack.setInnerDimsPos(
        llvm::map_to_vector(pack.getInnerDimsPos(), [&](int64_t loop) {
          return static_cast<int64_t>(regrouping.getNewLoop(loop).value_or(0));
        }));
    if (!pack.getOuterDimsPerm().empty())
      pack.setOuterDimsPerm(llvm::to_vector_of<int64_t>(
          ArrayRef(regrouping.ports[kPacks]).take_front(regrouping.numLoops)));
    return op;
  }
};
} // namespace

void reshape::attachPackModels(MLIRContext *context) {
  linalg::PackOp::attachInterface<PackModel<linalg::PackOp>>(*context);
  linalg::UnPackOp::attachInterface<PackModel<linalg::UnPackOp>>(*context);
}
