//===- Merge.cpp - One generic for several kernels ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/Merge.h"

#include "Analysis/Splats.h"
#include "Fusion/InexactFolds.h"
#include "Models/OpKinds.h"
#include "Support/Compat.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::reshape;

/// Most ops have this map already, which spares a lookup for each loop.
static AffineMap getIdentityMap(const Kernel &kernel) {
  for (Access access : llvm::reverse(kernel.accesses))
    if (access.map.isIdentity())
      return access.map;
  return AffineMap::getMultiDimIdentityMap(kernel.getNumLoops(),
                                           kernel.op->getContext());
}

Merger::Merger(const Kernel &root)
    : members({{&root, getIdentityMap(root)}}), iterators(root.iterators),
      outputs(root.getOutputs()), dropsResult(outputs.size()) {}

//===----------------------------------------------------------------------===//
// Splats
//===----------------------------------------------------------------------===//

/// The scalar, or the constant, that all elements of `tensor` are.
static OpFoldResult findElement(Sweep &sweep, Value tensor) {
  for (size_t left = kMaxLocalChain; left; --left) {
    std::optional<Mover> mover = sweep.getMover(tensor);
    if (!mover)
      break;
    tensor = mover->source.value;
    if (!isa<TensorType>(tensor.getType()))
      return tensor;
  }
  Operation *op = tensor.getDefiningOp();
  OpFoldResult element = op ? getRepeatedElement(op) : nullptr;
  if (!element || sweep.scope.isBarrier(op))
    return nullptr;
  if (!isa<linalg::LinalgOp>(op))
    return element;
  std::optional<Kernel> kernel = Kernel::get(op);
  return kernel && kernel->overwrites(0) && sweep.mayDissolve(op) ? element
                                                                  : nullptr;
}

/// The same, if a body may use it directly.
static OpFoldResult findSplatElement(Sweep &sweep, Value tensor) {
  OpFoldResult element = findElement(sweep, tensor);
  auto scalar = dyn_cast_if_present<Value>(element);
  return scalar && mayFoldInexactly(scalar) ? nullptr : element;
}

bool reshape::isSplat(Sweep &sweep, Value tensor) {
  return isa<TensorType>(tensor.getType()) && findSplatElement(sweep, tensor);
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

namespace {
class MergedBuilder {
public:
  MergedBuilder(Sweep &sweep, const Merger &merger)
      : sweep(sweep), merger(merger), root(*merger.members.back().kernel),
        builder(root.op->getContext()) {
    builder.setInsertionPointToEnd(body.get());
  }

  Operation *build();

private:
  Value getDestination(Value init, Value result);
  Value read(Access access);
  SmallVector<Value> addMember(const InnerKernel &member);
  void eraseUnused();
  Access findExtent(unsigned loop) const;
  void addMissingExtents();

  Sweep &sweep;
  const Merger &merger;
  const Kernel &root;
  std::unique_ptr<Block> body = std::make_unique<Block>();
  OpBuilder builder;
  SmallVector<Access> inputs;
  SmallVector<Access, 2> outputs;
  DenseMap<Value, Value> computed;
  DenseMap<std::pair<Value, AffineMap>, Value> loaded;
  DenseMap<Attribute, Value> constants;
};
} // namespace

/// An op that overwrote the result of a member now writes where that did.
Value MergedBuilder::getDestination(Value init, Value result) {
  if (!init)
    init = sweep.motion.inPlace.getDestination(result);
  while (init && computed.contains(init))
    init = sweep.motion.inPlace.getDestination(init);
  if (init)
    return init;
  auto type = cast<RankedTensorType>(result.getType());
  // Bufferization only knows the layout of an empty tensor below its place, so
  // a later one could make a loop copy what it carries.
  for (const InnerKernel &member : merger.members)
    for (Access output : member.kernel->getOutputs())
      if (output.value && output.value.getType() == type &&
          type.hasStaticShape() &&
          output.value.getDefiningOp<tensor::EmptyOp>())
        return output.value;
  return sweep.createEmpty(type, result,
                           llvm::to_vector(llvm::seq(type.getRank())));
}

Value MergedBuilder::read(Access access) {
  if (!isa<TensorType>(access.value.getType()))
    return access.value;
  if (Value element = computed.lookup(access.value))
    return element;
  if (OpFoldResult element = merger.takesScalars
                                 ? findSplatElement(sweep, access.value)
                                 : nullptr) {
    auto constant = dyn_cast<Attribute>(element);
    if (!constant)
      return cast<Value>(element);
    Value &scalar = constants[constant];
    if (!scalar) {
      scalar = createElement(sweep.rewriter, access.value.getLoc(), element);
      sweep.edits.mayBecomeDead(scalar.getDefiningOp());
    }
    return scalar;
  }
  Value &element = loaded[{access.value, access.map}];
  if (!element) {
    element =
        body->insertArgument(inputs.size(), getElementTypeOrSelf(access.value),
                             access.value.getLoc());
    inputs.push_back(access);
  }
  return element;
}

SmallVector<Value> MergedBuilder::addMember(const InnerKernel &member) {
  const Kernel &kernel = *member.kernel;
  SmallVector<Value> elements(kernel.accesses.size());
  for (auto [number, own] : llvm::enumerate(kernel.accesses)) {
    if (!kernel.reads(number))
      continue;
    Access access{own.value, composeMaps(own.map, member.loops)};
    bool isAccumulator = &kernel == &root && number >= kernel.numInputs &&
                         outputs[number - kernel.numInputs].value == own.value;
    elements[number] =
        isAccumulator
            ? body->getArgument(inputs.size() + number - kernel.numInputs)
            : read(access);
  }

  if (!kernel.body) {
    Operation *scalar = builder.clone(*kernel.op);
    scalar->setOperands(ArrayRef(elements).take_front(kernel.numInputs));
    scalar->setDiscardableAttrs(ArrayRef<NamedAttribute>());
    for (Value result : scalar->getResults())
      result.setType(getElementTypeOrSelf(result));
    return scalar->getResults();
  }
  IRMapping mapping;
  mapping.map(kernel.body->getArguments(), elements);
  for (Operation &op : kernel.body->without_terminator()) {
    auto index = dyn_cast<linalg::IndexOp>(op);
    if (isRetired(&op))
      continue;
    if (!index) {
      builder.clone(op, mapping);
      continue;
    }
    AffineExpr loop = member.loops.getResult(index.getDim());
    auto fixed = dyn_cast<AffineConstantExpr>(loop);
    mapping.map(
        index.getResult(),
        fixed ? createIndex(builder, op.getLoc(), fixed.getValue())
              : linalg::IndexOp::create(builder, op.getLoc(),
                                        cast<AffineDimExpr>(loop).getPosition())
                    .getResult());
  }
  return llvm::map_to_vector(
      kernel.body->back().getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

void MergedBuilder::eraseUnused() {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*body)))
    if (isOpTriviallyDead(&op))
      op.erase();
  BitVector isUnused(body->getNumArguments());
  SmallVector<Access> used;
  for (auto [number, input] : llvm::enumerate(inputs)) {
    isUnused[number] = body->getArgument(number).use_empty();
    if (!isUnused[number])
      used.push_back(input);
  }
  SmallVector<Access, 2> kept;
  for (auto [number, output] : llvm::enumerate(outputs)) {
    if (merger.dropsResult[number])
      isUnused.set(inputs.size() + number);
    else
      kept.push_back(output);
  }
  body->eraseArguments(isUnused);
  inputs = std::move(used);
  outputs = std::move(kept);
}

/// An operand that the last member has now, and that gives the extent of
/// `loop`.
Access MergedBuilder::findExtent(unsigned loop) const {
  std::optional<Kernel> present = Kernel::get(root.op);
  for (Access own : present->accesses)
    if (Access access{own.value,
                      composeMaps(own.map, merger.members.back().loops)};
        givesExtent(access, loop))
      return access;
  llvm_unreachable("each loop of a linalg op is a subscript of some operand");
}

/// A loop whose tensors have all gone gets an empty one for its extent.
void MergedBuilder::addMissingExtents() {
  for (unsigned loop = 0; loop < merger.iterators.size(); ++loop) {
    if (givesExtent(inputs, loop) || givesExtent(outputs, loop))
      continue;
    AffineExpr subscript = builder.getAffineDimExpr(loop);
    Access model = findExtent(loop);
    int64_t dim = *model.map.getResultPosition(subscript);
    auto type = cast<RankedTensorType>(model.value.getType());
    body->insertArgument(inputs.size(), type.getElementType(),
                         root.op->getLoc());
    inputs.push_back(
        {sweep.createEmpty(type.clone(type.getDimSize(dim)), model.value, dim),
         AffineMap::get(merger.iterators.size(), 0, subscript)});
  }
}

Operation *MergedBuilder::build() {
  Location loc = root.op->getLoc();
  sweep.rewriter.setInsertionPoint(root.op);
  for (const InnerKernel &member : ArrayRef(merger.members).drop_back())
    for (Value result : member.kernel->op->getResults())
      computed[result] = nullptr;
  for (auto [output, result] :
       llvm::zip_equal(merger.outputs, root.op->getResults())) {
    outputs.push_back({getDestination(output.value, result), output.map});
    body->addArgument(getElementTypeOrSelf(result), loc);
  }

  SmallVector<Value> yielded;
  for (const InnerKernel &member : merger.members) {
    yielded = addMember(member);
    for (auto [result, element] :
         llvm::zip_equal(member.kernel->op->getResults(), yielded))
      computed[result] = element;
  }
  for (int64_t number : llvm::reverse(llvm::seq(outputs.size())))
    if (merger.dropsResult[number])
      yielded.erase(yielded.begin() + number);
  linalg::YieldOp::create(builder, loc, yielded);
  eraseUnused();

  auto getValues = [](ArrayRef<Access> accesses) {
    return llvm::map_to_vector(accesses,
                               [](Access each) { return each.value; });
  };
  if (yielded.size() == 1 && yielded.front().getParentBlock() != body.get() &&
      llvm::hasSingleElement(*body) &&
      root.invertOutput(merger.dropsResult.find_first_unset()) &&
      yielded.front().getType().isIntOrIndexOrFloat())
    return linalg::FillOp::create(sweep.rewriter, loc, yielded,
                                  getValues(outputs));

  addMissingExtents();
  SmallVector<AffineMap> maps;
  for (Access access : llvm::concat<Access>(inputs, outputs))
    maps.push_back(access.map);
  SmallVector<Value> inits = getValues(outputs);
  // The listener is to see the op whole.
  builder.clearInsertionPoint();
  auto generic = linalg::GenericOp::create(
      builder, loc, ValueRange(inits).getTypes(), getValues(inputs), inits,
      maps, merger.iterators);
  generic.getRegion().push_back(body.release());
  return insertWithBody(sweep.rewriter, generic);
}

Operation *reshape::buildMerged(Sweep &sweep, const Merger &merger) {
  return MergedBuilder(sweep, merger).build();
}
