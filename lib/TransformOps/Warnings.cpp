//===- Warnings.cpp - Warnings about valid output -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformOps/Warnings.h"

#include "Algebra/ReshapePath.h"
#include "Models/OpKinds.h"

using namespace mlir;

void reshape::warnIfNotLowerable(Operation *transformOp, Operation *view) {
  if (!isExpand(view))
    return;
  auto type = cast<ShapedType>(view->getResult(0).getType());
  if (type.getNumDynamicDims() < 2 ||
      !hasTwoDynamicDims(getReassociation(view), type.getShape()))
    return;
  InFlightDiagnostic warning = emitWarning(
      transformOp->getLoc(), "this makes an expand_shape with two dynamic dims "
                             "in one group, which stock MLIR cannot lower");
  warning.attachNote(view->getLoc()) << "it gives " << type;
}
