//===- Reducer.cpp - Shrinks a program that shows a fault -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reducer.h"
#include "Promises.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static SmallVector<Operation *> listOps(const Program &program) {
  SmallVector<Operation *> ops;
  program.getFunction().getBody().walk([&](Operation *op) {
    // The body of a named op is not printed, so a report would not show a cut.
    auto parent = dyn_cast<linalg::LinalgOp>(op->getParentOp());
    if (!parent || !parent.getRegionBuilder())
      ops.push_back(op);
  });
  return ops;
}

static Operation *getExit(const Program &program) {
  return program.getFunction().back().getTerminator();
}

static bool isAtTop(Operation *op) {
  return isa<func::FuncOp>(op->getParentOp());
}

// Each cut changes `op` of `program`, or says that it cannot.

/// Stops returning the op's results, and returns nothing in their place.
static bool dropResults(Program &program, Operation *op) {
  SmallVector<Value> kept(getExit(program)->getOperands());
  llvm::erase_if(kept,
                 [&](Value result) { return result.getDefiningOp() == op; });
  bool isWrite = isAtTop(op) && op->getNumResults() == 0 &&
                 !op->hasTrait<OpTrait::IsTerminator>();
  if (isWrite)
    op->erase();
  else if (kept.size() == getExit(program)->getNumOperands())
    return false;
  setResults(program, kept);
  return true;
}

/// Returns the op's computed operands instead of its results.
static bool returnOperands(Program &program, Operation *op) {
  SmallVector<Value> results(getExit(program)->getOperands());
  llvm::erase_if(results,
                 [&](Value result) { return result.getDefiningOp() == op; });
  if (results.size() == getExit(program)->getNumOperands())
    return false;
  for (Value operand : op->getOperands())
    if (isa<ShapedType>(operand.getType()) && operand.getDefiningOp() &&
        operand.getDefiningOp()->getName().stripDialect() != "empty")
      results.push_back(operand);
  setResults(program, results);
  return true;
}

/// The entry in a list of shapes for `result`, found by running up to it.
static std::optional<std::string> observeShape(const Program &program,
                                               OpResult result) {
  if (cast<ShapedType>(result.getType()).hasStaticShape())
    return "-";
  if (!isAtTop(result.getOwner()))
    return std::nullopt;
  IRMapping copies;
  Program probe{cast<ModuleOp>(program.module.get()->clone(copies)),
                program.shapes};
  setResults(probe, copies.lookup(Value(result)));
  auto run = llvm::expectedToOptional(runProgram(probe));
  if (!run || run->getResults().empty())
    return std::nullopt;
  return check::formatShape(run->getResults().front().getShape());
}

static bool takeAsArguments(Program &program, Operation *op) {
  if (op->getNumResults() == 0 ||
      !llvm::all_of(op->getResultTypes(), llvm::IsaPred<ShapedType>))
    return false;
  func::FuncOp function = program.getFunction();
  for (OpResult result : op->getResults()) {
    std::optional<std::string> shape = observeShape(program, result);
    if (!shape)
      return false;
    program.shapes += (program.shapes.empty() ? "" : ", ") + *shape;
    result.replaceAllUsesWith(
        function.front().addArgument(result.getType(), op->getLoc()));
  }
  op->erase();
  setResults(program, getExit(program)->getOperands());
  return true;
}

/// Lets the users of a result take an operand of the same type.
static bool bypass(Program &program, Operation *op) {
  if (op->getNumResults() != 1 || op->getResult(0).getType().isIndex())
    return false;
  auto operand = llvm::find(op->getOperandTypes(), op->getResult(0).getType());
  if (operand == op->getOperandTypes().end())
    return false;
  op->getResult(0).replaceAllUsesWith(*operand.getCurrent());
  op->erase();
  setResults(program, getExit(program)->getOperands());
  return true;
}

static bool unmark(Program &, Operation *op) {
  return llvm::any_of(
      ArrayRef<StringRef>{targetMark, intoMark, producerMark, barrierMark},
      [&](StringRef mark) { return op->removeDiscardableAttr(mark); });
}

Program fuzz::reduceProgram(Program program,
                            function_ref<bool(const Program &)> stillFails) {
  ScopedDiagnosticHandler silence(program.module->getContext(),
                                  [](Diagnostic &) {});
  for (bool shrank = true; std::exchange(shrank, false);) {
    for (auto *cut :
         {dropResults, returnOperands, takeAsArguments, bypass, unmark}) {
      for (size_t left = listOps(program).size(); left > 0; --left) {
        Program candidate = program.clone();
        SmallVector<Operation *> ops = listOps(candidate);
        if (left > ops.size() || !cut(candidate, ops[left - 1]) ||
            failed(verify(*candidate.module)) || !stillFails(candidate))
          continue;
        program = std::move(candidate);
        shrank = true;
      }
    }
  }
  return program;
}
