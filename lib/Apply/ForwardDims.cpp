//===- ForwardDims.cpp - Find sizes without their tensors -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   %p = matmul outs (empty(%n))
//   %d = tensor.dim %p, 0            =>   %n

#include "Apply/ForwardDims.h"

#include "Apply/Edits.h"
#include "Apply/SizeBuilder.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

bool reshape::forwardDims(RewriterBase &rewriter, ArrayRef<Operation *> ops,
                          function_ref<bool(Operation *)> isKept) {
  SmallVector<Operation *> dims;
  for (Operation *op : ops)
    for (Operation *user : op->getUsers())
      if (isa<tensor::DimOp>(user) && getQueriedDim(user) && !isKept(user) &&
          !isRetired(user) && !user->use_empty())
        dims.push_back(user);
  if (dims.empty())
    return false;

  ProgramOrder order;
  ShapeFacts facts(order);
  SizeTracer &tracer = facts.getTracer();
  for (Operation *op : ops)
    facts.trace(op);
  llvm::erase_if(dims, [&](Operation *dim) {
    Value tensor = dim->getOperand(0);
    return !order.isOrdered(dim->getBlock()) ||
           facts.getSymbols().getOwnDim(
               tracer.getShape(tensor)[*getQueriedDim(dim)], tensor);
  });
  order.sort(dims);

  // A size may be built from an earlier dim op, so those go last.
  Edits edits(rewriter, order);
  SizeBuilder sizes(rewriter, facts);
  auto answers = llvm::map_to_vector(dims, [&](Operation *dim) {
    return sizes.getValue(tracer.getShape(dim->getOperand(0))
                              [*getQueriedDim(dim)],
                          { dim, dim->getLoc() });
  });
  for (auto [dim, answer] : llvm::reverse(llvm::zip_equal(dims, answers))) {
    rewriter.replaceAllOpUsesWith(dim, ValueRange(answer));
    edits.mayBecomeDead(dim);
  }
  edits.finish(isKept);
  return !dims.empty();
}
