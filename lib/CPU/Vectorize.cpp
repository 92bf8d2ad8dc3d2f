//===- Vectorize.cpp - Give each kernel its vectors -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The kernels are taken from the last to the first, so that each can take in
// the fill that it starts from, and the op that computes what it packs.

#include "Analysis/Motion.h"
#include "Analysis/Splats.h"
#include "Apply/Edits.h"
#include "Apply/RewriteState.h"
#include "CPU/Bodies.h"
#include "CPU/CPU.h"
#include "CPU/LoopNest.h"
#include "CPU/Packing.h"
#include "Models/OpKinds.h"
#include "Tiling/Tileable.h"
#include "mlir-reshape/Transforms/CPU.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"

using namespace mlir;
using namespace mlir::reshape;

/// LLVM vectorizes a plain lookup better, but often none that a long body
/// follows.
static bool outweighsLookups(linalg::LinalgOp op) {
  constexpr int64_t opsPerLookup = 8;
  int64_t balance = 0;
  for (Operation &nested : op.getBlock()->without_terminator())
    balance +=
        isa<tensor::ExtractOp>(nested)
            ? -opsPerLookup
            : llvm::any_of(nested.getOperandTypes(), llvm::IsaPred<FloatType>);
  return balance >= 0 && op.getNumReductionLoops() == 0;
}

/// Adds to the guard of all schedules what a register tile demands.
static llvm::Error checkTakesTiles(linalg::LinalgOp op,
                                   bool takesLookups = false) {
  if (llvm::Error error = checkIsVectorizable(op, takesLookups))
    return error;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    if (!map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
        !map.dropZeroResults().isProjectedPermutation())
      return refuse("the subscripts of a result are not distinct loops", op);
    for (auto [loop, type, extent] :
         llvm::enumerate(op.getIteratorTypesArray(), op.getStaticLoopRanges()))
      if (type == utils::IteratorType::reduction && extent != 1 &&
          map.isFunctionOfDim(loop))
        return refuse("a reduction is a subscript of a result", op);
  }
  for (Operation &nested : op.getBlock()->without_terminator()) {
    if (isa<tensor::ExtractOp>(nested) &&
        !isa<ShapedType>(nested.getResult(0).getType()))
      continue;
    if (!cannotTrap(&nested))
      return refuse("it divides integers, which may trap in an unused lane",
                    &nested);
    if (llvm::any_of(nested.getResultTypes(), llvm::IsaPred<ShapedType>) ||
        llvm::any_of(nested.getOperandTypes(), llvm::IsaPred<ShapedType>))
      return refuse("its body has vectors or tensors", &nested);
  }
  if (llvm::any_of(op.getBlock()->getArgumentTypes(),
                   llvm::IsaPred<ShapedType>))
    return refuse("its body has vectors or tensors", op);
  return llvm::Error::success();
}

/// Asks the init of a kernel for a size, as the kernel may be taken in.
static Value measure(OpBuilder &builder, Value tensor, unsigned dim) {
  for (size_t left = kMaxLocalChain;
       left && tensor.getDefiningOp<linalg::LinalgOp>(); --left)
    tensor = getReusedTensor(tensor);
  return tensor::DimOp::create(builder, tensor.getLoc(), tensor, dim);
}

namespace {
class Vectorizer {
public:
  Vectorizer(RewriterBase &rewriter, Edits &edits, const Scope &scope,
             const CPUTarget &target, bool isFast)
      : rewriter(rewriter), edits(edits), scope(scope), target(target),
        isFast(isFast) {}

  /// Whether all users of `op` have taken it in.
  bool isTakenIn(Operation *op) const {
    return !op->use_empty() &&
           llvm::all_of(op->getUsers(),
                        [&](Operation *user) { return done.contains(user); });
  }
  llvm::Error vectorize(linalg::LinalgOp op);

private:
  linalg::LinalgOp findProducer(linalg::LinalgOp op, Value input);
  void prepareBody(linalg::LinalgOp op);
  void prepareResults(Computation &work, const KernelPlan &plan);
  std::optional<Stream> packAhead(linalg::LinalgOp op, const Computation &work,
                                  const KernelPlan &plan, const Spans &spans);

  RewriterBase &rewriter;
  Edits &edits;
  const Scope &scope;
  const CPUTarget &target;
  bool isFast;
  Motion motion;
  DenseSet<Operation *> done;
  DenseMap<Operation *, bool> fences;
};
} // namespace

/// The elementwise op that gives `input` to `op` alone, and may run in there.
linalg::LinalgOp Vectorizer::findProducer(linalg::LinalgOp op, Value input) {
  auto producer = input.getDefiningOp<linalg::LinalgOp>();
  if (!producer || !producer->hasOneUse() || producer->getNumResults() != 1 ||
      producer->getBlock() != op->getBlock() || !scope.contains(producer) ||
      scope.isBarrier(producer) || producer.hasIndexSemantics() ||
      !producer.getIndexingMapsArray().back().isPermutation() ||
      !op.getMatchingIndexingMap(&*input.use_begin())
           .isProjectedPermutation() ||
      producer.payloadUsesValueFromOperand(producer.getDpsInitOperand(0)) ||
      !producer.getDpsInits().front().getDefiningOp<tensor::EmptyOp>() ||
      errorToBool(checkTakesTiles(producer)) || !motion.maySink(producer, op))
    return nullptr;
  return producer;
}

/// The op is about to go, so its body may change whatever its name.
void Vectorizer::prepareBody(linalg::LinalgOp op) {
  OpBuilder::InsertionGuard guard(rewriter);
  // In MLIR 21, the body of a `linalg.map` has no argument for the init.
  if (op.getBlock()->getNumArguments() < op->getNumOperands())
    op.getBlock()->addArgument(getElementTypeOrSelf(op->getResult(0)),
                               op.getLoc());
  for (auto apply : llvm::make_early_inc_range(
           op.getBlock()->getOps<affine::AffineApplyOp>())) {
    rewriter.setInsertionPoint(apply);
    rewriter.replaceAllUsesWith(
        apply, *affine::expandAffineMap(rewriter, apply.getLoc(),
                                        apply.getMap(), apply.getOperands())
                    ->begin());
    rewriter.eraseOp(apply);
  }
  // To read a tensor beside the loops that overwrite it would cost a copy.
  for (OpOperand *input : op.getDpsInputOperands())
    for (OpOperand &init : op.getDpsInitsMutable())
      if (op.getNumReductionLoops() == 0 && input->get() == init.get() &&
          op.getMatchingIndexingMap(input) == op.getMatchingIndexingMap(&init))
        rewriter.replaceAllUsesWith(op.getMatchingBlockArgument(input),
                                    op.getMatchingBlockArgument(&init));
  if (isFast)
    relaxBody(rewriter, *op.getBlock(), target);
}

/// A fill goes into the registers, if each tile is visited once and the tiles
/// cover it. No empty tensor is shared, which would cost a copy.
void Vectorizer::prepareResults(Computation &work, const KernelPlan &plan) {
  bool isOnePass = plan.isOnePass(work.isReduction);
  for (auto [result, start] : llvm::zip_equal(work.results, work.starts)) {
    auto type = cast<RankedTensorType>(result.tensor.getType());
    Operation *source = result.tensor.getDefiningOp();
    bool isCovered =
        llvm::all_of_zip(result.map.getResults(), type.getShape(),
                         [](AffineExpr subscript, int64_t size) {
                           return size == 1 || isa<AffineDimExpr>(subscript);
                         });
    OpFoldResult element =
        source && isOnePass && isCovered && !scope.isBarrier(source)
            ? getRepeatedElement(source)
            : nullptr;
    bool isFresh = isa_and_present<tensor::EmptyOp>(source);
    if (element && isUniformSource(source)) {
      start = createElement(rewriter, work.loc, element);
      isFresh = true;
    } else if (element && isa<linalg::FillOp>(source) && source->hasOneUse() &&
               source->getBlock() == rewriter.getInsertionBlock() &&
               !motion.mayBeBuffer(result.tensor) &&
               motion.maySink(source, &*rewriter.getInsertionPoint())) {
      start = createElement(rewriter, work.loc, element);
      result.tensor = source->getOperand(1);
    }
    if (!isFresh)
      continue;
    SmallVector<Value> sizes;
    for (int64_t dim : llvm::seq(type.getRank()))
      if (type.isDynamicDim(dim))
        sizes.push_back(measure(rewriter, result.tensor, dim));
    result.tensor = tensor::EmptyOp::create(rewriter, work.loc, type, sizes);
  }
}

/// At compile time, or as far out of the loops around `op` as it can go.
std::optional<Stream> Vectorizer::packAhead(linalg::LinalgOp op,
                                            const Computation &work,
                                            const KernelPlan &plan,
                                            const Spans &spans) {
  const Stream &input = work.inputs[*plan.packed];
  if (std::optional<Stream> constant =
          packConstant(rewriter, input, plan, work.isReduction))
    return constant;
  if (!plan.outer.empty() ||
      llvm::any_of(llvm::seq(spans.size()), [&](unsigned loop) {
        return input.map.isFunctionOfDim(loop) &&
               !isa<Attribute>(spans[loop].size);
      }))
    return std::nullopt;
  Operation *site = hoistRead(rewriter, input.tensor, op, [&](Operation *loop) {
    auto [entry, isNew] = fences.try_emplace(loop);
    if (isNew)
      entry->second = !scope.contains(loop) || Motion().isFence(loop);
    return entry->second;
  });
  if (site == op)
    return std::nullopt;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(site);
  return packBlock(rewriter, work, plan, spans, target, /*producer=*/nullptr);
}

llvm::Error Vectorizer::vectorize(linalg::LinalgOp op) {
  if (llvm::Error error = checkTakesTiles(op, outweighsLookups(op)))
    return error;
  Computation work = getComputation(op, isFast);
  Operation *around = getEnclosingLoop(op);
  work.isInSequentialLoop = around && !isa<scf::ForallOp>(around);
  KernelShape shape = work.getShape();
  shape.isForThreads = !op->getParentOfType<scf::ForallOp>();
  SmallVector<linalg::LinalgOp> producers(work.inputs.size());
  if (op.getNumReductionLoops() != 0) {
    for (auto [input, operand, producer] :
         llvm::zip_equal(work.inputs, shape.inputs, producers)) {
      producer = findProducer(op, input.tensor);
      operand.isComputed = producer != nullptr;
      operand.isConstant = isPackableConstant(input);
    }
  }
  std::optional<KernelPlan> plan = planKernel(shape, target);
  if (!plan)
    return refuse("it has no loop along which vectors would be faster", op);

  rewriter.setInsertionPoint(op);
  Spans spans;
  for (auto [loop, extent] : llvm::enumerate(work.extents)) {
    OpFoldResult size;
    if (!ShapedType::isDynamic(extent))
      size = rewriter.getIndexAttr(extent);
    for (const Stream &stream : llvm::concat<Stream>(work.results, work.inputs))
      if (auto dim =
              stream.map.getResultPosition(rewriter.getAffineDimExpr(loop));
          dim && !size)
        size = measure(rewriter, stream.tensor, *dim);
    spans.push_back({rewriter.getIndexAttr(0), size});
  }
  prepareResults(work, *plan);
  prepareBody(op);
  linalg::LinalgOp producer = plan->packed ? producers[*plan->packed] : nullptr;
  std::optional<Stream> panels = plan->packed && !producer
                                     ? packAhead(op, work, *plan, spans)
                                     : std::nullopt;
  if (producer)
    prepareBody(producer);
  std::optional<SingleRowPlan> singleRow;
  if (plan->packed && !producer && !panels)
    singleRow = planSingleRow(shape, target, *plan);
  auto pack = [&](const Spans &block) {
    return panels ? *panels
                  : packBlock(rewriter, work, *plan, block, target, producer);
  };
  SmallVector<Value> results =
      buildLoopNest(rewriter, work, *plan, spans, pack, singleRow);
  rewriter.replaceAllOpUsesWith(op, results);
  edits.supersede(op, nullptr);
  done.insert(op);
  return llvm::Error::success();
}

static SmallVector<Operation *>
findKernels(const Scope &scope, const Scope::Part &part, ProgramOrder &order) {
  SmallVector<Operation *> kernels;
  for (Operation *top : part.sortTops(order))
    top->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (scope.isBarrier(op) || isRetired(op))
        return WalkResult::skip();
      if (!isa<linalg::LinalgOp>(op) &&
          !(isTensorArithmetic(op) && getRule(op)))
        return WalkResult::advance();
      if (order.isOrdered(op->getBlock()))
        kernels.push_back(op);
      return WalkResult::skip();
    });
  return kernels;
}

/// Rewrites what no plan of a single kernel could mend, and returns the linalg
/// ops that there are then.
static SmallVector<Operation *> prepareKernels(RewriterBase &rewriter,
                                               Edits &edits,
                                               SmallVector<Operation *> ops,
                                               bool isFast) {
  DenseMap<Operation *, Operation **> places;
  for (Operation *&op : ops) {
    if (isTensorArithmetic(op))
      op = exposeBody(rewriter, op);
    places[op] = &op;
  }
  SmallVector<Operation *> kernels;
  for (Operation *&op : ops) {
    auto kernel = cast<linalg::LinalgOp>(op);
    if (kernel.getNumReductionLoops() == 0 ||
        errorToBool(checkTakesTiles(kernel))) {
      kernels.push_back(op);
      continue;
    }
    std::optional<SmallVector<int64_t>> order = findBetterLayout(kernel);
    Operation **reader = order ? places.lookup(*op->user_begin()) : nullptr;
    // The blocks of a region may be listed in any order.
    if (reader && reader > &op && !errorToBool(checkIsOrdinary(*reader))) {
      places.erase(*reader);
      *reader = exposeBody(rewriter, *reader);
      places[*reader] = reader;
      kernel = exposeBody(rewriter, op);
      edits.release(kernel.getDpsInits());
      Operation *init =
          permuteResult(rewriter, cast<linalg::GenericOp>(*kernel), *order);
      if (isa<linalg::LinalgOp>(init))
        kernels.push_back(init);
    }
    kernels.append(skipHoles(rewriter, kernel, isFast));
  }
  return kernels;
}

static llvm::Expected<CPUTarget> findTarget(Operation *function,
                                            StringRef cpu) {
  for (Operation *op = function; op && cpu.empty(); op = op->getParentOp())
    if (auto name = op->getAttrOfType<StringAttr>("reshape.cpu"))
      cpu = name.getValue();
  if (cpu.empty())
    return getHostTarget();
  llvm::Expected<CPUTarget> target = getNamedTarget(cpu);
  if (!target)
    return refuse(toString(target.takeError()), function, "for this function");
  return target;
}

llvm::Expected<SmallVector<ScalarOp, 0>>
reshape::vectorizeForCPU(RewriterBase &rewriter, ArrayRef<Operation *> ops,
                         ArrayRef<Operation *> barriers, CPUOptions options) {
  Scope scope(ops, barriers);
  SmallVector<Scope::Part> parts = scope.getParts();
  SmallVector<CPUTarget> targets(parts.size());
  for (auto [part, target] : llvm::zip_equal(parts, targets))
    if (llvm::Error error =
            findTarget(part.function, options.cpu).moveInto(target))
      return error;

  SmallVector<ScalarOp, 0> left;
  for (auto [part, target] : llvm::zip_equal(parts, targets)) {
    ProgramOrder order;
    Edits edits(rewriter, order);
    edits.keepCurrent({&scope.listed, &part.tops});
    mergeShortRows(rewriter, scope, findKernels(scope, part, order));
    SmallVector<Operation *> kernels = prepareKernels(
        rewriter, edits, findKernels(scope, part, order), options.isFast);

    edits.suspectNewOps();
    Vectorizer vectorizer(rewriter, edits, scope, target, options.isFast);
    SmallVector<ScalarOp, 0> scalar;
    for (Operation *op : llvm::reverse(kernels))
      if (!vectorizer.isTakenIn(op))
        if (llvm::Error error =
                vectorizer.vectorize(cast<linalg::LinalgOp>(op)))
          scalar.push_back({op, toString(std::move(error))});
    edits.finish([&](Operation *op) { return scope.isBarrier(op); });

    // LLVM may still vectorize these.
    llvm::erase_if(scalar, [&](const ScalarOp &each) {
      return !edits.getSurvivor(each.op);
    });
    for (ScalarOp &each : llvm::reverse(scalar)) {
      Block *body = &each.op->getRegion(0).front();
      if (options.isFast &&
          llvm::any_of(llvm::make_pointer_range(*body), isApproximated) &&
          !errorToBool(checkIsOrdinary(each.op))) {
        each.op = exposeBody(rewriter, each.op);
        relaxBody(rewriter, each.op->getRegion(0).front(), target);
      }
      left.push_back(std::move(each));
    }
  }
  return left;
}
