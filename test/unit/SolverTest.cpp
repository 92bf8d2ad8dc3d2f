//===- SolverTest.cpp - Plan graphs that are made by hand -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Solver/Solver.h"
#include "Apply/Applier.h"
#include "Solver/Cost.h"
#include "mlir-reshape/Registration.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// Each has 24 elements. A grid and a tall shape are two reshapes apart, and
/// either is one from the flat shape.
enum Form : uint8_t { Flat, Grid, Tall };

/// An op of a sketch. It adds up its inputs, unless it is a call, whose shape
/// is fixed.
struct Vertex {
  Form form;
  SmallVector<unsigned, 2> inputs;
  bool isCall = false;
};
using Sketch = std::vector<Vertex>;

/// What the solver says of a sketch, and what comes of its plan.
struct Solved {
  int64_t predicted;
  int64_t left;
  bool isFinal;
  /// The vertices that the plan regroups.
  std::vector<unsigned> regrouped;
  std::vector<Obstacle::Kind> obstacles;
};

class SolverTest : public testing::Test {
protected:
  SolverTest() {
    DialectRegistry registry;
    registry.insert<arith::ArithDialect, func::FuncDialect,
                    tensor::TensorDialect>();
    registerExtensions(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
  }

  Solved solveSketch(const Sketch &sketch);

private:
  RankedTensorType getType(Form form) {
    const SmallVector<int64_t> dims[] = {{24}, {4, 6}, {6, 4}};
    return RankedTensorType::get(dims[form], builder.getF32Type());
  }
  Value view(Value value, Form form);
  Operation *build(const Vertex &vertex, ArrayRef<Operation *> earlier);

  MLIRContext context;
  IRRewriter builder{&context};
  Location loc = builder.getUnknownLoc();
};
} // namespace

Value SolverTest::view(Value value, Form form) {
  SmallVector<ReassociationIndices> groups = {{0, 1}};
  if (value.getType() == getType(form))
    return value;
  if (value.getType() != getType(Flat))
    value = tensor::CollapseShapeOp::create(builder, loc, value, groups);
  if (form != Flat)
    value = tensor::ExpandShapeOp::create(builder, loc, getType(form), value,
                                          groups);
  return value;
}

Operation *SolverTest::build(const Vertex &vertex,
                             ArrayRef<Operation *> earlier) {
  auto inputs = llvm::map_to_vector(vertex.inputs, [&](unsigned input) {
    return view(earlier[input]->getResult(0), vertex.form);
  });
  if (vertex.isCall)
    return func::CallOp::create(builder, loc, "outside", getType(vertex.form),
                                inputs);
  return arith::AddFOp::create(builder, loc, inputs.front(), inputs.back());
}

static std::string printGeneric(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().printGenericOpForm());
  return text;
}

Solved SolverTest::solveSketch(const Sketch &sketch) {
  OwningOpRef<func::FuncOp> function =
      func::FuncOp::create(loc, "sketch", builder.getFunctionType({}, {}));
  builder.setInsertionPointToStart(function->addEntryBlock());
  SmallVector<Operation *> ops;
  for (const Vertex &vertex : sketch)
    ops.push_back(build(vertex, ops));
  func::ReturnOp::create(builder, loc);
  builder.clearInsertionPoint();

  std::string before = printGeneric(*function);
  Scope scope(function->getOperation(), {});
  Graph graph(scope.getParts().front(), scope, /*allowGeneric=*/false);
  Solution solution = solve(graph, Goal::FewestReshapes);
  EXPECT_EQ(printGeneric(*function), before);

  Solved solved{static_cast<int64_t>(solution.price / kInteriorPrice),
                0,
                solution.isFinal,
                {},
                {}};
  for (const Step &step : solution.plan)
    if (const auto *regroup = std::get_if<step::Regroup>(&step))
      solved.regrouped.push_back(llvm::find(ops, regroup->op) - ops.begin());
  for (const Obstacle &obstacle : llvm::make_second_range(solution.obstacles))
    solved.obstacles.push_back(obstacle.kind);

  RewriteCache cache;
  RewriteState state(builder, graph.facts, cache);
  applyPlan(state, solution.plan);
  state.eraseDeadOps();
  EXPECT_TRUE(succeeded(verify(*function)));
  solved.left = llvm::count_if(function->getOps(), [](Operation &op) {
    return isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op);
  });
  return solved;
}

static Vertex call(Form form, SmallVector<unsigned, 2> inputs = {}) {
  return {form, std::move(inputs), /*isCall=*/true};
}

TEST_F(SolverTest, OneShapeTakesOnePlan) {
  Solved solved =
      solveSketch({call(Grid), {Flat, {0}}, {Tall, {1}}, call(Grid, {2})});
  EXPECT_EQ(solved.regrouped, (std::vector<unsigned>{1, 2}));
  EXPECT_EQ(solved.left, 0);
  EXPECT_TRUE(solved.isFinal);
  EXPECT_TRUE(solved.obstacles.empty());
}

TEST_F(SolverTest, AReshapeThatWouldOnlyMoveStays) {
  Solved solved =
      solveSketch({call(Grid), {Grid, {0}}, {Flat, {1}}, call(Flat, {2})});
  EXPECT_TRUE(solved.regrouped.empty());
  EXPECT_EQ(solved.predicted, 1);
  EXPECT_TRUE(solved.isFinal);
  EXPECT_EQ(solved.obstacles.front(), Obstacle::FixedOp);
}

TEST_F(SolverTest, ReadersShareTheReshapeBeforeAFanOut) {
  Solved solved = solveSketch(
      {call(Grid), {Grid, {0}}, {Grid, {0}}, call(Flat, {1}), call(Flat, {2})});
  EXPECT_EQ(solved.regrouped, (std::vector<unsigned>{1, 2}));
  EXPECT_EQ(solved.left, 1);
}

TEST_F(SolverTest, OneReshapeFollowsAFanIn) {
  Solved solved =
      solveSketch({call(Grid), call(Grid), {Flat, {0, 1}}, call(Flat, {2})});
  EXPECT_EQ(solved.regrouped, std::vector<unsigned>{2});
  EXPECT_EQ(solved.left, 1);
}

TEST_F(SolverTest, TheCollapseOnTheWayToAnotherShapeIsFree) {
  Solved solved =
      solveSketch({call(Grid), call(Tall, {0}), {Grid, {0}}, call(Flat, {2})});
  EXPECT_EQ(solved.regrouped, std::vector<unsigned>{2});
  EXPECT_EQ(solved.predicted, 2);
  EXPECT_EQ(solved.left, 2);
}

/// Gives the sums the flat shape or the grid, by the bits of `choice`.
static Sketch relabel(Sketch sketch, unsigned choice) {
  for (Vertex &vertex : sketch) {
    if (vertex.isCall)
      continue;
    vertex.form = choice & 1 ? Grid : Flat;
    choice >>= 1;
  }
  return sketch;
}

/// With those two shapes, a tensor takes one reshape if any reader differs.
static int64_t countReshaped(const Sketch &sketch) {
  BitVector isReshaped(sketch.size());
  for (const Vertex &vertex : sketch)
    for (unsigned input : vertex.inputs)
      if (sketch[input].form != vertex.form)
        isReshaped.set(input);
  return isReshaped.count();
}

TEST_F(SolverTest, ReachesTheMinimumFromWhereverTheReshapesStand) {
  constexpr unsigned kNumSources = 3, kNumSums = 6;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the test is to repeat.
  std::mt19937 random(1);
  auto draw = [&](size_t end) { return static_cast<unsigned>(random() % end); };
  auto drawForm = [&] { return draw(2) ? Grid : Flat; };
  for (int trial = 0; trial < 50; ++trial) {
    Sketch sketch;
    while (sketch.size() < kNumSources)
      sketch.push_back(call(drawForm()));
    BitVector isRead(kNumSources + kNumSums);
    while (sketch.size() < isRead.size()) {
      sketch.push_back({Flat, {draw(sketch.size()), draw(sketch.size())}});
      for (unsigned input : sketch.back().inputs)
        isRead.set(input);
    }
    for (unsigned vertex = 0; vertex < isRead.size(); ++vertex)
      if (!isRead[vertex] || draw(4) == 0)
        sketch.push_back(call(drawForm(), {vertex}));

    int64_t fewest = countReshaped(sketch);
    for (unsigned choice = 0; choice < 1 << kNumSums; ++choice)
      fewest = std::min(fewest, countReshaped(relabel(sketch, choice)));
    for (int start = 0; start < 8; ++start) {
      Solved solved = solveSketch(relabel(sketch, draw(1 << kNumSums)));
      ASSERT_EQ(solved.predicted, fewest) << "trial " << trial;
      ASSERT_EQ(solved.left, fewest) << "trial " << trial;
    }
  }
}
