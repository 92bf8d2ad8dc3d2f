//===- StateRecipes.cpp - Memory that is written between reads ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Recipes.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

/// `state`, or a tensor that may be the same buffer and may be `other`.
static Tensor disguise(Writer &w, Tensor state, const Tensor &other) {
  if (w.random.percent(50))
    return state;
  std::string flag = w.scalarArgument("i1", 1);
  if (w.random.percent(50))
    state.name = w.emit(
        cat("arith.select ", flag, ", ", state.name, ", ", other.typed()));
  else
    state.name = w.emit(cat("scf.if ", flag, " -> ", state.type,
                            " {\nscf.yield ", state.typed(),
                            "\n} else {\nscf.yield ", other.typed(), "\n}"));
  return state;
}

/// An op that reads `x`, and that a later one may take in.
static Tensor readOnce(Writer &w, Tensor x) {
  // An operand from the pool could be read, or returned, after the write.
  llvm::SaveAndRestore pool(w.pool, {});
  if (w.random.percent(25))
    x = fuzz::regroup(w, x);
  return w.random.pick({unary, binary, arithmetic, transpose, broadcast,
                        contraction, pack})(w, x);
}

static Tensor readAgain(Writer &w, const Tensor &x) {
  return w.random.pick({unary, binary, reduce, contraction, transpose})(w, x);
}

Tensor fuzz::global(Writer &w, const Tensor &x) {
  if (!x.type.hasStaticShape() || countElements(x.shape) == 0)
    return unary(w, x);
  std::string name = "@global_" + w.makeName().substr(1);
  w.addSymbol(cat("ml_program.global private mutable ", name, '(',
                  w.splatValue(), " : ", x.type, ") : ", x.type, '\n'));
  Tensor next = emitUnary(w, "tanh", x, w.empty(x.shape)), source = next;
  if (w.random.percent(65))
    source = w.define(cat("ml_program.global_load ", name, " : "), x.shape);
  source = disguise(w, source, x);
  // Stock bufferization gets the program itself wrong if it reads late.
  if (w.random.percent(85))
    source = readOnce(w, source);
  w.write(cat("ml_program.global_store ", name, " = ", next.typed()));
  return readAgain(w, source);
}

Tensor fuzz::buffer(Writer &w, const Tensor &x) {
  if (w.depth > 0)
    return global(w, x);
  Tensor memory;
  {
    llvm::SaveAndRestore onBuffers(w.onBuffers, true);
    memory = w.argument(x.shape);
  }
  Tensor old = w.define(cat("bufferization.to_tensor ", memory.name,
                            " restrict : ", memory.type, " to "),
                        x.shape);
  Tensor read = readOnce(w, disguise(w, old, x));
  if (w.random.percent(50))
    w.write(cat("linalg.fill ins(", w.scalar(), " : ", w.element, ") outs(",
                memory.typed(), ')'));
  else
    w.write(cat("bufferization.materialize_in_destination ", x.name,
                " in writable ", memory.name, " : (", x.type, ", ", memory.type,
                ") -> ()"));
  return readAgain(w, read);
}
