//===- Depthwise.cpp - Convolutions with a unit multiplier ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   depthwise_conv_2d_nhwc_hwcm (%x, %w : 3x3x16x1) : 1x4x4x16x1
//     =>   depthwise_conv_2d_nhwc_hwc (%x, %w : 3x3x16) : 1x4x4x16

#include "Models/Models.h"
#include "Models/Structured.h"

using namespace mlir;
using namespace mlir::reshape;

/// The name of the convolution `op` without its multiplier, or empty.
static StringRef getNameWithoutMultiplier(Operation *op) {
  using namespace linalg;
  if (isa<DepthwiseConv1DNwcWcmOp>(op))
    return DepthwiseConv1DNwcWcOp::getOperationName();
  if (isa<DepthwiseConv2DNhwcHwcmOp>(op))
    return DepthwiseConv2DNhwcHwcOp::getOperationName();
  if (isa<DepthwiseConv2DNhwcHwcmQOp>(op))
    return DepthwiseConv2DNhwcHwcQOp::getOperationName();
  if (isa<DepthwiseConv3DNdhwcDhwcmOp>(op))
    return DepthwiseConv3DNdhwcDhwcOp::getOperationName();
  return {};
}

std::optional<unsigned> reshape::findMultiplierLoop(Operation *op) {
  if (getNameWithoutMultiplier(op).empty())
    return std::nullopt;
  AffineMap output = cast<linalg::LinalgOp>(op).getIndexingMapsArray().back();
  return output.getDimPosition(output.getNumResults() - 1);
}

/// Whether each port keeps all its dims but the one of `multiplier`.
static bool dropsOnly(linalg::LinalgOp op, unsigned multiplier,
                      const Regrouping &regrouping) {
  if (!llvm::all_of(regrouping.groups, [&](const Regrouping::Group &group) {
        return group.from.size() == 1 &&
               group.to.size() == (group.from.front() != multiplier);
      }))
    return false;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  // The zero points are no ports.
  llvm::erase_if(maps, [](AffineMap map) { return map.getNumResults() == 0; });
  return llvm::equal(maps, regrouping.ports, [&](AffineMap map, DimList dims) {
    return llvm::equal(
        map.getResults().drop_back(map.isFunctionOfDim(multiplier)), dims,
        [&](AffineExpr subscript, int dim) {
          auto loop = dyn_cast<AffineDimExpr>(subscript);
          return !loop || regrouping.getNewLoop(loop.getPosition()) ==
                              static_cast<unsigned>(dim);
        });
  });
}

Operation *reshape::rebuildWithoutMultiplier(linalg::LinalgOp op,
                                             RewriterBase &rewriter,
                                             const Regrouping &regrouping) {
  std::optional<unsigned> multiplier = findMultiplierLoop(op);
  if (!multiplier || !dropsOnly(op, *multiplier, regrouping))
    return nullptr;
  OperationState state(op.getLoc(), getNameWithoutMultiplier(op));
  state.addAttributes(
      cast<DictionaryAttr>(op->getPropertiesAsAttribute()).getValue());
  OwningOpRef<Operation *> model = Operation::create(state);
  return renameOp(op, rewriter, model.get());
}
