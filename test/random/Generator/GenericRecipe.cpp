//===- GenericRecipe.cpp - A random linalg.generic ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

namespace {
class GenericWriter {
public:
  explicit GenericWriter(Writer &w) : w(w), random(w.random) {}
  Tensor write(const Tensor &x);

private:
  struct Operand {
    Tensor tensor;
    /// A number below zero is the constant `-1 - number`.
    SmallVector<int64_t> loops;
    /// The position, the stride and the second loop of a window.
    std::optional<std::array<int64_t, 3>> window = std::nullopt;
  };

  int64_t addLoop(const Extent &extent, bool reduces);
  void addFirstInput(const Tensor &x, bool reduces);
  Operand makeOperand(SmallVector<int64_t> dims, bool isInit, bool isRead);
  std::string formatMap(const Operand &operand) const;
  std::string loopIndex(int64_t loop);
  std::string combine(const std::string &lhs, const std::string &rhs);
  std::string writeBody(std::string value, const std::optional<Tensor> &table);

  Writer &w;
  Random &random;
  Shape extents;
  SmallVector<bool> isReduction;
  /// The number that each loop has in the op.
  SmallVector<int64_t> numbers;
  SmallVector<Operand, 3> inputs;
  SmallVector<int64_t> tableLoops;
};
} // namespace

int64_t GenericWriter::addLoop(const Extent &extent, bool reduces) {
  extents.push_back(extent);
  isReduction.push_back(reduces);
  return extents.size() - 1;
}

void GenericWriter::addFirstInput(const Tensor &x, bool reduces) {
  Operand first{x, {}};
  int64_t firstReduced = random.below(x.getRank() + 1);
  bool reducesTail = random.percent(60);
  for (auto [dim, extent] : llvm::enumerate(x.shape)) {
    auto position = static_cast<int64_t>(dim);
    if (extent.count > 0 && random.percent(extent.count == 1 ? 30 : 3)) {
      first.loops.push_back(-1 - random.below(extent.count));
    } else if (!first.window && extent.count > 2 && random.percent(3)) {
      int64_t stride = random.between(1, 2);
      Extent width{random.between(1, 3)};
      first.loops.push_back(
          addLoop({(extent.count - width.count) / stride + 1, extent.isDynamic},
                  false));
      first.window = {position, stride, addLoop(width, true)};
    } else {
      first.loops.push_back(
          addLoop(extent, reduces && (reducesTail ? position >= firstReduced - 1
                                                  : random.percent(40))));
    }
  }
  inputs.push_back(first);
  if (first.window)
    inputs.push_back(makeOperand({(*first.window)[2]}, false, true));
}

GenericWriter::Operand GenericWriter::makeOperand(SmallVector<int64_t> dims,
                                                  bool isInit, bool isRead) {
  if (random.percent(15))
    random.permute(dims);
  Shape shape = selectDims(extents, dims);
  if (random.percent(isInit ? 6 : 15)) {
    int64_t position = random.below(dims.size() + 1);
    dims.insert(dims.begin() + position, -1);
    shape.insert(shape.begin() + position, Extent{1});
  }
  return {isInit ? w.init(shape, isRead) : w.input(shape), dims};
}

std::string GenericWriter::formatMap(const Operand &operand) const {
  auto subscripts = llvm::map_to_vector(operand.loops, [&](int64_t loop) {
    return loop < 0 ? cat(-1 - loop) : cat('d', numbers[loop]);
  });
  if (operand.window) {
    auto [position, stride, loop] = *operand.window;
    subscripts[position] += cat(" * ", stride, " + d", numbers[loop]);
  }
  return affineMap(extents.size(), subscripts);
}

std::string GenericWriter::loopIndex(int64_t loop) {
  return w.emit(cat("linalg.index ", numbers[loop], " : index"));
}

std::string GenericWriter::combine(const std::string &lhs,
                                   const std::string &rhs) {
  return w.compute(random.pick({"sub", "sub", "add", "mul"}), lhs, rhs);
}

/// Mixes loop indices and an element of `table` into `value`.
std::string GenericWriter::writeBody(std::string value,
                                     const std::optional<Tensor> &table) {
  if (random.percent(20)) {
    for (int64_t loop : random.subset(upTo(extents.size()), 50))
      value = combine(value, w.fromIndex(loopIndex(loop)));
  }
  if (table) {
    SmallVector<std::string> indices;
    for (auto [loop, extent] : llvm::zip_equal(tableLoops, table->shape)) {
      std::string position = loopIndex(loop);
      if (extent.count == 2 * extents[loop].count) {
        position =
            w.emit(cat("arith.addi ", position, ", ", position, " : index"));
      } else if (extent.count != extents[loop].count) {
        std::string bound = w.index(extent.count);
        position =
            w.emit(cat("arith.remui ", position, ", ", bound, " : index"));
      }
      indices.push_back(position);
    }
    value = combine(value, w.emit(cat("tensor.extract ", table->name,
                                      brackets(indices), " : ", table->type)));
  }
  return combine(value, w.scalar());
}

Tensor GenericWriter::write(const Tensor &x) {
  addFirstInput(x, /*reduces=*/random.percent(35));
  SmallVector<int64_t> parallel = llvm::filter_to_vector(
      upTo(extents.size()), [&](int64_t loop) { return !isReduction[loop]; });
  if (countElements(extents) <= 200 && random.percent(15)) {
    int64_t position = random.below(parallel.size() + 1);
    parallel.insert(parallel.begin() + position,
                    addLoop(w.drawExtent(), false));
  }
  numbers = upTo(extents.size());
  if (random.percent(20))
    random.permute(numbers);

  for (int64_t left = random.pick({0, 1, 1, 2}); left > 0; --left)
    inputs.push_back(
        makeOperand(random.subset(upTo(extents.size()), random.pick({50, 100})),
                    false, true));
  std::optional<Tensor> table;
  if (!w.onBuffers && !extents.empty() && random.percent(10)) {
    tableLoops = random.subset(upTo(extents.size()), 70);
    Shape shape = selectDims(extents, tableLoops);
    if (!shape.empty() && random.percent(30))
      shape.front() = Extent{random.between(1, 4)};
    else if (!shape.empty() && shape.back().count > 0 && random.percent(40))
      shape.back() = Extent{2 * shape.back().count};
    table = w.input(shape);
  }

  bool accumulates = parallel.size() < extents.size() || random.percent(15);
  SmallVector<Operand, 2> inits;
  for (int64_t left = random.percent(12) ? 2 : 1; left > 0; --left)
    inits.push_back(makeOperand(parallel, true, accumulates));

  SmallVector<std::string> maps, elements, iterators(extents.size());
  for (const Operand &operand : llvm::concat<Operand>(inputs, inits)) {
    maps.push_back(formatMap(operand));
    elements.push_back(w.makeName());
  }
  for (auto [number, reduces] : llvm::zip_equal(numbers, isReduction))
    iterators[number] = reduces ? "\"reduction\"" : "\"parallel\"";
  auto tensors = [](ArrayRef<Operand> operands) {
    return llvm::map_to_vector<3>(operands, std::mem_fn(&Operand::tensor));
  };
  SmallVector<Tensor, 3> results = tensors(inits);
  std::string name = w.makeName();
  w.write(cat(w.onBuffers ? "" : cat(name, ':', inits.size(), " = "),
              "linalg.generic {indexing_maps = ", brackets(maps),
              ", iterator_types = ", brackets(iterators),
              random.percent(2) ? ", library_call = \"external\"" : "",
              "} ins(", typed(tensors(inputs)), ") outs(", typed(results),
              ") {\n", w.label(elements)));

  std::string value = elements.front();
  for (const std::string &element :
       ArrayRef(elements).slice(1, inputs.size() - 1))
    value = combine(value, element);
  SmallVector<std::string> yields;
  for (const std::string &old : ArrayRef(elements).take_back(inits.size())) {
    value = writeBody(value, table);
    yields.push_back(accumulates ? w.compute("add", old, value) : value);
  }
  w.write(cat("linalg.yield ", commas(yields), " : ",
              commas(SmallVector<Type>(yields.size(), w.element)), "\n}"));
  if (w.onBuffers)
    return results.front();

  w.write(cat("-> (",
              commas(llvm::map_range(results, std::mem_fn(&Tensor::type))),
              ')'));
  for (auto [number, result] : llvm::enumerate(results))
    result.name = cat(name, '#', number);
  // The second result may go unused.
  if (results.size() > 1 && random.percent(60))
    w.pool.push_back(results.back());
  return results.front();
}

Tensor fuzz::generic(Writer &w, const Tensor &x) {
  return GenericWriter(w).write(x);
}
