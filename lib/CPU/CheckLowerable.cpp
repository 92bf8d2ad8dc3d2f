//===- CheckLowerable.cpp - Find what cannot become LLVM ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Stock conversions leave such ops as they are, and report success.

#include "Apply/RewriteState.h"
#include "CPU/Bodies.h"
#include "CPU/CPU.h"
#include "Models/OpKinds.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::reshape;

static StringRef whyTypeStays(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getEncoding() &&
      tensor.getEncoding().getDialect().getNamespace() == "sparse_tensor")
    return "it has a sparse tensor; sparsify it first";
  if (!llvm::is_contained(
          {"builtin", "llvm"},
          getElementTypeOrSelf(type).getDialect().getNamespace()))
    return "LLVM has no such element type";
  return {};
}

static bool isForeignFloat(Type type) {
  auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return real && (real.getWidth() < 16 || real.isTF32());
}

static StringRef whyStays(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (!llvm::is_contained({"affine", "arith", "bufferization", "cf", "complex",
                           "func", "index", "linalg", "llvm", "math", "memref",
                           "ml_program", "scf", "tensor", "ub", "vector"},
                          op->getName().getDialectNamespace()))
    return "its dialect has no pass there; convert it to linalg first";
  if (isa<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp, tensor::GatherOp,
          tensor::ScatterOp, tensor::BitcastOp>(op) ||
      name.starts_with("linalg.winograd") || name.ends_with("_graph") ||
      name == "ml_program.global_load_const")
    return "MLIR cannot bufferize it; decompose it first";
  if (isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) &&
      !isa<arith::ConstantOp, arith::BitcastOp, arith::SelectOp>(op) &&
      (needsExpansion(op) ||
       llvm::any_of(op->getOperandTypes(), isForeignFloat) ||
       llvm::any_of(op->getResultTypes(), isForeignFloat)))
    return "LLVM cannot compute it";
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    for (Type type : types)
      if (StringRef reason = whyTypeStays(type); !reason.empty())
        return reason;
  return {};
}

llvm::Error reshape::checkIsLowerable(const Scope &scope) {
  Operation *culprit = nullptr;
  ProgramOrder order;
  for (const Scope::Part &part : scope.getParts())
    if (isa<func::FuncOp>(part.function))
      for (Operation *top : part.sortTops(order))
        top->walk([&](Operation *op) {
          if (!culprit && !isRetired(op) && !whyStays(op).empty())
            culprit = op;
        });
  if (!culprit)
    return llvm::Error::success();
  return refuse("cpu-lowering.txt cannot lower '" +
                    culprit->getName().getStringRef() + "', because " +
                    whyStays(culprit),
                culprit, "this is the op");
}
