//===- Contractions.cpp - The names of sums of products -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/NamedForms.h"

#include "Models/Roles.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::reshape;
using linalg::TypeFn;

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

/// Whether `op` is the cast that a named op would use for its types.
static bool isStandardCast(Operation *op, TypeFn cast) {
  if (isa<arith::ExtFOp, arith::TruncFOp, arith::TruncIOp>(op))
    return true;
  return cast == TypeFn::cast_signed
             ? isa<arith::ExtSIOp, arith::SIToFPOp, arith::FPToSIOp>(op)
             : isa<arith::ExtUIOp, arith::UIToFPOp, arith::FPToUIOp>(op);
}

static bool areSumAndProduct(Operation *sum, Operation *product) {
  Type type = sum->getResult(0).getType();
  // No named op has a body for vectors.
  if (isa<ShapedType>(type))
    return false;
  if (type.isInteger(1))
    return isa<arith::OrIOp>(sum) && isa<arith::AndIOp>(product);
  return (isa<arith::AddFOp>(sum) && isa<arith::MulFOp>(product)) ||
         (isa<arith::AddIOp>(sum) && isa<arith::MulIOp>(product) &&
          !type.isIndex()) ||
         (isa<complex::AddOp>(sum) && isa<complex::MulOp>(product));
}

std::optional<TypeFn> reshape::matchProductSum(const Kernel &kernel) {
  Block *body = kernel.body;
  if (!body || kernel.numInputs != 2 || body->getNumArguments() != 3)
    return std::nullopt;
  auto getInner = [&](Value value) {
    return value.getParentBlock() == body ? value.getDefiningOp() : nullptr;
  };
  Operation *sum = getInner(body->back().getOperand(0));
  Value init = body->getArgument(2);
  if (!sum || sum->getNumOperands() != 2 ||
      !llvm::is_contained(sum->getOperands(), init))
    return std::nullopt;
  Operation *product = getInner(sum->getOperand(sum->getOperand(0) == init));
  if (!product || !areSumAndProduct(sum, product))
    return std::nullopt;

  SmallVector<Operation *, 2> casts;
  SmallVector<Value, 2> factors;
  for (Value factor : product->getOperands()) {
    Operation *cast = getInner(factor);
    bool isCast = cast && cast->getNumOperands() == 1;
    if (isCast)
      casts.push_back(cast);
    factors.push_back(isCast ? cast->getOperand(0) : factor);
  }
  if (!llvm::is_contained(factors, body->getArgument(0)) ||
      !llvm::is_contained(factors, body->getArgument(1)) ||
      !llvm::hasNItems(*body, 3 + casts.size()) ||
      !llvm::all_of(llvm::make_pointer_range(*body), hasNoFlags))
    return std::nullopt;
  for (TypeFn kind : {TypeFn::cast_signed, TypeFn::cast_unsigned})
    if (llvm::all_of(casts,
                     [&](Operation *op) { return isStandardCast(op, kind); }))
      return kind;
  return std::nullopt;
}

bool reshape::isContractionOrWindow(const Kernel &kernel) {
  auto op = dyn_cast<linalg::LinalgOp>(kernel.op);
  if (kernel.isParallel() || isa<linalg::ReduceOp>(kernel.op))
    return false;
  return !isa<linalg::GenericOp>(kernel.op) || matchProductSum(kernel) ||
         !llvm::all_of(kernel.getMaps(), hasPlainSubscripts) ||
         linalg::isaContractionOpInterface(op);
}

//===----------------------------------------------------------------------===//
// Maps
//===----------------------------------------------------------------------===//

namespace {
/// A named op, with a letter for the loop behind each dim.
struct Einsum {
  StringLiteral name;
  StringLiteral loops;
  StringLiteral operands[3];
  /// Whether it takes explicit maps, and whether it obeys a cast attribute.
  bool takesMaps = false;
  bool takesCast = false;
};
} // namespace

static constexpr Einsum kEinsums[] = {
    {"linalg.dot", "k", {"k", "k", ""}},
    {"linalg.matvec", "mk", {"mk", "k", "m"}},
    {"linalg.vecmat", "nk", {"k", "kn", "n"}},
    {"linalg.matmul", "mnk", {"mk", "kn", "mn"}, true, true},
    {"linalg.batch_matvec", "bmk", {"bmk", "bk", "bm"}},
    {"linalg.batch_vecmat", "bnk", {"bk", "bkn", "bn"}},
    {"linalg.batch_matmul", "bmnk", {"bmk", "bkn", "bmn"}, true, true},
    {"linalg.batch_reduce_matmul", "bmnk", {"bmk", "bkn", "mn"}, true}};

static std::string spell(AffineMap map, StringRef loops) {
  std::string letters;
  for (unsigned dim = 0; dim < map.getNumResults(); ++dim)
    letters += loops[map.getDimPosition(dim)];
  return letters;
}

/// An input may be transposed behind its batch dim, or broadcast in the ways
/// that MLIR verifies.
static bool takesInput(const Einsum &einsum, unsigned input,
                       StringRef letters) {
  StringRef usual = einsum.operands[input];
  if (letters.size() == usual.size())
    return letters.find_first_not_of(usual) == StringRef::npos &&
           letters.find('b') == usual.find('b');
  if (!einsum.operands[2].contains('b') && usual.contains('b'))
    return false;
  return letters == "k" || (usual.size() == 3 &&
                            (letters == "bk" || letters == usual.drop_front()));
}

static bool takes(const Einsum &einsum, ArrayRef<AffineMap> maps,
                  StringRef loops, bool isExplicit) {
  return llvm::all_of(llvm::seq(3U), [&](unsigned operand) {
    std::string letters = spell(maps[operand], loops);
    return letters == einsum.operands[operand] ||
           (isExplicit && einsum.takesMaps && operand < 2 &&
            takesInput(einsum, operand, letters));
  });
}

bool reshape::areContractMaps(ArrayRef<AffineMap> maps) {
  return areContractionMaps(maps) && hasRole(maps, Role::K) &&
         !hasRole(maps, Role::Repeat);
}

bool reshape::takesMaps(Operation *op, ArrayRef<AffineMap> maps) {
  if (isa<linalg::ContractOp>(op))
    return areContractMaps(maps);
  return areContractionMaps(maps) &&
         llvm::any_of(kEinsums, [&](const Einsum &einsum) {
           return einsum.takesMaps &&
                  einsum.name == op->getName().getStringRef() &&
                  takes(einsum, maps, einsum.loops, /*isExplicit=*/true);
         });
}

/// Names the parallel loops by their place in the result, and the reductions in
/// order, which keeps the order of the sum.
static std::string nameLoops(const Einsum &einsum, AffineMap output) {
  StringRef parallel = einsum.operands[2];
  if (output.getNumDims() != einsum.loops.size() ||
      output.getNumResults() != parallel.size())
    return {};
  std::string loops(einsum.loops.size(), ' ');
  for (auto [dim, letter] : llvm::enumerate(parallel))
    loops[output.getDimPosition(dim)] = letter;
  for (char letter : einsum.loops)
    if (!parallel.contains(letter))
      loops[loops.find(' ')] = letter;
  return loops;
}

static ContractionForm makeForm(const Einsum &einsum, ArrayRef<AffineMap> maps,
                                StringRef loops, bool swapsInputs) {
  AffineMap renumbering = AffineMap::getPermutationMap(
      llvm::map_to_vector(
          loops,
          [&](char letter) -> unsigned { return einsum.loops.find(letter); }),
      maps[0].getContext());
  return {
      einsum.name,
      llvm::map_to_vector<3>(
          maps, [&](AffineMap map) { return composeMaps(map, renumbering); }),
      swapsInputs};
}

std::optional<ContractionForm>
reshape::findContractionForm(ArrayRef<utils::IteratorType> iterators,
                             ArrayRef<AffineMap> maps, TypeFn cast) {
  if (!areContractMaps(maps))
    return std::nullopt;
  for (auto [loop, iterator] : llvm::enumerate(iterators))
    if ((iterator == utils::IteratorType::parallel) != usesLoop(maps[2], loop))
      return std::nullopt;

  for (bool isExplicit : {false, true}) {
    for (bool swaps : {false, true}) {
      AffineMap ordered[] = {maps[swaps], maps[!swaps], maps[2]};
      for (const Einsum &einsum : kEinsums) {
        std::string loops = nameLoops(einsum, maps[2]);
        if (!loops.empty() &&
            (cast == TypeFn::cast_signed || einsum.takesCast) &&
            takes(einsum, ordered, loops, isExplicit))
          return makeForm(einsum, ordered, loops, swaps);
      }
    }
  }
  return ContractionForm{linalg::ContractOp::getOperationName(),
                         SmallVector<AffineMap, 3>(maps)};
}

Operation *reshape::createContraction(OpBuilder &builder, const Kernel &kernel,
                                      const ContractionForm &form,
                                      TypeFn cast) {
  Value init = kernel.accesses[2].value;
  OperationState state(kernel.op->getLoc(), form.name,
                       {kernel.accesses[form.swapsInputs].value,
                        kernel.accesses[!form.swapsInputs].value, init},
                       init.getType());
  if (cast != TypeFn::cast_signed)
    state.addAttribute("cast",
                       linalg::TypeFnAttr::get(builder.getContext(), cast));
  if (llvm::is_contained(state.name.getAttributeNames(),
                         builder.getStringAttr("indexing_maps")))
    state.addAttribute("indexing_maps",
                       builder.getAffineMapArrayAttr(form.maps));
  return createNamedOp(builder, state, /*numInputs=*/2);
}
