//===- MatmulLayout.cpp - Transposes that let loops merge -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   contract [bsk, khd, bhsd]   =>   %r = contract [bsk, khd, bshd]
//                                    transpose %r
//
// Here m is (b, s) and n is (h, d). The loops of a role merge if they stand
// together, and in one order, in each operand. Each operand proposes an order
// for its roles, and the choice that moves the fewest elements wins. The order
// of the reductions is that of the sum, and stays.

#include "Fusion/MatmulLayout.h"

#include "Fusion/NamedForms.h"
#include "Fusion/Retarget.h"
#include "Models/Roles.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::reshape;

namespace {
using Loops = SmallVector<unsigned, 6>;

/// The loops of each role, less the unit ones.
struct Roles {
  Loops batch, m, n, k;

  /// The two orders in which a matmul takes operand `number`, the usual first.
  std::array<Loops, 2> getOrders(unsigned number) const {
    const Loops &rows = number == 1 ? k : m, &columns = number == 0 ? k : n;
    return {llvm::to_vector_of<unsigned, 6>(
                llvm::concat<const unsigned>(batch, rows, columns)),
            llvm::to_vector_of<unsigned, 6>(
                llvm::concat<const unsigned>(batch, columns, rows))};
  }
};
} // namespace

/// The loop behind each dim of `access` that is no unit dim.
static Loops getLoops(const Kernel &kernel, Access access) {
  Loops loops;
  for (AffineExpr subscript : access.map.getResults())
    if (auto loop = dyn_cast<AffineDimExpr>(subscript);
        loop && kernel.extents[loop.getPosition()] != 1)
      loops.push_back(loop.getPosition());
  return loops;
}

/// Nothing unless each loop has a role and each other dim is a unit one.
static std::optional<Roles> findRoles(const Kernel &kernel) {
  for (Access access : kernel.accesses) {
    auto type = dyn_cast<RankedTensorType>(access.value.getType());
    if (!type || !hasPlainSubscripts(access.map))
      return std::nullopt;
    for (auto [subscript, size] :
         llvm::zip_equal(access.map.getResults(), type.getShape()))
      if (isa<AffineConstantExpr>(subscript) && size != 1)
        return std::nullopt;
  }
  Roles roles;
  auto maps = kernel.getMaps();
  for (auto [loop, iterator] : llvm::enumerate(kernel.iterators)) {
    if (kernel.extents[loop] == 1)
      continue;
    Role role = getRole(maps, loop);
    if (role > Role::K ||
        (role == Role::K) == (iterator == utils::IteratorType::parallel))
      return std::nullopt;
    Loops *byRole[] = {&roles.batch, &roles.m, &roles.n, &roles.k};
    byRole[static_cast<size_t>(role)]->push_back(loop);
  }
  return roles;
}

static bool fits(const Kernel &kernel, const Roles &roles, unsigned number) {
  return llvm::is_contained(roles.getOrders(number),
                            getLoops(kernel, kernel.accesses[number]));
}

static double countMovedElements(const Kernel &kernel, const Roles &roles) {
  constexpr int64_t kTypicalDynamicExtent = 64;
  double total = 0;
  for (auto [number, access] : llvm::enumerate(kernel.accesses)) {
    double count = fits(kernel, roles, number) ? 0 : 1;
    for (unsigned loop : getLoops(kernel, access))
      count *= static_cast<double>(ShapedType::isDynamic(kernel.extents[loop])
                                       ? kTypicalDynamicExtent
                                       : kernel.extents[loop]);
    total += count;
  }
  return total;
}

static Roles chooseOrders(const Kernel &kernel, const Roles &roles) {
  auto orderAsIn = [&](unsigned number, const Loops &role) {
    Loops loops = getLoops(kernel, kernel.accesses[number]);
    llvm::erase_if(
        loops, [&](unsigned loop) { return !llvm::is_contained(role, loop); });
    return loops;
  };
  SmallVector<Roles, 12> choices;
  for (unsigned batch : {2, 0, 1})
    for (unsigned m : {2, 0})
      for (unsigned n : {2, 1})
        choices.push_back({orderAsIn(batch, roles.batch), orderAsIn(m, roles.m),
                           orderAsIn(n, roles.n), roles.k});
  return *llvm::min_element(choices, [&](const Roles &lhs, const Roles &rhs) {
    return countMovedElements(kernel, lhs) < countMovedElements(kernel, rhs);
  });
}

/// The dims of `access` in the order of `loops`, behind its unit dims.
static SmallVector<int64_t> findPermutation(Access access, const Loops &loops) {
  auto getPlace = [&](int64_t dim) -> ptrdiff_t {
    auto loop = dyn_cast<AffineDimExpr>(access.map.getResult(dim));
    const unsigned *place =
        loop ? llvm::find(loops, loop.getPosition()) : loops.end();
    return place == loops.end() ? -1 : place - loops.begin();
  };
  auto dims = llvm::to_vector(llvm::seq<int64_t>(access.map.getNumResults()));
  llvm::sort(dims, [&](int64_t lhs, int64_t rhs) {
    return std::pair(getPlace(lhs), lhs) < std::pair(getPlace(rhs), rhs);
  });
  return dims;
}

/// `access` to a transpose of its tensor, or to that made again if it is
/// uniform.
static Access transpose(Sweep &sweep, Access access, ArrayRef<int64_t> dims) {
  auto old = cast<RankedTensorType>(access.value.getType());
  RankedTensorType type = old.clone(applyPermutation(old.getShape(), dims));
  Value moved = sweep.canRemake(access.value, type)
                    ? sweep.remake(access.value, type, dims)
                    : linalg::TransposeOp::create(
                          sweep.rewriter, access.value.getLoc(), access.value,
                          sweep.createEmpty(type, access.value, dims), dims)
                          ->getResult(0);
  return {moved, access.map.getSubMap(llvm::to_vector_of<unsigned>(dims))};
}

/// Gives the readers of `result`, whose dims are now `dims` of `init`, the
/// layout of `init` again.
static void transposeBack(Sweep &sweep, OpResult result, Value init,
                          ArrayRef<int64_t> dims) {
  sweep.rewriter.setInsertionPointAfterValue(result);
  auto type = cast<RankedTensorType>(init.getType());
  if (sweep.canRemake(init, type))
    init = sweep.createEmpty(type, init,
                             llvm::to_vector(llvm::seq(type.getRank())));
  Operation *back =
      linalg::TransposeOp::create(sweep.rewriter, result.getLoc(), result, init,
                                  invertPermutationVector(dims));
  sweep.rewriter.replaceAllUsesExcept(result, back->getResult(0), back);
}

void reshape::transposeForMatmuls(Sweep &sweep) {
  for (Operation *op : sweep.ops) {
    if (!isa<linalg::GenericOp, linalg::ContractOp>(op) || !hasReduction(op) ||
        !sweep.mayRename(op) || sweep.motion.inPlace.isOnTile(op))
      continue;
    std::optional<Kernel> kernel = Kernel::get(op);
    std::optional<Roles> found =
        kernel && matchProductSum(*kernel) ? findRoles(*kernel) : std::nullopt;
    if (!found)
      continue;
    Roles roles = chooseOrders(*kernel, *found);
    Kernel wanted = *kernel;
    std::array<SmallVector<int64_t>, 3> permutations;
    sweep.rewriter.setInsertionPoint(op);
    for (auto [number, dims] : llvm::enumerate(permutations)) {
      if (fits(*kernel, roles, number))
        continue;
      dims =
          findPermutation(kernel->accesses[number], roles.getOrders(number)[0]);
      wanted.accesses[number] =
          transpose(sweep, kernel->accesses[number], dims);
    }
    if (wanted.getMaps() == kernel->getMaps())
      continue;
    retarget(sweep, wanted, Form::Same);
    if (!permutations[2].empty())
      transposeBack(sweep, op->getResult(0), kernel->accesses[2].value,
                    permutations[2]);
  }
}
