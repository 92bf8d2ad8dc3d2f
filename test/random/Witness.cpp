//===- Witness.cpp - What must survive a step -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Witness.h"
#include "Inspect.h"

#include "Support/UpstreamAssertions.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static constexpr StringLiteral labelName = "label";

SmallVector<Operation *> fuzz::labelOps(ModuleOp payload) {
  Builder builder(payload);
  SmallVector<Operation *> ops;
  payload.walk([&](Operation *op) {
    if (!isReshape(op) &&
        (!isCompute(op) || op->hasTrait<OpTrait::IsTerminator>()))
      return;
    op->setDiscardableAttr(labelName, builder.getI64IntegerAttr(ops.size()));
    op->setLoc(
        FileLineColLoc::get(builder.getStringAttr(labelName), ops.size(), 0));
    ops.push_back(op);
  });
  return ops;
}

void fuzz::clearLabels(ModuleOp payload) {
  payload.walk([](Operation *op) { op->removeDiscardableAttr(labelName); });
}

static SmallVector<Type> getShapedTypes(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  return types;
}

/// Fills and splats tie nothing together, and shape operands go with their
/// reshapes.
static bool isRebuiltFreely(Operation *op) {
  return isa<linalg::FillOp, tensor::SplatOp, tensor::FromElementsOp>(op) &&
         !hasDestination(op);
}

/// Whether nothing but inserted slices needs what `op` computes.
static bool feedsOnlyInsertions(Operation *op) {
  return isa<tensor::InsertSliceOp>(op) ||
         (!op->use_empty() && llvm::all_of(op->getUsers(), [](Operation *user) {
           return isa<tensor::DimOp>(user) || feedsOnlyInsertions(user);
         }));
}

static bool isOpenTo(const Step &step, Operation *op);

/// Whether `op` is a mover, or for `fuse_elementwise` any elementwise op.
static bool mayDissolve(const Step &step, Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  // A merged op has a new body, and so has a tile.
  if ((step.op->isFusion || step.op->makesTiles()) &&
      (op->getParentOfType<linalg::LinalgOp>() ||
       op->getParentOfType<tensor::PadOp>()))
    return true;
  if (!isOpenTo(step, op))
    return false;
  if (step.op->name == "absorb")
    return structured && llvm::hasSingleElement(*structured.getBlock());
  return step.op->name == "fuse_elementwise" &&
         (structured ? !structured.getNumReductionLoops() ||
                           llvm::hasSingleElement(*structured.getBlock())
                     : op->hasTrait<OpTrait::Elementwise>());
}

/// Whether `op` has a result that `fuse_elementwise` may drop, or feeds one.
static bool mayLoseResults(const Step &step, Operation *op) {
  if (step.op->name != "fuse_elementwise")
    return false;
  SetVector<Operation *> below;
  below.insert(op);
  for (size_t next = 0; next < below.size(); ++next) {
    Operation *each = below[next];
    if (isa<linalg::LinalgOp>(each) && each->getNumResults() > 1)
      return true;
    below.insert_range(each->getUsers());
    if (!isa<FunctionOpInterface, ModuleOp>(each->getParentOp()))
      below.insert(each->getParentOp());
  }
  return false;
}

static bool isFusible(Operation *op) {
  return op &&
         (isa<linalg::LinalgOp>(op) || op->hasTrait<OpTrait::Elementwise>());
}

/// A destination goes with the op that gives it, and with a result that only
/// other kernels read.
static bool mayLoseDestination(const Step &step, Operation *op) {
  auto writer = dyn_cast<DestinationStyleOpInterface>(op);
  if (!writer || !step.op->isFusion)
    return false;
  if (op->getNumResults() > 1 && mayLoseResults(step, op))
    return true;
  auto isMadeHere = [](Value init) {
    return isFusible(init.getDefiningOp()) ||
           init.getDefiningOp<tensor::EmptyOp>();
  };
  auto isInner = [](Operation *user) {
    return isFusible(user) || isa<tensor::DimOp>(user);
  };
  return llvm::all_of(writer.getDpsInits(), isMadeHere) ||
         (step.op->name == "fuse_elementwise" &&
          llvm::all_of(op->getUsers(), isInner));
}

static bool onlyGivesDestinations(Operation *op) {
  return !op->use_empty() && llvm::all_of(op->getUses(), [](OpOperand &use) {
    auto writer = dyn_cast<linalg::LinalgOp>(use.getOwner());
    return (writer && !writer.payloadUsesValueFromOperand(&use)) ||
           onlyGivesDestinations(use.getOwner());
  });
}

/// A concat needs no empty piece.
static bool onlyGivesEmptyPieces(Operation *op) {
  return !op->use_empty() && llvm::all_of(op->getUses(), [](OpOperand &use) {
    return (isa<tensor::ConcatOp>(use.getOwner()) &&
            llvm::is_contained(cast<ShapedType>(use.get().getType()).getShape(),
                               0)) ||
           onlyGivesEmptyPieces(use.getOwner());
  });
}

/// Whether only the sizes matter of all that is computed from `op`.
static bool isOnlyMeasured(Operation *op) {
  auto isIndifferent = [](Operation *user) {
    return isa<tensor::DimOp>(user) ||
           (isMemoryEffectFree(user) && isOnlyMeasured(user));
  };
  return op->getNumResults() > 0 &&
         (llvm::none_of(op->getResults(), isRead) ||
          llvm::all_of(op->getUsers(), isIndifferent));
}

static bool mayBeErased(const Step &step, Operation *op) {
  if (!isCompute(op) || isRebuiltFreely(op) || mayDissolve(step, op) ||
      llvm::any_of(
          op->getUsers(),
          [&](Operation *user) { return mayLoseResults(step, user); }) ||
      (op->getNumResults() == 0 && mayLoseResults(step, op)))
    return true;
  Operation *parent = op->getParentOp();
  if (isa<scf::InParallelOp>(parent))
    parent = parent->getParentOp();
  if (isa<RegionBranchOpInterface>(parent) && mayBeErased(step, parent))
    return true;
  // A pack may be a mere reshape.
  if (isa<linalg::PackOp, linalg::UnPackOp>(op) || onlyGivesEmptyPieces(op) ||
      (isa<tensor::ExtractSliceOp>(op) && isOffLimits(op)))
    return true;
  // A slice that stands in for a reshape cancels its inverse, and with that
  // goes what the inverse overwrote.
  if (StringRef(step.getScript()).contains("via_slices") &&
      (isa<tensor::ExtractSliceOp>(op) || feedsOnlyInsertions(op)))
    return true;
  // So does what only gave the destination of an op that is merged.
  return isOnlyMeasured(op) || (step.op->isFusion && onlyGivesDestinations(op));
}

static bool isOpenTo(const Step &step, Operation *op) {
  if (op->hasAttr(barrierMark) || step.op->isQuery)
    return false;
  // A tile repeats the slices between its ops.
  if (isRebuiltFreely(op) ||
      (step.op->makesTiles() && isa<tensor::ExtractSliceOp>(op)))
    return true;
  // A concat sheds its empty pieces.
  if (isOffLimits(op) && !isa<tensor::ConcatOp>(op))
    return false;
  if (step.op->target == TransformOp::Reshape)
    return step.op->name.starts_with("fuse_") &&
           (!StringRef(step.body).contains(" into ") || op->hasAttr(intoMark));
  if (step.op->target != TransformOp::Scope)
    return op->hasAttr(targetMark) || op->hasAttr(producerMark) ||
           op->hasAttr(consumerMark);
  for (; op; op = op->getParentOp())
    if (op->hasAttr(targetMark))
      return true;
  return step.coversModule;
}

Witness::Witness(Operation *op, const Step &step, Block &script,
                 transform::TransformState &state)
    : name(op->getName()), label(op->getDiscardableAttr(labelName)),
      location(op->getLoc()), types(getShapedTypes(op)),
      transform(step.op->name), isFusion(step.op->isFusion),
      isTiling(step.op->makesTiles()), isComputeOp(isCompute(op)),
      mayGo(mayBeErased(step, op)), mayChange(isOpenTo(step, op)),
      mayGeneralize(step.allowsGeneric),
      isContraction(isa<linalg::ContractionOpInterface>(op)),
      isConvolution(isa<linalg::ConvolutionOpInterface>(op)),
      hadDestination(hasDestination(op) && !mayLoseDestination(step, op)) {
  MLIRContext *context = op->getContext();
  auto addHandle = [&](Type type, transform::MappedValue payload) {
    BlockArgument argument = script.addArgument(type, location);
    // The interpreter does not keep a handle up to date that nothing uses.
    script.getTerminator()->insertOperands(0, argument);
    // A handle that may hold anything cannot be refused.
    (void)state.mapBlockArgument(argument, payload);
    return argument;
  };
  handle = addHandle(transform::AnyOpType::get(context), op);
  for (Value result : op->getResults())
    resultHandles.push_back(
        addHandle(transform::AnyValueType::get(context), result));
}

Fault Witness::complain(Fault::Kind kind, const Twine &what) const {
  return {kind, cat(name, " (", label, "): ", what)};
}

bool Witness::mayBecome(Operation *op) const {
  if (isFusion && mayChange && !isContraction && !isConvolution &&
      (transform == "fuse_elementwise" || !isa<linalg::GenericOp>(op)))
    return true;
  return op->getName() == name ||
         (mayGeneralize && isa<linalg::GenericOp>(op)) ||
         (isContraction && isa<linalg::ContractionOpInterface>(op)) ||
         (isConvolution && isa<linalg::ConvolutionOpInterface>(op));
}

/// A handle to a result holds all of it, or nothing if only tiles are left.
MaybeFault
Witness::checkTiledResults(const transform::TransformState &state) const {
  for (auto [type, resultHandle] : llvm::zip_equal(
           ArrayRef(types).take_back(resultHandles.size()), resultHandles))
    for (Value value : state.getPayloadValues(resultHandle))
      if (value.getType() != type)
        return complain(Fault::Handle,
                        "the handle to its result holds a piece");
  return std::nullopt;
}

MaybeFault
Witness::checkSuccessor(Operation *op,
                        const transform::TransformState &state) const {
  if (!mayBecome(op))
    return complain(Fault::NamedOp, cat("it became ", op->getName()));
  if (op->getDiscardableAttr(labelName) != label)
    return complain(Fault::Attribute, "it lost a discardable attribute");
  if (op->getLoc() != location)
    return complain(Fault::Attribute, "it lost its location");
  if (hadDestination && !hasDestination(op))
    return complain(Fault::Attribute, "it lost its destination");
  if (!mayChange && getShapedTypes(op) != types)
    return complain(Fault::Frozen, "its types changed");
  if (isTiling)
    return checkTiledResults(state);
  // The old results of an op that shrinks are broadcasts of its new ones.
  if (transform == "fuse_elementwise")
    return std::nullopt;
  for (auto [result, resultHandle] : llvm::zip(op->getResults(), resultHandles))
    if (!llvm::equal(state.getPayloadValues(resultHandle),
                     ArrayRef<Value>(result)))
      return complain(Fault::Handle, "the handle to its result did not follow");
  return std::nullopt;
}

/// An MLIR with assertions lets no op empty the value handle of a caller.
static bool isKeptForCaller(Operation *op) {
  while (op && !op->hasAttr("reshape.retired"))
    op = op->getParentOp();
  return op && mayAssertInMLIR();
}

MaybeFault Witness::check(const transform::TransformState &state,
                          const DenseSet<Operation *> &live) const {
  SmallVector<Operation *> ops = llvm::to_vector(state.getPayloadOps(handle));
  if (ops.empty() && !mayGo)
    return complain(Fault::Handle, "its handle is empty");
  for (BlockArgument resultHandle : resultHandles)
    for (Value value : state.getPayloadValues(resultHandle))
      if (!live.contains(value.getDefiningOp()) &&
          !isKeptForCaller(value.getDefiningOp()))
        return complain(Fault::Handle,
                        "the handle to its result holds a value that is gone");
  for (Operation *op : ops) {
    if (!live.contains(op) && isKeptForCaller(op))
      continue;
    if (!live.contains(op))
      return complain(Fault::Handle,
                      "its handle holds an op that is not in the payload");
    if (isComputeOp)
      if (MaybeFault fault = checkSuccessor(op, state))
        return fault;
  }
  return std::nullopt;
}
