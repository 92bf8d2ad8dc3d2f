//===- RegionRecipes.cpp - Random scf ops ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

/// A tensor of `shape` that depends on every element of `x`.
static Tensor summarize(Writer &w, const Tensor &x, const Shape &shape) {
  Tensor sum = x;
  if (x.getRank() > 0)
    sum =
        emitLinalg(w, cat("linalg.reduce { ", w.opName("add"), " }"), x,
                   w.filled({}), "dimensions = " + brackets(upTo(x.getRank())));
  if (shape.empty())
    return sum;
  return emitLinalg(w, "linalg.broadcast", sum, w.empty(shape),
                    "dimensions = " + brackets(upTo(shape.size())));
}

std::string fuzz::writeRegionBody(Writer &w, const Tensor &x) {
  llvm::SaveAndRestore outerPool(w.pool);
  llvm::SaveAndRestore depth(w.depth, w.depth + 1);
  w.pool.push_back(x);
  grow(w, w.random.between(1, 2));
  Tensor last = w.pool.back();
  last = countElements(last.shape) == countElements(x.shape)
             ? reshapeTo(w, last, x.shape)
             : summarize(w, last, x.shape);
  return castTo(w, last, x.shape).name;
}

/// Lowering gives an arith op its first operand as a destination.
static Tensor overwrite(Writer &w, const Tensor &x, const Tensor &input) {
  if (input.type == x.type && w.random.percent(40))
    return combine(w, "sub", x, input);
  if (w.random.percent(50))
    return emitLinalg(w, "linalg.add", {x, input}, x);
  return emitUnary(w, w.random.pick({"tanh", "copy"}), input, x);
}

/// Overwrites `tile` in a few steps, each in a shape of its own. The last one
/// may read what was computed from the tile before the first.
static std::string updateTile(Writer &w, const Tensor &tile) {
  llvm::SaveAndRestore outerPool(w.pool);
  llvm::SaveAndRestore depth(w.depth, w.depth + 1);
  std::optional<Tensor> early;
  if (w.random.percent(30)) {
    StringRef op = w.random.pick({"tanh", "copy"});
    early = emitUnary(w, op, tile, w.empty(tile.shape));
  }
  Tensor last = tile;
  for (int64_t left = w.random.between(1, 3); left > 0; --left) {
    if (w.random.percent(50))
      last = fuzz::regroup(w, last);
    last = overwrite(w, last, w.input(last.shape));
  }
  last = castTo(w, reshapeTo(w, last, tile.shape), tile.shape);
  return early ? overwrite(w, last, *early).name : last.name;
}

Tensor fuzz::pretend(Writer &w, Tensor x) {
  for (Extent &extent : x.shape)
    if (extent.isDynamic)
      extent.count = w.random.pick({4, 6, 9});
  w.measure(x);
  return x;
}

Tensor fuzz::conditional(Writer &w, const Tensor &x) {
  bool isTaken = w.random.percent(60);
  Tensor result = x;
  result.name = w.makeName();
  w.write(cat(result.name, " = scf.if ", w.scalarArgument("i1", isTaken),
              " -> ", x.type, " {"));
  std::string first = writeRegionBody(w, isTaken ? x : pretend(w, x));
  w.write(cat("scf.yield ", first, " : ", x.type, "\n} else {"));
  std::string second = w.random.percent(40) ? writeRegionBody(w, x) : x.name;
  w.write(cat("scf.yield ", second, " : ", x.type, "\n}"));
  return result;
}

Tensor fuzz::sequentialLoop(Writer &w, const Tensor &x) {
  Extent trips{w.random.pick({0, 1, 2, 2}), w.isDynamic};
  std::string start = w.index(0), end = w.size(trips), step = w.index(1);
  Tensor result = x, carried = x;
  result.name = w.makeName();
  carried.name = w.makeName();
  w.write(cat(result.name, " = scf.for ", w.makeName(), " = ", start, " to ",
              end, " step ", step, " iter_args(", carried.name, " = ", x.name,
              ") -> ", x.type, " {"));
  // A body that starts from a value outside the loop is another case.
  bool startsOutside = w.random.percent(30);
  Tensor first = startsOutside ? x : carried;
  std::string next =
      trips.count > 0 && w.random.percent(25)
          ? updateTile(w, first)
          : writeRegionBody(w, trips.count > 0 ? first : pretend(w, first));
  if (startsOutside)
    next = combine(w, "sub", {next, x.type, x.shape}, carried).name;
  w.write(cat("scf.yield ", next, " : ", x.type, "\n}"));
  return result;
}

Tensor fuzz::loopOfTwo(Writer &w, const Tensor &x) {
  std::array<Tensor, 2> inits = {x, w.random.pick(w.pool)}, carried = inits;
  std::string start = w.index(0), step = w.index(1), loop = w.makeName();
  std::string end = w.size({w.random.between(1, 2), w.isDynamic});
  for (Tensor &each : carried)
    each.name = w.makeName();
  w.write(cat(loop, ":2 = scf.for ", w.makeName(), " = ", start, " to ", end,
              " step ", step, " iter_args(", carried[0].name, " = ",
              inits[0].name, ", ", carried[1].name, " = ", inits[1].name,
              ") -> (", inits[0].type, ", ", inits[1].type, ") {"));
  for (Tensor &each : carried)
    each.name = writeRegionBody(w, each);
  w.write(cat("scf.yield ", typed(carried), "\n}"));
  for (auto [number, each] : llvm::enumerate(inits))
    each.name = cat(loop, '#', number);
  w.pool.push_back(inits[1]);
  return inits[0];
}

Tensor fuzz::idleLoop(Writer &w, const Tensor &x) {
  Tensor table = w.argument({Extent{4}}), result = x, carried = x;
  std::string start = w.index(0), step = w.index(1);
  std::string trips = w.size({0, w.random.percent(70)});
  std::string row = w.scalarArgument("index", int64_t{1} << 40);
  carried.name = w.makeName();
  result.name = w.emit(cat("scf.for ", w.makeName(), " = ", start, " to ",
                           trips, " step ", step, " iter_args(", carried.name,
                           " = ", x.name, ") -> ", x.type, " {"));
  if (w.random.percent(50))
    row = w.emit(cat("arith.remsi ", row, ", ", trips, " : index"));
  std::string value =
      w.emit(cat("tensor.extract ", table.name, '[', row, "] : ", table.type));
  Tensor filled =
      emitLinalg(w, cat("linalg.fill ins(", value, " : ", w.element, ')'), {},
                 w.empty(x.shape));
  w.write(cat("scf.yield ", combine(w, "mul", carried, filled).typed(), "\n}"));
  return result;
}

Tensor fuzz::whileLoop(Writer &w, const Tensor &x) {
  int64_t trips = w.random.pick({0, 1, 2});
  std::string start = w.index(0), end = w.index(trips), step = w.index(1);
  std::string loop = w.makeName(), count = w.makeName();
  std::string types = cat(x.type, ", index");
  Tensor carried = x;
  carried.name = w.makeName();
  w.write(cat(loop, ":2 = scf.while (", carried.name, " = ", x.name, ", ",
              count, " = ", start, ") : (", types, ") -> (", types, ") {"));
  std::string passed =
      w.random.percent(40) ? writeRegionBody(w, carried) : carried.name;
  std::string goesOn =
      w.emit(cat("arith.cmpi slt, ", count, ", ", end, " : index"));
  w.write(
      cat("scf.condition(", goesOn, ") ", passed, ", ", count, " : ", types));
  carried.name = w.makeName();
  count = w.makeName();
  w.write(cat("} do {\n^bb0(", carried.name, ": ", x.type, ", ", count,
              ": index):"));
  std::string next = writeRegionBody(w, trips ? carried : pretend(w, carried));
  count = w.emit(cat("arith.addi ", count, ", ", step, " : index"));
  w.write(cat("scf.yield ", next, ", ", count, " : ", types, "\n}"));
  carried.name = loop + "#0";
  return carried;
}

Tensor fuzz::switched(Writer &w, const Tensor &x) {
  auto writeRegion = [&](bool runs) {
    std::string last = writeRegionBody(w, runs ? x : pretend(w, x));
    w.write(cat("scf.yield ", last, " : ", x.type, "\n}"));
  };
  Tensor result = x;
  if (w.random.percent(40)) {
    result.name = w.emit(cat("scf.execute_region -> ", x.type, " {"));
    writeRegion(true);
    return result;
  }
  int64_t chosen = w.random.below(2);
  result.name = w.emit(
      cat("scf.index_switch ", w.index(chosen), " -> ", x.type, "\ncase 0 {"));
  writeRegion(chosen == 0);
  w.write("default {");
  writeRegion(chosen != 0);
  return result;
}

Tensor fuzz::parallelLoop(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || countElements(x.shape) == 0)
    return conditional(w, x);
  Tensor result = w.empty(x.shape);
  int64_t dim = w.random.below(x.getRank());
  Shape tile = x.shape;
  tile[dim] = Extent{1};
  std::string end = w.mixedSize(x.shape[dim]);
  std::string sizes = w.mixedSizes(tile);
  if (w.random.percent(50))
    tile.erase(tile.begin() + dim);

  SmallVector<std::string> offsets(x.getRank(), "0");
  offsets[dim] = w.makeName();
  std::string place = cat(brackets(offsets), ' ', sizes, ' ',
                          brackets(SmallVector<int64_t>(x.getRank(), 1)));
  std::string shared = w.makeName();
  result.name =
      w.emit(cat("scf.forall (", offsets[dim], ") in (", end, ") shared_outs(",
                 shared, " = ", result.name, ") -> (", x.type, ") {"));
  Tensor part = w.define(
      cat("tensor.extract_slice ", x.name, place, " : ", x.type, " to "), tile);
  std::string done = writeRegionBody(w, part);
  w.write(cat("scf.forall.in_parallel {\ntensor.parallel_insert_slice ", done,
              " into ", shared, place, " : ", part.type, " into ", x.type,
              "\n}\n}"));
  return result;
}

Tensor fuzz::tiledLoop(Writer &w, const Tensor &x) {
  if (x.getRank() == 0 || countElements(x.shape) == 0)
    return unary(w, x);
  int64_t dim = w.random.below(x.getRank());
  Shape shape = x.shape;
  shape[dim] = Extent{w.random.pickDivisor(x.shape[dim].count)};
  std::string start = w.index(0), end = w.size(x.shape[dim]);
  std::string step = w.index(shape[dim].count), sizes = w.mixedSizes(shape);
  SmallVector<std::string> offsets(x.getRank(), "0");
  offsets[dim] = w.makeName();
  std::string place = cat(brackets(offsets), ' ', sizes, ' ',
                          brackets(SmallVector<int64_t>(x.getRank(), 1)));

  bool isParallel = w.random.percent(40);
  std::string carried = w.makeName();
  Tensor result = x;
  result.name =
      w.emit(isParallel ? cat("scf.forall (", offsets[dim], ") = (", start,
                              ") to (", end, ") step (", step, ") shared_outs(",
                              carried, " = ", x.name, ") -> (", x.type, ") {")
                        : cat("scf.for ", offsets[dim], " = ", start, " to ",
                              end, " step ", step, " iter_args(", carried,
                              " = ", x.name, ") -> ", x.type, " {"));
  Tensor tile = w.define(
      cat("tensor.extract_slice ", carried, place, " : ", x.type, " to "),
      shape);
  std::string insertion =
      cat("insert_slice ", updateTile(w, tile), " into ", carried, place, " : ",
          tile.type, " into ", x.type);
  if (isParallel)
    w.write(
        cat("scf.forall.in_parallel {\ntensor.parallel_", insertion, "\n}\n}"));
  else
    w.write(
        cat("scf.yield ", w.emit("tensor." + insertion), " : ", x.type, "\n}"));
  return result;
}
