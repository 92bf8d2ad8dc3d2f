//===- Schedules.cpp - Run the shipped schedules --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Schedules.h"
#include "ScheduleLibrary.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

std::string fuzz::scriptFolder = MLIR_RESHAPE_SCRIPTS;

std::string fuzz::readSchedule(StringRef name) {
  if (!name.starts_with("@"))
    return llvm::ExitOnError(cat("cannot read ", name, ": "))(
               llvm::errorOrToExpected(
                   llvm::MemoryBuffer::getFile(scriptFolder + "/" + name)))
        ->getBuffer()
        .str();
  Step script{findTransformOp("propagate"), ""};
  // Fusion leaves the most work for a sequence that comes after it.
  for (StringRef sequence : {StringRef("@reshape_fuse"), name}) {
    if (StringRef(script.body).contains(sequence))
      continue;
    script.helpers += cat("  transform.named_sequence private ", sequence, '(',
                          anyOp, " {transform.readonly})\n");
    script.body += cat("    transform.include ", sequence,
                       " failures(propagate) (%root) : (", anyOp, ") -> ()\n");
  }
  return script.getScript();
}

/// Whether a small error in a float stays small. It does not in a test, or in
/// few bits.
static bool isSmooth(const Program &program) {
  auto isCoarse = [](Type type) {
    return getElementTypeOrSelf(type).isF16() ||
           getElementTypeOrSelf(type).isBF16();
  };
  return !program.module.get()
              .walk([&](Operation *op) {
                return WalkResult(
                    failure(llvm::any_of(op->getResultTypes(), isCoarse) ||
                            isa<arith::CmpFOp, arith::FPToSIOp, arith::FPToUIOp,
                                arith::BitcastOp, tensor::BitcastOp,
                                arith::RemFOp, math::FloorOp, math::CeilOp,
                                math::RoundOp, math::CopySignOp>(op)));
              })
              .wasInterrupted();
}

std::optional<Step> fuzz::drawSchedule(const Program &program,
                                       ArrayRef<const TransformOp *> ops,
                                       Random &random) {
  if (ops.empty())
    return std::nullopt;
  // Two of them only have work in few programs.
  StringRef apt;
  program.getFunction().walk([&](linalg::LinalgOp op) {
    if (op.hasPureBufferSemantics() && !isa<linalg::FillOp>(*op))
      apt = "simplify-buffers.mlir";
    else if (isa<linalg::BatchMatmulOp>(*op) &&
             op->getOperand(0).getDefiningOp<linalg::SoftmaxOp>())
      apt = "tile-attention.mlir";
  });
  const TransformOp *op = findTransformOp(apt);
  if (!llvm::is_contained(ops, op) || random.percent(30))
    op = &random.pickWeighted(llvm::make_pointee_range(ops));
  if (op->name == "cpu-fast.mlir" && !isSmooth(program))
    op = findTransformOp("cpu.mlir");
  Step step{op, ""};
  if (op->isForCPU() && random.percent(50))
    step.cpu = "x86-64-v3";
  return step;
}

Outcome fuzz::applySchedule(const Program &before, const Step &step) {
  MLIRContext *context = before.module.get().getContext();
  std::string errors;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      errors += diagnostic.str() + "; ";
  });
  auto script = parseSourceString<ModuleOp>(step.getScript(), context);
  if (!script)
    return {Fault{Fault::Harness, "the script does not parse: " + errors}, {}};

  Outcome outcome{{}, before.clone()};
  ModuleOp payload = *outcome.after.module;
  if (!step.cpu.empty())
    payload->setAttr("reshape.cpu", StringAttr::get(context, step.cpu));
  OperationFingerPrint fingerprint(payload);
  outcome.wasRefused = failed(transform::applyTransformNamedSequence(
      payload, transform::detail::findTransformEntryPoint(*script, nullptr),
      *parseScheduleLibrary(context), transform::TransformOptions()));
  outcome.changedPayload = fingerprint != OperationFingerPrint(payload);
  // This one asks for exactly one attention block.
  if (outcome.wasRefused && step.op->name != "tile-attention.mlir")
    outcome.fault = Fault{Fault::Refusal, errors};
  else if (failed(verify(payload)) || !reparse(outcome.after))
    outcome.fault = Fault{Fault::InvalidIR, errors};
  return outcome;
}
