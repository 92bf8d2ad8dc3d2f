//===- Elements.cpp - Scalars of any element type -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Writer.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

Type Writer::drawElementType() {
  Builder b(context);
  return random.pick<Type>({b.getI1Type(), b.getI8Type(), b.getI16Type(),
                            b.getIntegerType(24), b.getI32Type(),
                            b.getIntegerType(48), b.getI64Type(),
                            b.getF16Type(), b.getBF16Type(), b.getF32Type(),
                            b.getF64Type(), ComplexType::get(b.getF32Type())});
}

std::string Writer::scalar() {
  int64_t number = random.between(-2, 2);
  if (hasComplex())
    return emit(cat("complex.constant [", number, ".0 : f32, ", random.below(2),
                    ".0 : f32] : ", element));
  if (element.isInteger(1))
    return emit(cat("arith.constant ", number < 0 ? "false" : "true"));
  return emit(
      cat("arith.constant ", number, hasFloats() ? ".25 : " : " : ", element));
}

std::string Writer::splatValue() const {
  if (hasComplex())
    return "dense<(0.75, 0.5)>";
  return hasFloats()            ? "dense<0.75>"
         : element.isInteger(1) ? "dense<true>"
                                : "dense<3>";
}

std::string Writer::opName(StringRef verb) const {
  return hasComplex() ? cat("complex.", verb)
                      : cat("arith.", verb, hasFloats() ? 'f' : 'i');
}

std::string Writer::compute(StringRef verb, StringRef lhs, StringRef rhs) {
  return emit(cat(opName(verb), ' ', lhs, ", ", rhs, " : ", element));
}

StringRef Writer::pickVerb(ArrayRef<StringRef> verbs) {
  StringRef verb = random.pick(verbs);
  bool isMissing = (verb == "sub" && element.isInteger(1)) ||
                   (verb == "max" && hasComplex());
  return isMissing ? "add" : verb;
}

std::string Writer::label(ArrayRef<std::string> names) const {
  return cat("^bb0(",
             commas(llvm::map_range(names,
                                    [&](const std::string &name) {
                                      return cat(name, ": ", element);
                                    })),
             "):");
}

static std::string convertScalar(Writer &w, std::string value, Type from,
                                 Type to) {
  Builder b(w.context);
  auto cast = [&](StringRef op) {
    return w.emit(cat("arith.", op, ' ', value, " : ", from, " to ", to));
  };
  auto via = [&](Type middle) {
    return convertScalar(w, convertScalar(w, value, from, middle), middle, to);
  };
  if (from == to)
    return value;
  if (isa<ComplexType>(from))
    return convertScalar(w, w.emit(cat("complex.re ", value, " : ", from)),
                         b.getF32Type(), to);
  if (isa<ComplexType>(to)) {
    value = convertScalar(w, value, from, b.getF32Type());
    return w.emit(cat("complex.create ", value, ", ", value, " : ", to));
  }
  if (from.isIndex())
    return to.isInteger() ? cast("index_cast") : via(b.getI32Type());

  unsigned fromBits = from.getIntOrFloatBitWidth();
  unsigned toBits = to.getIntOrFloatBitWidth();
  if (from.isInteger() && to.isInteger())
    return cast(fromBits < toBits ? "extsi" : "trunci");
  if (from.isInteger())
    return cast("sitofp");
  if (!to.isInteger())
    return fromBits == toBits ? via(b.getF32Type())
                              : cast(fromBits < toBits ? "extf" : "truncf");
  if (toBits == 1)
    return via(b.getI8Type());
  for (auto [op, limit] : {std::pair("maxnumf", "-"), {"minnumf", ""}}) {
    std::string bound = w.emit(cat("arith.constant ", limit, "99.0 : ", from));
    value = w.emit(cat("arith.", op, ' ', value, ", ", bound, " : ", from));
  }
  return cast("fptosi");
}

std::string Writer::convert(const std::string &value, Type from) {
  return convertScalar(*this, value, from, element);
}
