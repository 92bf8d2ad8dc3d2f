//===- Aim.cpp - The ways in which a script aims an op --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Aim.h"
#include "Inspect.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static std::string matchNamed(StringRef name, StringRef type = anyOp) {
  return cat("transform.structured.match ops{[\"", name, "\"]} in %root : (",
             anyOp, ") -> ", type, '\n');
}

static std::string writeSequence(StringRef name, StringRef argument,
                                 StringRef body) {
  return cat("  transform.named_sequence @", name, '(', argument, ": ", anyOp,
             " {transform.readonly}) {\n", body, "    transform.yield\n  }\n");
}

static std::string include(StringRef name, StringRef failures,
                           StringRef handle) {
  return cat("    transform.include @", name, " failures(", failures, ") (",
             handle, ") : (", anyOp, ") -> ()\n");
}

/// Stock ops that crash on an op that is freed or has null operands.
static std::string probe(Step &step, Random &random) {
  if (random.percent(30))
    return "";
  if (!StringRef(step.helpers).contains("@probe"))
    step.helpers += writeSequence(
        "probe", "%op",
        cat("    transform.verify %op : ", anyOp,
            "\n    %above = transform.get_producer_of_operand %op[0] : (",
            anyOp, ") -> ", anyOp, "\n    transform.verify %above : ", anyOp,
            '\n'));
  return include("probe", "suppress", "%each");
}

static std::string writeTrip(Step &step, OpWriter writeOp, Random &random) {
  step.isInLoop = true;
  step.isPlain = false;
  std::string before = probe(step, random);
  return cat(before, writeOp("%each"), probe(step, random));
}

void fuzz::aimByForeach(Step &step, OpWriter writeOp, ModuleOp payload,
                        Random &random) {
  std::string trip = writeTrip(step, writeOp, random);
  // The stock op would erase a dead op even if the loop has yet to visit it.
  bool hasDeadOp =
      !findFlaws(payload)[static_cast<size_t>(Flaw::DeadOp)].empty();
  if (!StringRef(step.body).contains(barrierMark) && random.percent(20) &&
      !hasDeadOp)
    trip += cat("    transform.apply_dce to %root : ", anyOp, '\n');
  bool yields = !step.op->isQuery && random.percent(40);
  if (yields)
    trip += cat("    transform.yield %result#",
                StringRef(trip).contains("%result:2") ? random.below(2) : 0,
                " : ", anyOp, '\n');
  step.body += cat("    ", yields ? "%all = " : "",
                   "transform.foreach %target : ", anyOp,
                   yields ? cat(" -> ", anyOp) : "",
                   " {\n    ^bb0(%each: ", anyOp, "):\n", trip, "    }\n");
  if (yields)
    step.body += cat("    transform.verify %all : ", anyOp,
                     "\n    %left = transform.reshape.match_interior %all : (",
                     anyOp, ") -> ", anyOp, '\n');
}

void fuzz::aimByWalk(Step &step, OpWriter writeOp, Operation *example,
                     Random &random) {
  example->getParentOfType<ModuleOp>().walk([&](Operation *op) {
    if (op->getName() == example->getName())
      op->setDiscardableAttr(targetMark, UnitAttr::get(op->getContext()));
  });
  step.mustSucceed = false;
  std::string action =
      writeSequence("action", "%each", writeTrip(step, writeOp, random));
  step.helpers +=
      cat(action, "  transform.named_sequence @matcher(%op: ", anyOp,
          " {transform.readonly}) -> ", anyOp,
          " {\n    transform.match.operation_name %op [\"", example->getName(),
          "\"] : ", anyOp, "\n    transform.yield %op : ", anyOp, "\n  }\n");
  step.body = cat("    %functions = ", matchNamed("func.func"),
                  "    %walked = transform.foreach_match in %functions "
                  "@matcher -> @action : (",
                  anyOp, ") -> ", anyOp, '\n');
}

void fuzz::aimByInclude(Step &step) {
  step.helpers += writeSequence("step", "%root", step.body);
  step.body = include("step", "propagate", "%root");
}

void fuzz::aimByAlternatives(Step &step) {
  step.helpers += writeSequence("step", "%root", step.body);
  step.isPlain = step.mustSucceed = false;
  step.replacesFunction = true;
  std::string start = cat("{\n    ^bb0(%copy: ", anyOp, "):\n",
                          include("step", "suppress", "%copy"));
  step.body =
      cat("    %functions = transform.structured.match attributes "
          "{sym_name = \"main\"} in %root : (",
          anyOp, ") -> ", anyOp,
          "\n    transform.alternatives %functions : ", anyOp, ' ', start,
          "    transform.match.operation_name %copy [\"none\"] : ", anyOp,
          "\n    }, ", start, "    }\n");
}

void fuzz::holdTypedHandles(Step &step, ModuleOp payload) {
  SetVector<StringRef> names;
  payload.walk([&](Operation *op) {
    if (isa<linalg::LinalgOp>(op) || isReshape(op))
      names.insert(op->getName().getStringRef());
  });
  for (auto [number, name] : llvm::enumerate(names)) {
    std::string type = cat("!transform.op<\"", name, "\">");
    step.body = cat("    %typed", number, " = ", matchNamed(name, type),
                    step.body, "    transform.foreach %typed", number, " : ",
                    type, " {\n    ^bb0(%one: ", type, "):\n    }\n");
  }
}
