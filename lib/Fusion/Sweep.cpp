//===- Sweep.cpp - One pass over the ops of a scope -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/Sweep.h"

#include "Analysis/InPlace.h"
#include "Analysis/Splats.h"
#include "Models/Models.h"
#include "Models/OpKinds.h"
#include "Support/Compat.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::reshape;

Sweep::Sweep(RewriterBase &rewriter, const Scope &scope, ProgramOrder &order,
             RewriteOptions options)
    : rewriter(rewriter), scope(scope), options(options),
      edits(rewriter, order) {}

bool Sweep::mayChange(Operation *op) const {
  return (scope.contains(op) || adopted.contains(op)) && !scope.isBarrier(op);
}

bool Sweep::hasFixedPlace(Value init) {
  return motion.mayBeBuffer(init) ||
         motion.inPlace.getOwner(init)
             .getDefiningOp<bufferization::AllocTensorOp>();
}

bool Sweep::mayDissolve(Operation *op) {
  return mayChange(op) && llvm::none_of(getInits(op), [&](Value init) {
           return hasFixedPlace(init);
         });
}

std::optional<Mover> Sweep::getMover(Value value) {
  Operation *op = value.getDefiningOp();
  std::optional<Mover> mover = Mover::get(op);
  return mover && mayDissolve(op) ? mover : std::nullopt;
}

/// The operand that has the shape of `tensor` by definition, or null.
static Value getSameShape(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  if (isa_and_present<linalg::LinalgOp>(op))
    return getReusedTensor(tensor);
  return op && isTensorArithmetic(op) ? op->getOperands().back() : nullptr;
}

/// Whether `reader` overwrites the tensor of `access` only with the element
/// that it has just read there.
static bool updatesInPlace(const Kernel &reader, Access access,
                           InPlaceFinder &inPlace) {
  auto isSafe = [&](OpResult result) {
    Access output = reader.getOutputs()[result.getResultNumber()];
    Value version =
        output.value ? output.value : inPlace.getDestination(result);
    if (!version || inPlace.getOwner(version) != inPlace.getOwner(access.value))
      return true;
    for (size_t left = kMaxLocalChain;
         left && version && version != access.value; --left)
      version =
          getSameShape(version) ? inPlace.getDestination(version) : nullptr;
    return version == access.value && reader.isParallel() &&
           output.map == access.map && output.map.isIdentity();
  };
  return llvm::all_of(reader.op->getResults(), isSafe);
}

bool Sweep::canMoveRead(Access access, Operation *from, const Kernel &to) {
  if (!isa<TensorType>(access.value.getType()))
    return true;
  if (!motion.mayReadLater(access.value, from, to.op))
    return false;
  // A copy only matters where it is repeated, or gets a write meant for a
  // buffer.
  if (!getEnclosingLoop(from) && !motion.mayBeBuffer(access.value))
    return true;
  // An op that stays for other users may overwrite its own input.
  bool isOverwrittenByItself = !llvm::all_equal(from->getUsers()) &&
                               llvm::any_of(getInits(from), [&](Value init) {
                                 return motion.inPlace.getOwner(init) ==
                                        motion.inPlace.getOwner(access.value);
                               });
  return from->getBlock()->findAncestorOpInBlock(*to.op) &&
         !isOverwrittenByItself &&
         !motion.isOverwritten(access.value, from, to.op) &&
         updatesInPlace(to, access, motion.inPlace);
}

SmallVector<Access> Sweep::lookThroughMovers(Access access,
                                             const Kernel &reader) {
  SmallVector<Access> steps;
  SmallVector<int64_t, 6> extents = reader.extents;
  while (steps.size() < kMaxLocalChain) {
    std::optional<Mover> mover = getMover(access.value);
    if (!mover)
      break;
    access = {mover->source.value, composeMaps(mover->source.map, access.map)};
    if (failed(addExtents(extents, access)) ||
        !canMoveRead(access, mover->op, reader))
      break;
    steps.push_back(access);
  }
  return steps;
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

Value Sweep::getShapeSource(Value tensor) {
  SmallVector<Value> chain;
  while (!shapeSources.contains(tensor)) {
    Value same = getSameShape(tensor);
    if (!same)
      break;
    chain.push_back(std::exchange(tensor, same));
  }
  Value source = shapeSources.lookup_or(tensor, tensor);
  for (Value link : chain)
    shapeSources[link] = source;
  return source;
}

OpFoldResult Sweep::getSize(Value tensor, unsigned dim) {
  Value source = getShapeSource(tensor);
  auto type = cast<ShapedType>(source.getType());
  if (!type.isDynamicDim(dim))
    return rewriter.getIndexAttr(type.getDimSize(dim));
  if (Operation *op = source.getDefiningOp();
      isa_and_present<tensor::EmptyOp, tensor::SplatOp>(op))
    return op->getOperands().take_back(
        type.getNumDynamicDims())[type.getDynamicDimIndex(dim)];
  Location loc = tensor.getLoc();
  return tensor::DimOp::create(rewriter, loc, source,
                               createIndex(rewriter, loc, dim))
      .getResult();
}

static Value asValue(OpBuilder &builder, Location loc, OpFoldResult size) {
  auto value = dyn_cast<Value>(size);
  return value ? value : createIndex(builder, loc, *getConstantIntValue(size));
}

SmallVector<Value> Sweep::getDynamicSizes(RankedTensorType type, Value model,
                                          ArrayRef<int64_t> dims) {
  SmallVector<Value> sizes;
  for (auto [size, dim] : llvm::zip_equal(type.getShape(), dims))
    if (ShapedType::isDynamic(size))
      sizes.push_back(asValue(rewriter, model.getLoc(), getSize(model, dim)));
  return sizes;
}

Value Sweep::createEmpty(RankedTensorType type, Value model,
                         ArrayRef<int64_t> dims) {
  return tensor::EmptyOp::create(rewriter, model.getLoc(), type,
                                 getDynamicSizes(type, model, dims));
}

bool Sweep::canRemake(Value tensor, RankedTensorType type) const {
  Operation *op = tensor.getDefiningOp();
  return op && isUniformSource(op) && !scope.isBarrier(op) &&
         (type.hasStaticShape() || takesDynamicDims(op));
}

Value Sweep::remake(Value tensor, RankedTensorType type,
                    ArrayRef<int64_t> dims) {
  Operation *source = tensor.getDefiningOp();
  Operation *copy = remakeUniform(rewriter, source, type,
                                  getDynamicSizes(type, tensor, dims));
  edits.setSuccessor(source, copy);
  return copy->getResult(0);
}

bool Sweep::isSizeQuery(OpOperand &use) const {
  return getQueriedDim(use.getOwner()) && !scope.isBarrier(use.getOwner());
}

void Sweep::answerSizeQueries(Value tensor) {
  for (OpOperand &use : llvm::make_early_inc_range(tensor.getUses())) {
    Operation *query = use.getOwner();
    if (!isSizeQuery(use))
      continue;
    edits.mayBecomeDead(query);
    if (query->use_empty())
      continue;
    rewriter.setInsertionPoint(query);
    rewriter.replaceAllUsesWith(
        query->getResult(0), asValue(rewriter, query->getLoc(),
                                     getSize(tensor, *getQueriedDim(query))));
  }
}

//===----------------------------------------------------------------------===//
// Edits
//===----------------------------------------------------------------------===//

void Sweep::replace(Operation *op, Operation *successor, ValueRange results) {
  inheritAttributes(op, successor);
  adopt(successor, op);
  motion.inherit(op->getResults(), results);
  for (auto [old, result] : llvm::zip_equal(op->getResults(), results))
    if (result)
      rewriter.replaceAllUsesWith(old, result);
  for (Value operand : op->getOperands())
    release(operand);
  if (successor->getNumResults() == results.size())
    edits.supersede(op, successor);
  else
    edits.supersede(op, successor, results);
  noteChange(successor);
}

void Sweep::adopt(Operation *newOp, Operation *op) {
  adopted.insert(newOp);
  motion.place(newOp, op);
}

/// A kernel whose result is only measured or overwritten need not run.
void Sweep::bypassIfUnread(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  auto isOverwritten = [&](OpOperand &use) {
    std::optional<Kernel> user = Kernel::get(use.getOwner());
    return user && use.getOperandNumber() >= user->numInputs &&
           user->overwrites(use.getOperandNumber() - user->numInputs) &&
           mayChange(user->op) && user->op->getBlock() == op->getBlock();
  };
  if (tensor.use_empty() || op->getNumResults() != 1 ||
      !llvm::all_of(tensor.getUses(),
                    [&](OpOperand &use) {
                      return isSizeQuery(use) ||
                             (isa<linalg::LinalgOp>(op) && isOverwritten(use));
                    }) ||
      !mayDissolve(op) || !wouldOpBeTriviallyDead(op))
    return;
  answerSizeQueries(tensor);
  rewriter.replaceUsesWithIf(tensor, getSameShape(tensor),
                             [&](OpOperand &use) { return !isSizeQuery(use); });
  edits.mayBecomeDead(op);
  llvm::append_range(released, op->getOperands());
}

void Sweep::finish() {
  auto isBarrier = [&](Operation *op) { return scope.isBarrier(op); };
  while (!released.empty()) {
    SetVector<Operation *> producers;
    for (Value value : std::exchange(released, {}))
      if (Operation *op = value.getDefiningOp()) {
        edits.mayBecomeDead(op);
        if (isa<TensorType>(value.getType()) && getSameShape(value))
          producers.insert(op);
      }
    edits.finish(isBarrier);
    shapeSources.clear();
    motion = {};
    // All are looked up first, since a new op may get an erased one's address.
    for (Operation *op : llvm::filter_to_vector(producers, [&](Operation *op) {
           return edits.getSurvivor(op) == op;
         }))
      bypassIfUnread(op->getResult(0));
  }
  edits.finish(isBarrier);
}

static void collectKernels(Operation *top, Sweep &sweep, ProgramOrder &order) {
  top->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isRetired(op) || sweep.scope.isBarrier(op))
      return WalkResult::skip();
    if (!isa<linalg::LinalgOp>(op) && !isTensorArithmetic(op))
      return WalkResult::advance();
    if (order.isOrdered(op->getBlock()))
      sweep.ops.push_back(op);
    return WalkResult::skip();
  });
}

SmallVector<Operation *>
reshape::runSweeps(RewriterBase &rewriter, Scope scope, RewriteOptions options,
                   ArrayRef<void (*)(Sweep &)> sweeps) {
  SmallVector<Operation *> allChanged;
  for (Scope::Part &part : scope.getParts()) {
    ProgramOrder order;
    OpList changed;
    for (size_t turn = 0, numIdle = 0; numIdle < sweeps.size(); ++turn) {
      Sweep sweep(rewriter, scope, order, options);
      sweep.edits.keepCurrent({&scope.listed, &part.tops, &changed});
      for (Operation *top : part.sortTops(order))
        collectKernels(top, sweep, order);
      sweeps[turn % sweeps.size()](sweep);
      numIdle = sweep.changed.empty() ? numIdle + 1 : 0;
      changed.add(sweep.changed);
      sweep.finish();
    }
    llvm::append_range(allChanged, changed.getOps());
  }
  return allChanged;
}
