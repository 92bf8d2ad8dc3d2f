//===- PlantedFaultTest.cpp - The random test finds each kind of fault ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterEverything.h"
#include "Report.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "gmock/gmock.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;
using testing::HasSubstr;

namespace {

/// What `transform.tamper` does to each `linalg.sub`.
std::function<void(transform::TransformRewriter &, linalg::SubOp)> tamper;
/// Whether it then says that it has refused.
bool refuses = false;

struct TamperOp : Op<TamperOp, OpTrait::OneOperand, OpTrait::ZeroResults,
                     MemoryEffectOpInterface::Trait,
                     transform::TransformOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TamperOp)
  using Op::Op;
  static StringRef getOperationName() { return "transform.tamper"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    transform::onlyReadsHandle((*this)->getOpOperands(), effects);
    transform::modifiesPayload(effects);
  }

  DiagnosedSilenceableFailure apply(transform::TransformRewriter &rewriter,
                                    transform::TransformResults &,
                                    transform::TransformState &state) {
    state.getTopLevel()->walk([&](linalg::SubOp op) {
      rewriter.setInsertionPoint(op);
      tamper(rewriter, op);
    });
    if (!refuses)
      return DiagnosedSilenceableFailure::success();
    DiagnosedSilenceableFailure refusal = emitSilenceableError() << "no";
    refusal.attachNote(state.getTopLevel()->getLoc()) << "here";
    return refusal;
  }
};

struct TamperExtension : transform::TransformDialectExtension<TamperExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TamperExtension)
  using Base::Base;
  void init() { registerTransformOps<TamperOp>(); }
};

constexpr StringLiteral samplePayload = R"mlir(
func.func @main(%a: tensor<2x3xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %t = math.tanh %a : tensor<2x3xf32>
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %s = linalg.sub {target} ins(%c, %b : tensor<6xf32>, tensor<6xf32>)
      outs(%b : tensor<6xf32>) -> tensor<6xf32>
  %r = math.erf %s : tensor<6xf32>
  return %r : tensor<6xf32>
})mlir";

class PlantedFault : public testing::Test {
protected:
  PlantedFault() {
    DialectRegistry registry;
    registerEverything(registry);
    registry.addExtensions<TamperExtension>();
    context.appendDialectRegistry(registry);
    program = {parseSourceString<ModuleOp>(samplePayload, &context), "-, -"};
    refuses = false;
  }

  static Step poseAs(StringRef name) {
    return {findTransformOp(name),
            "\"transform.tamper\"(%root) : (!transform.any_op) -> ()\n"};
  }

  Fault::Kind plant(decltype(tamper) fault, StringRef name = "collapse_dims",
                    unsigned timeout = 60) {
    tamper = std::move(fault);
    return findFault(program, poseAs(name), timeout);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  Program program;
};

void swapOperands(RewriterBase &, linalg::SubOp op) {
  op.getInputsMutable().assign({op.getInputs()[1], op.getInputs()[0]});
}

void addNote(RewriterBase &rewriter, linalg::SubOp op) {
  op->setDiscardableAttr("note", rewriter.getUnitAttr());
}

TEST_F(PlantedFault, HarmlessChangeIsNone) {
  EXPECT_EQ(plant(addNote), Fault::None);
  EXPECT_EQ(plant([](auto &rewriter, auto op) {
              rewriter.replaceOp(op, rewriter.clone(*op));
            }),
            Fault::None);
}

TEST_F(PlantedFault, Crash) {
  EXPECT_EQ(plant([](auto &, auto) { std::abort(); }), Fault::Crash);
}

TEST_F(PlantedFault, Hang) {
  EXPECT_EQ(plant([](auto &, auto) { pause(); }, "collapse_dims", 3),
            Fault::Hang);
}

TEST_F(PlantedFault, InvalidIR) {
  EXPECT_EQ(plant([](auto &, auto op) { op->moveBefore(op->getPrevNode()); }),
            Fault::InvalidIR);
}

TEST_F(PlantedFault, WrongBits) {
  EXPECT_EQ(plant(swapOperands), Fault::WrongBits);
}

TEST_F(PlantedFault, RefusalThatLeavesATrace) {
  refuses = true;
  EXPECT_EQ(plant([](auto &, auto) {}), Fault::None);
  EXPECT_EQ(plant(addNote), Fault::Refusal);
}

TEST_F(PlantedFault, SilentRefusal) {
  EXPECT_EQ(plant([](auto &, auto) {}, "compose"), Fault::Refusal);
}

TEST_F(PlantedFault, LostHandle) {
  EXPECT_EQ(plant([](auto &rewriter, auto op) {
              op->replaceAllUsesWith(rewriter.clone(*op));
              rewriter.eraseOp(op);
            }),
            Fault::Handle);
}

TEST_F(PlantedFault, LostAttributeOrLocation) {
  EXPECT_EQ(plant([](auto &, auto op) { op->removeAttr("label"); }),
            Fault::Attribute);
  EXPECT_EQ(plant([](auto &rewriter, auto op) {
              op->setLoc(rewriter.getUnknownLoc());
            }),
            Fault::Attribute);
}

TEST_F(PlantedFault, LostNamedOp) {
  EXPECT_EQ(plant([](transform::TransformRewriter &rewriter, linalg::SubOp op) {
              auto add = linalg::AddOp::create(rewriter, op.getLoc(),
                                               op.getInputs(), op.getOutputs());
              (void)rewriter.notifyPayloadOperationReplaced(op, add);
              rewriter.replaceOp(op, add);
            }),
            Fault::NamedOp);
}

TEST_F(PlantedFault, QueryThatWrites) {
  EXPECT_EQ(plant(addNote, "match_interior"), Fault::Frozen);
}

TEST_F(PlantedFault, DeadOp) {
  EXPECT_EQ(plant([](auto &rewriter, auto op) { rewriter.clone(*op); }),
            Fault::Unclean);
}

/// Expands an operand, and collapses it again.
void addInversePair(RewriterBase &rewriter, linalg::SubOp op,
                    unsigned operand) {
  SmallVector<ReassociationIndices> groups{{0, 1}};
  Value expanded = tensor::ExpandShapeOp::create(
      rewriter, op.getLoc(),
      RankedTensorType::get({3, 2}, rewriter.getF32Type()),
      op->getOperand(operand), groups);
  op->setOperand(operand, tensor::CollapseShapeOp::create(rewriter, op.getLoc(),
                                                          expanded, groups));
}

TEST_F(PlantedFault, InversePair) {
  EXPECT_EQ(
      plant([](auto &rewriter, auto op) { addInversePair(rewriter, op, 1); }),
      Fault::Unclean);
}

TEST_F(PlantedFault, MoreInteriorReshapes) {
  EXPECT_EQ(
      plant([](auto &rewriter, auto op) { addInversePair(rewriter, op, 0); },
            "propagate"),
      Fault::Interior);
}

TEST_F(PlantedFault, OutputThatDiffersBetweenRuns) {
  int64_t runs = 0;
  EXPECT_EQ(plant([&](auto &rewriter, auto op) {
              op->setDiscardableAttr("run", rewriter.getIndexAttr(runs++));
            }),
            Fault::Nondeterminism);
}

TEST_F(PlantedFault, SecondRunThatChangesMore) {
  EXPECT_EQ(plant(swapOperands, "propagate"), Fault::Unsettled);
}

TEST_F(PlantedFault, ReportHoldsAReducedProgram) {
  tamper = swapOperands;
  testing::internal::CaptureStdout();
  printReport("seed 7", program, poseAs("collapse_dims"), Fault::WrongBits, 60);
  std::string report = testing::internal::GetCapturedStdout();
  EXPECT_THAT(report, HasSubstr("// seed 7\n// result #0 at [0] is"));

  auto module = parseSourceString<ModuleOp>(report, &context);
  ASSERT_TRUE(module) << report;
  Block &body = cast<func::FuncOp>(module->front()).front();
  EXPECT_TRUE(llvm::hasSingleElement(body.without_terminator())) << report;
  EXPECT_TRUE(isa<linalg::SubOp>(body.front())) << report;
}

} // namespace
