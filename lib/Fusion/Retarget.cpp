//===- Retarget.cpp - Give an op other operands and maps ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion/Retarget.h"

#include "Fusion/Merge.h"
#include "Fusion/NamedForms.h"

using namespace mlir;
using namespace mlir::reshape;

/// What the mover `wanted` reads, in the subscripts of its result.
static Access getMoverSource(const Kernel &wanted) {
  Access input = wanted.accesses.front();
  AffineMap output = wanted.accesses.back().map;
  if (!output.isPermutation())
    return {};
  return {input.value, composeMaps(input.map, inversePermutation(output))};
}

static bool hasSameTypes(const Kernel &lhs, const Kernel &rhs) {
  return llvm::equal(lhs.accesses, rhs.accesses, [](Access left, Access right) {
    return left.map == right.map &&
           (!left.value || left.value.getType() == right.value.getType());
  });
}

/// Tensor arithmetic has no other way to name a destination than an input.
static bool keepsDestination(Sweep &sweep, const Kernel &wanted) {
  return wanted.body ||
         llvm::all_of(wanted.op->getResults(), [&](Value result) {
           Value destination = sweep.motion.inPlace.getDestination(result);
           auto operands = wanted.op->getOperands();
           auto place = llvm::find(operands, destination);
           return place == operands.end() ||
                  wanted.accesses[place - operands.begin()].value ==
                      destination;
         });
}

static bool hasOnlyTensors(const Kernel &kernel) {
  return llvm::all_of(kernel.accesses, [](Access access) {
    return isa<TensorType>(access.value.getType());
  });
}

static Form findNamedForm(Sweep &sweep, const Kernel &present,
                          const Kernel &wanted) {
  Operation *op = present.op;
  if (hasSameTypes(present, wanted) && keepsDestination(sweep, wanted))
    return Form::Same;
  if (!present.body ||
      !llvm::all_of(llvm::seq(wanted.getNumLoops()), [&](unsigned loop) {
        return givesExtent(wanted.accesses, loop);
      }))
    return Form::None;
  if (isa<linalg::GenericOp>(op))
    return Form::Same;
  // A `linalg.elementwise` counts its loops by the rank of its result.
  bool isElementwise = wanted.accesses.back().map.isPermutation();
  if (isa<linalg::ElementwiseOp>(op))
    return isElementwise ? Form::Same : Form::None;

  if (isa<linalg::ContractionOpInterface>(op)) {
    SmallVector<AffineMap> maps = wanted.getMaps();
    if (hasOnlyTensors(wanted) && takesMaps(op, maps))
      return Form::Same;
    return hasOnlyTensors(wanted) && areContractMaps(maps) &&
                   matchProductSum(present) && sweep.mayRename(op)
               ? Form::Contract
               : Form::None;
  }
  if (!sweep.mayRename(op))
    return Form::None;
  if (wanted.numInputs == 1 && Mover::get(op)) {
    Access source = getMoverSource(wanted);
    return source.value && hasNamedMover(source, wanted.accesses.back().value)
               ? Form::Mover
               : Form::None;
  }
  return isElementwise && findElementwiseKind(present) ? Form::Elementwise
                                                       : Form::None;
}

Form reshape::findForm(Sweep &sweep, const Kernel &present,
                       const Kernel &wanted, bool allowGeneric) {
  SmallVector<int64_t, 6> extents = present.extents;
  for (Access access : wanted.accesses)
    if (failed(addExtents(extents, access)))
      return Form::None;
  if (Form form = findNamedForm(sweep, present, wanted); form != Form::None)
    return form;
  bool mayBeGeneric = isa<linalg::GenericOp>(present.op) ||
                      (allowGeneric && sweep.mayRename(present.op));
  return mayBeGeneric && !present.hasSideEffects() ? Form::Generic : Form::None;
}

static void changeInPlace(Sweep &sweep, const Kernel &wanted) {
  Operation *op = wanted.op;
  sweep.rewriter.modifyOpInPlace(op, [&] {
    for (auto [operand, access] :
         llvm::zip(op->getOpOperands(), wanted.accesses)) {
      if (operand.get() != access.value)
        sweep.release(operand.get());
      operand.set(access.value);
    }
    for (auto [result, output] :
         llvm::zip_equal(op->getResults(), wanted.getOutputs()))
      if (output.value)
        result.setType(output.value.getType());
    StringAttr name = sweep.rewriter.getStringAttr("indexing_maps");
    if (llvm::is_contained(op->getName().getAttributeNames(), name))
      op->setInherentAttr(
          name, sweep.rewriter.getAffineMapArrayAttr(wanted.getMaps()));
  });
  sweep.noteChange(op);
}

static Operation *createSuccessor(Sweep &sweep, const Kernel &wanted,
                                  Form form) {
  RewriterBase &rewriter = sweep.rewriter;
  rewriter.setInsertionPoint(wanted.op);
  if (form == Form::Contract)
    return createContraction(rewriter, wanted,
                             {linalg::ContractOp::getOperationName(),
                              SmallVector<AffineMap, 3>(wanted.getMaps())},
                             *matchProductSum(wanted));
  if (form == Form::Elementwise)
    return createElementwise(rewriter, wanted, *findElementwiseKind(wanted));
  if (form == Form::Mover)
    return createNamedMover(rewriter, wanted.op->getLoc(),
                            getMoverSource(wanted),
                            wanted.accesses.back().value);
  return buildMerged(sweep, Merger(wanted));
}

Operation *reshape::retarget(Sweep &sweep, const Kernel &wanted, Form form) {
  if (form == Form::Same) {
    changeInPlace(sweep, wanted);
    return wanted.op;
  }
  Operation *successor = createSuccessor(sweep, wanted, form);
  sweep.replace(wanted.op, successor, successor->getResults());
  return successor;
}

void reshape::absorbMovers(Sweep &sweep, const Kernel &kernel,
                           bool allowGeneric,
                           function_ref<bool(Value)> isWanted) {
  std::optional<Kernel> wanted;
  Form form = Form::None;
  for (unsigned input = 0; input < kernel.numInputs; ++input) {
    Access present = kernel.accesses[input];
    if (isWanted && !isWanted(present.value))
      continue;
    SmallVector<Access> steps = sweep.lookThroughMovers(present, kernel);
    if (!steps.empty() && !wanted)
      wanted = kernel;
    for (Access step : llvm::reverse(steps)) {
      wanted->accesses[input] = step;
      Form found = findForm(sweep, kernel, *wanted, allowGeneric);
      if (found != Form::None) {
        form = found;
        break;
      }
      wanted->accesses[input] = present;
    }
  }
  if (form != Form::None)
    retarget(sweep, *wanted, form);
}
