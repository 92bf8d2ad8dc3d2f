//===- Checks.cpp - Turn mistakes at run time into errors -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checks.h"

#include "CPU/Bodies.h"
#include "CPU/CPU.h"
#include "Guards/GuardOps.h"
#include "Sizes/SizeTracer.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

static bool isGuard(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  return call && call.getCallee() == guardFunctionName;
}

bool jit::isCheck(Operation *op) {
  return isa<cf::AssertOp>(op) || isGuard(op);
}

static SmallVector<Operation *> findOps(ModuleOp module,
                                        function_ref<bool(Operation *)> test) {
  SmallVector<Operation *> found;
  module.walk([&](Operation *op) {
    if (test(op))
      found.push_back(op);
  });
  return found;
}

/// Whether only the parts of `op` can be guarded.
static bool hidesAccesses(Operation *op) {
  if (!isa<linalg::PackOp, linalg::UnPackOp>(op))
    return isa<tensor::GatherOp, tensor::ScatterOp>(op);
  return llvm::any_of(op->getOperandTypes(), [](Type type) {
    return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
  });
}

/// Whether `op` divides without a body in which a guard could stand.
static bool hidesDivision(Operation *op) {
  if (!isa<linalg::LinalgOp>(op))
    return isRiskyDivision(op) &&
           isa<RankedTensorType>(op->getResult(0).getType());
  return llvm::any_of(llvm::make_pointer_range(op->getRegion(0).front()),
                      isRiskyDivision);
}

/// Each guard that stays keeps the schedule from using what later ops demand.
static void dropNeedlessGuards(ModuleOp module) {
  ProgramOrder order;
  SizeSymbols symbols(order);
  SizeTracer tracer(symbols);
  DominanceInfo dominance;
  DenseMap<std::pair<Extent, Extent>, Operation *> compared;
  SmallVector<Operation *> needless;
  for (Operation *guard : findOps(module, isGuard)) {
    bool isNeedless = matchPattern(guard->getOperand(0), m_One());
    if (auto test = guard->getOperand(0).getDefiningOp<arith::CmpIOp>();
        test && test.getPredicate() == arith::CmpIPredicate::eq) {
      std::pair sizes(tracer.getExtent(test.getLhs()),
                      tracer.getExtent(test.getRhs()));
      Operation *&earlier = compared[sizes];
      isNeedless = sizes.first == sizes.second ||
                   (earlier && dominance.properlyDominates(earlier, guard));
      if (!isNeedless)
        earlier = guard;
    }
    if (isNeedless)
      needless.push_back(guard);
  }
  for (Operation *guard : needless)
    guard->erase();
  module.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op) && !isa<linalg::LinalgOp>(op->getParentOp()))
      op->erase();
  });
}

void jit::insertChecks(ModuleOp module, GuardMessages &messages) {
  IRRewriter rewriter(module.getContext());
  // The schedule reports an op that stays.
  for (Operation *op : findOps(module, hidesAccesses))
    llvm::consumeError(decompose(rewriter, op));
  declareGuardFunction(module);
  guardShapes(module, messages);
  for (Operation *op : findOps(module, isRankedReshape)) {
    GuardBuilder builder(op, messages);
    guardReshape(builder, op);
  }
  for (Operation *op : findOps(module, hidesDivision))
    exposeBody(rewriter, op);
  guardDivisions(module, messages);
  for (Operation *op : findOps(module, llvm::IsaPred<linalg::LinalgOp>))
    hoistChecks(cast<linalg::LinalgOp>(op));
  dropNeedlessGuards(module);
}

void jit::lowerChecks(ModuleOp module, GuardMessages &messages) {
  guardAsserts(module, messages);
  auto guard = module.lookupSymbol<func::FuncOp>(guardFunctionName);
  // A script may have erased it for want of callers.
  if (!guard)
    guard = declareGuardFunction(module);
  ImplicitLocOpBuilder b(guard.getLoc(), guard);
  auto fail = func::FuncOp::create(
      b, b.getLoc(), failFunctionName,
      b.getFunctionType(guard.getArgumentTypes().drop_front(), {}));
  fail.setPrivate();
  b.setInsertionPointToStart(guard.addEntryBlock());
  auto branch = scf::IfOp::create(b, b.getLoc(), guard.getArgument(0),
                                  /*withElseRegion=*/true);
  func::ReturnOp::create(b, b.getLoc());
  b.setInsertionPointToStart(branch.elseBlock());
  func::CallOp::create(b, b.getLoc(), fail, guard.getArguments().drop_front());
}
