//===- Signature.cpp - What a function takes and gives --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Signature.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

/// NumPy's name for `type` and its size in bytes, or null.
static std::pair<const char *, int64_t> describeElement(Type type) {
  if (type.isInteger(1))
    return {"bool", 1};
  if (type.isIndex())
    return {"int64", 8};
  static constexpr std::array signedNames{"int8", "int16", "int32", "int64"},
      unsignedNames{"uint8", "uint16", "uint32", "uint64"};
  for (unsigned power : llvm::seq(4U))
    if (type.isInteger(8 << power))
      return {(type.isUnsignedInteger() ? unsignedNames : signedNames)[power],
              1 << power};
  if (type.isF16() || type.isBF16())
    return {type.isF16() ? "float16" : "bfloat16", 2};
  auto complex = dyn_cast<ComplexType>(type);
  Type real = complex ? complex.getElementType() : type;
  if (real.isF32())
    return {complex ? "complex64" : "float32", complex ? 8 : 4};
  if (real.isF64())
    return {complex ? "complex128" : "float64", complex ? 16 : 8};
  return {};
}

/// Whether dense rows of any size that `type` allows have its layout.
static bool admitsDenseRows(MemRefType type) {
  return !type.getMemorySpace() &&
         memref::CastOp::areCastCompatible(
             Type(MemRefType::get(type.getShape(), type.getElementType())),
             Type(type)) &&
         (type.getLayout().isIdentity() || type.hasStaticShape() ||
          llvm::all_of(ArrayRef(type.getStridesAndOffset().first).drop_back(),
                       ShapedType::isDynamic));
}

static std::optional<Slot> getSlot(Type type, bool isParameter) {
  auto [element, bytes] = describeElement(getElementTypeOrSelf(type));
  auto shaped = dyn_cast<ShapedType>(type);
  auto buffer = dyn_cast<MemRefType>(type);
  if (!element || (shaped && !isa<RankedTensorType, MemRefType>(type)) ||
      (shaped && shaped.getRank() > MLIR_RESHAPE_MAX_RANK) ||
      (buffer && isParameter && !admitsDenseRows(buffer)))
    return std::nullopt;
  Slot slot{buffer   ? Slot::Buffer
            : shaped ? Slot::Tensor
                     : Slot::Scalar,
            {},
            bytes,
            getElementTypeOrSelf(type).isSignlessIntOrIndex(),
            debugString(type)};
  slot.form.element = element;
  for (int64_t size : shaped ? shaped.getShape() : ArrayRef<int64_t>())
    slot.form.sizes[slot.form.rank++] = std::max<int64_t>(size, -1);
  return slot;
}

FailureOr<Signature> jit::getSignature(func::FuncOp function,
                                       ArrayRef<int64_t> donated) {
  Signature signature{function.getName().str(), {}, {}};
  for (bool isParameter : {true, false}) {
    for (auto [position, type] :
         llvm::enumerate(isParameter ? function.getArgumentTypes()
                                     : function.getResultTypes())) {
      std::optional<Slot> slot = getSlot(type, isParameter);
      if (!slot)
        return function.emitError()
               << (isParameter ? "argument " : "result ") << position << " of @"
               << signature.name << " is a " << type
               << ", which no array or scalar can stand for";
      (isParameter ? signature.parameters : signature.results).push_back(*slot);
    }
  }
  for (int64_t position : donated) {
    if (position < 0 || position >= function.getNumArguments())
      return function.emitError()
             << "argument " << position << " cannot be donated: @"
             << signature.name << " takes " << function.getNumArguments();
    Slot &slot = signature.parameters[position];
    if (slot.kind == Slot::Scalar)
      return function.emitError()
             << "argument " << position << " cannot be donated: it is a scalar";
    if (slot.kind == Slot::Tensor)
      slot.kind = Slot::DonatedTensor;
  }
  return signature;
}

std::string Slot::findMismatch(const MlirReshapeArray &array) const {
  StringRef element = array.element ? array.element : "no type";
  if (element != form.element && !(isSignless && element.starts_with("u") &&
                                   element.drop_front() == form.element))
    return llvm::formatv("has elements of {0}, not {1}", element, form.element);
  if (array.rank != form.rank)
    return llvm::formatv("has rank {0}, not {1}", array.rank, form.rank);
  for (int64_t dim : llvm::seq(form.rank))
    if (array.sizes[dim] < 0 ||
        (form.sizes[dim] >= 0 && array.sizes[dim] != form.sizes[dim]))
      return llvm::formatv("has size {0} in dim {1}", array.sizes[dim], dim);
  return {};
}
