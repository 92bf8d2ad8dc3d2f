//===- Program.cpp - Random programs --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "Generator/Recipes.h"
#include "Inspect.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

namespace {
struct Recipe {
  enum Needs : uint8_t { Nothing, Tensors, ShallowNest };
  Tensor (*write)(Writer &, const Tensor &);
  int64_t weight;
  Needs needs = Nothing;
};
} // namespace

static constexpr Recipe recipes[] = {
    {generic, 26},
    {unary, 6},
    {binary, 9},
    {transpose, 7},
    {broadcast, 4},
    {reduce, 4},
    {contraction, 8},
    {convolution, 3},
    {einsum, 4, Recipe::Tensors},
    {moved, 9, Recipe::Tensors},
    {softmax, 3, Recipe::Tensors},
    {arithmetic, 5, Recipe::Tensors},
    {bitcast, 1, Recipe::Tensors},
    {extract, 2, Recipe::Tensors},
    {pad, 4, Recipe::Tensors},
    {extractSlice, 5, Recipe::Tensors},
    {insertSlice, 4, Recipe::Tensors},
    {concat, 3, Recipe::Tensors},
    {pack, 2, Recipe::Tensors},
    {unpack, 2, Recipe::Tensors},
    {encoded, 1, Recipe::Tensors},
    {unranked, 1, Recipe::Tensors},
    {insert, 1, Recipe::Tensors},
    {withScalar, 2, Recipe::Tensors},
    {overwrite, 1, Recipe::Tensors},
    {guarded, 6, Recipe::Tensors},
    {call, 2, Recipe::Tensors},
    {branch, 1, Recipe::Tensors},
    {strided, 3, Recipe::Tensors},
    {rolled, 1, Recipe::Tensors},
    {gather, 2, Recipe::Tensors},
    {generate, 1, Recipe::Tensors},
    {materialize, 1, Recipe::Tensors},
    {attention, 1, Recipe::Tensors},
    {transposedConvolution, 2, Recipe::Tensors},
    {noise, 1, Recipe::Tensors},
    {converted, 5, Recipe::Tensors},
    {cancelled, 1, Recipe::Tensors},
    {global, 7, Recipe::Tensors},
    {buffer, 4, Recipe::Tensors},
    {idleLoop, 1, Recipe::Tensors},
    {loopOfTwo, 2, Recipe::ShallowNest},
    {whileLoop, 2, Recipe::ShallowNest},
    {switched, 1, Recipe::ShallowNest},
    {tiledLoop, 3, Recipe::ShallowNest},
    {conditional, 2, Recipe::ShallowNest},
    {sequentialLoop, 2, Recipe::ShallowNest},
    {parallelLoop, 1, Recipe::ShallowNest}};

/// Keeps the arrays small, so that compiling them is the only cost.
constexpr int64_t mostElements = 600;
constexpr int64_t highestRank = 5;

static Tensor pickOperand(Writer &w, bool takesLast) {
  Tensor x =
      takesLast || w.random.percent(75) ? w.pool.back() : w.random.pick(w.pool);
  w.measure(x, 40);
  if (x.getRank() > highestRank && x.isReshapable)
    x = reshapeToRank(w, x, highestRank - 1);
  for (int64_t chance = w.reshapeChance; w.random.percent(chance);
       chance = 20) {
    if (w.random.percent(25))
      x = fuzz::recast(w, x);
    x = fuzz::regroup(w, x);
    if (w.random.percent(30))
      w.pool.push_back(x);
  }
  return x;
}

void fuzz::grow(Writer &w, int64_t count) {
  auto usable = llvm::filter_to_vector(recipes, [&](const Recipe &recipe) {
    return recipe.needs == Recipe::Nothing ||
           (!w.onBuffers && (recipe.needs == Recipe::Tensors || w.depth < 2));
  });
  for (int64_t done = 0; done < count; ++done) {
    Tensor x = pickOperand(w, /*takesLast=*/done == 0);
    bool isLarge = countElements(x.shape) > mostElements;
    Tensor result =
        isLarge ? reduce(w, x) : w.random.pickWeighted(usable).write(w, x);
    w.pool.push_back(result);
  }
}

bool fuzz::reparse(Program &program) {
  std::string text;
  llvm::raw_string_ostream os(text);
  program.module->print(os, OpPrintingFlags().assumeVerified().useLocalScope());
  auto parsed = parseSourceString<ModuleOp>(text, program.module->getContext());
  if (!parsed)
    return false;
  program.module = std::move(parsed);
  return true;
}

void fuzz::setResults(Program &program, ValueRange results) {
  func::FuncOp function = program.getFunction();
  Operation *exit = function.back().getTerminator();
  exit->setOperands(llvm::to_vector(results));
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });

  SmallVector<StringRef> entries, kept;
  StringRef(program.shapes).split(entries, ", ");
  for (BlockArgument argument : function.getArguments())
    if (!argument.use_empty())
      kept.push_back(entries[argument.getArgNumber()]);
  program.shapes = commas(kept);
  function.front().eraseArguments(
      [](BlockArgument each) { return each.use_empty(); });
  function.setType(FunctionType::get(function.getContext(),
                                     function.front().getArgumentTypes(),
                                     exit->getOperandTypes()));
}

llvm::Expected<Program> fuzz::generateProgram(MLIRContext *context,
                                              uint64_t seed) {
  Writer w(context, seed);
  // Ops only fuse where no reshape parts them.
  w.reshapeChance = w.random.pick({65, 65, 65, 10});
  Shape shape;
  for (int64_t left = w.random.pick({0, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4});
       left > 0; --left)
    shape.push_back(countElements(shape) > 50 ? Extent{2} : w.drawExtent());
  if (w.isDynamic && shape.empty())
    shape.push_back(Extent{1});
  if (w.isDynamic)
    shape[w.random.below(shape.size())].isDynamic = true;
  w.pool.push_back(w.onBuffers ? bufferArgument(w, shape) : w.argument(shape));
  // Conflicts between cuts need a larger graph now and then.
  int64_t mostOps = w.onBuffers ? 3 : w.random.pick({5, 5, 5, 5, 5, 5, 5, 16});
  grow(w, w.random.between(2, mostOps));
  if (w.random.percent(50))
    w.pool.push_back(fuzz::regroup(w, w.pool.back()));

  std::string text = w.finish();
  Program program{parseSourceString<ModuleOp>(text, context), w.getShapes()};
  if (!program.module)
    return llvm::createStringError("the generator wrote invalid IR:\n" + text);

  // Return what nothing else reads, and now and then a value that is shared.
  Operation *exit = program.getFunction().back().getTerminator();
  setResults(program, exit->getOperands());
  for (unsigned number : llvm::reverse(llvm::seq(exit->getNumOperands()))) {
    Value result = exit->getOperand(number);
    exit->eraseOperand(number);
    if (!isa<BlockArgument>(result) && (!isRead(result) || w.random.percent(8)))
      exit->insertOperands(number, result);
  }
  setResults(program, exit->getOperands());
  return program;
}
