//===- Bits.cpp - Compare results by running the code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bits.h"
#include "CPU/CPU.h"
#include "Supervisor.h"

#include "Analysis/Motion.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;
using check::Bufferization;
using check::Verdict;

llvm::Expected<check::Reference> fuzz::runProgram(const Program &program) {
  return check::Reference::create(program.getFunction(), program.shapes, {});
}

template <typename... OpTys>
static bool has(const Program &program) {
  return program.getFunction()
      .walk(
          [](Operation *op) { return WalkResult(failure(isa<OpTys...>(op))); })
      .wasInterrupted();
}

static Program getLowerable(const Program &program) {
  Program lowerable = program.clone();
  IRRewriter rewriter(lowerable.module->getContext());
  llvm::consumeError(
      makeLowerable(rewriter, Scope(lowerable.module->getOperation(), {})));
  return lowerable;
}

/// `program` with a copy after each load and before each store.
static Program copyAroundGlobals(const Program &program) {
  Program safe = program.clone();
  MLIRContext *context = safe.module->getContext();
  context->loadDialect<bufferization::BufferizationDialect>();
  OpBuilder builder(context);
  auto copy = [&](Value tensor) {
    return bufferization::AllocTensorOp::create(
        builder, tensor.getLoc(), cast<RankedTensorType>(tensor.getType()),
        ValueRange(), tensor);
  };
  safe.module->walk([&](ml_program::GlobalLoadOp load) {
    builder.setInsertionPointAfter(load);
    auto own = copy(load);
    load.getResult().replaceAllUsesExcept(own, own);
  });
  safe.module->walk([&](ml_program::GlobalStoreOp store) {
    builder.setInsertionPoint(store);
    store.getValueMutable().set(copy(store.getValue()));
  });
  return safe;
}

/// Stock bufferization takes a store for the unread end of a tensor. So it
/// keeps one that is also a destination, or is read afterwards, only by luck.
static bool storesByLuck(const Program &program) {
  Motion motion;
  DominanceInfo dominance;
  auto isAtRisk = [&](Operation *store, Value tensor) {
    return llvm::any_of(tensor.getUses(), [&](OpOperand &use) {
      return dominance.properlyDominates(store, use.getOwner()) ||
             motion.mayOverwrite(use);
    });
  };
  return program.getFunction()
      .walk([&](ml_program::GlobalStoreOp store) {
        return WalkResult(failure(llvm::any_of(
            motion.getAliases(store.getValue()).members,
            [&](Value member) { return isAtRisk(store, member); })));
      })
      .wasInterrupted();
}

static bool branchesByLuck(const Program &program) {
  Motion motion;
  return llvm::any_of(program.getFunction(), [&](Block &block) {
    return llvm::any_of(block.getArguments(), [&](Value argument) {
      return isa<TensorType>(argument.getType()) &&
             motion.isOverwrittenUnseen(argument);
    });
  });
}

/// Small floats overflow, and what is left of them says nothing either way.
static MaybeFault judge(const Verdict &verdict, StringRef stage) {
  if (verdict.kind == Verdict::Same ||
      StringRef(verdict.detail).starts_with("the results are all NaN"))
    return std::nullopt;
  return Fault{verdict.kind == Verdict::Different ? Fault::WrongBits
                                                  : Fault::Harness,
               cat(stage, verdict.detail)};
}

/// In a process of its own, as stock passes may crash on it.
static bool survivesStockPasses(const check::Reference &reference,
                                const Program &program, Bufferization how,
                                double rtol) {
  check::Ending ending = check::supervise(
      [&]() -> int {
        Verdict verdict = reference.compare(program.getFunction(), how, rtol);
        return judge(verdict, "").has_value();
      },
      /*timeout=*/20, /*showProgress=*/false);
  return !ending.death && ending.status == 0;
}

MaybeFault fuzz::checkBits(const check::Reference &reference,
                           const Program &before, const Program &after,
                           ArrayRef<const TransformOp *> steps) {
  double rtol = steps.back()->name == "cpu-fast.mlir" ? 1e-2 : 0;
  Verdict asValues =
      reference.compare(after.getFunction(), Bufferization::AsValues, rtol);
  if (MaybeFault fault = judge(asValues, ""))
    return fault;
  if (!has<ml_program::GlobalStoreOp, bufferization::ToTensorOp>(before) &&
      llvm::none_of(steps, [](const TransformOp *op) {
        return op->makesTiles() || op->target == TransformOp::Module;
      }))
    return std::nullopt;

  ScopedDiagnosticHandler silence(after.module.get().getContext(),
                                  [](Diagnostic &) {});
  auto survives = [&](const Program &program, Bufferization how) {
    return survivesStockPasses(reference, program, how, rtol);
  };
  bool isForCPU = steps.back()->isForCPU();
  Bufferization how =
      isForCPU ? Bufferization::AsShipped : Bufferization::AsStock;
  if (survives(after, how))
    return std::nullopt;
  // Stock passes also fail on some inputs, and then prove nothing. But the CPU
  // schedule answers for globals, however the program reads them.
  bool isOurs =
      !isForCPU
          ? survives(before, how) &&
                !((storesByLuck(before) || branchesByLuck(before)) &&
                  survives(getLowerable(after), how))
          : survives(getLowerable(before), how) ||
                (!survives(after, Bufferization::AsStock) &&
                 survives(copyAroundGlobals(before), Bufferization::AsStock));
  if (!isOurs)
    return std::nullopt;
  Verdict verdict = reference.compare(after.getFunction(), how, rtol);
  // Below an assert that always fails, MLIR may find that the types are false.
  if (verdict.kind == Verdict::Unknown &&
      StringRef(asValues.detail).starts_with("both stop"))
    return std::nullopt;
  // `--eliminate-empty-tensors` may give a value the buffer that it is to be
  // materialized in, too early. Bufferization then refuses, with an error.
  if (verdict.kind == Verdict::Unknown &&
      has<bufferization::MaterializeInDestinationOp>(after))
    return std::nullopt;
  return judge(verdict, isForCPU ? "after cpu-lowering.txt, "
                                 : "after stock bufferization, ");
}
