//===- Lowering.cpp - From a function to the LLVM dialect -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Lowering.h"
#include "Array.h"
#include "Lowering/Steps.h"

#include "ScheduleLibrary.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::check;

static LogicalResult run(ModuleOp module, StringRef pipeline) {
  PassManager passes(module->getName());
  // A reshape that is known to be wrong has to get as far as its guard.
  passes.enableVerifier(false);
  return failure(failed(parsePassPipeline(pipeline, passes)) ||
                 failed(passes.run(module)));
}

/// Runs `pipeline` if an op's name starts with one of `prefixes`.
static LogicalResult runFor(ModuleOp module, ArrayRef<StringRef> prefixes,
                            StringRef pipeline) {
  WalkResult search = module.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    return llvm::any_of(
               prefixes,
               [&](StringRef start) { return name.starts_with(start); })
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return search.wasInterrupted() ? run(module, pipeline) : success();
}

/// Copies `function` and the symbols that it reaches into `module`.
static llvm::Error copyWithCallees(func::FuncOp function, ModuleOp module) {
  llvm::SetVector<Operation *> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next) {
    Operation *symbol = reached[next];
    if (auto callee = dyn_cast<func::FuncOp>(symbol); callee && callee.empty())
      return llvm::createStringError("@" + callee.getName() + " has no body");
    if (auto uses = SymbolTable::getSymbolUses(symbol))
      for (const SymbolTable::SymbolUse &use : *uses)
        if (Operation *used = SymbolTable::lookupNearestSymbolFrom(
                symbol, use.getSymbolRef().getRootReference()))
          reached.insert(used);
    module.push_back(symbol->clone());
  }
  return llvm::Error::success();
}

/// Gives the first function of `module` the name and the results of the entry.
static void prepareEntry(ModuleOp module) {
  auto entry = cast<func::FuncOp>(module.front());
  OpBuilder builder(entry);
  // A recursive call still needs the function as it was.
  if (!SymbolTable::symbolKnownUseEmpty(entry, module))
    entry = cast<func::FuncOp>(builder.clone(*entry));
  entry.setName(entryFunctionName);
  entry.setPublic();

  auto inMemory = [](Type type) -> Type {
    return isa<ShapedType>(type) ? type : MemRefType::get({}, type);
  };
  for (auto exit : entry.getOps<func::ReturnOp>()) {
    builder.setInsertionPoint(exit);
    for (OpOperand &result : exit->getOpOperands()) {
      Type type = result.get().getType();
      if (isa<ShapedType>(type))
        continue;
      Value cell = memref::AllocOp::create(builder, exit.getLoc(),
                                           cast<MemRefType>(inMemory(type)));
      memref::StoreOp::create(builder, exit.getLoc(), result.get(), cell);
      result.set(cell);
    }
  }
  entry.setType(builder.getFunctionType(
      entry.getArgumentTypes(),
      llvm::map_to_vector(entry.getResultTypes(), inMemory)));

  declareGuardFunction(module);
}

/// Sums the static allocations that the entry always makes and never frees.
static uint64_t countStaticBytes(ModuleOp module) {
  auto entry = module.lookupSymbol<func::FuncOp>(entryFunctionName);
  uint64_t bytes = 0;
  for (auto allocation : entry.front().getOps<memref::AllocOp>()) {
    MemRefType type = allocation.getType();
    if (type.hasStaticShape() && isSupportedElement(type.getElementType()) &&
        !allocation->use_empty() &&
        llvm::none_of(allocation->getUsers(), llvm::IsaPred<memref::DeallocOp>))
      bytes = llvm::SaturatingAdd(
          bytes, countBytes(type.getShape(), type.getElementType()));
  }
  return bytes;
}

static bool usesTensors(ModuleOp module) {
  auto anyTensor = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<TensorType>);
  };
  return module
      .walk([&](Block *block) {
        bool found = anyTensor(block->getArgumentTypes()) ||
                     llvm::any_of(*block, [&](Operation &op) {
                       return anyTensor(op.getResultTypes());
                     });
        return found ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

static LogicalResult bufferize(ModuleOp module) {
  return run(module, "one-shot-bufferize{bufferize-function-boundaries "
                     "function-boundary-type-conversion=identity-layout-map "
                     "allow-return-allocs-from-loops}");
}

static LogicalResult lowerToBuffers(LoweredProgram &program,
                                    Bufferization bufferization) {
  ModuleOp module = *program.module;
  GuardMessages &messages = program.messages;
  if (bufferization == Bufferization::AsShipped) {
    // The steps below need the structured loops and the allocations.
    SmallVector<StringRef> passes = getLoweringFlags();
    passes.erase(llvm::find(passes, "--convert-scf-to-cf"), passes.end());
    if (failed(runPasses(module, passes)))
      return failure();
    program.globals = lowerGlobals(module);
    return success();
  }
  dropAnnotations(module);
  if (failed(runFor(module, {"affine.for", "affine.if", "affine.parallel"},
                    "lower-affine")))
    return failure();
  bool isAsStock = bufferization == Bufferization::AsStock;
  if (isAsStock && failed(run(module, "convert-elementwise-to-linalg")))
    return failure();
  lowerGathers(module, messages);
  decomposeTensorOps(module, messages);
  // The steps below then find buffers, and only guard them.
  if (isAsStock && (failed(run(module, "eliminate-empty-tensors")) ||
                    failed(bufferize(module))))
    return failure();
  program.globals = lowerGlobals(module);
  guardShapes(module, messages);
  lowerReshapes(module, messages);
  separateFreshMemory(module);
  return usesTensors(module) ? bufferize(module) : success();
}

static LogicalResult lowerToScalars(ModuleOp module, GuardMessages &messages) {
  lowerSubviews(module, messages);
  // Reductions of vectors are lowered so that their sums keep their order.
  if (failed(runFor(module, {"vector."},
                    "func.func(lower-vector-mask, lower-vector-multi-reduction{"
                    "lowering-strategy=inner-parallel}, "
                    "convert-vector-to-scf{full-unroll})")) ||
      failed(runFor(module, {"bufferization."},
                    "convert-bufferization-to-memref")) ||
      failed(runFor(module, {"scf.forall"}, "scf-forall-to-for")) ||
      failed(runFor(module, {"linalg."}, "convert-linalg-to-loops")) ||
      failed(runFor(module, {"affine.linearize", "affine.delinearize"},
                    "affine-expand-index-ops")) ||
      failed(runFor(module, {"affine."}, "lower-affine")))
    return failure();
  lowerClamps(module);
  emulateSmallFloats(module);
  guardDivisions(module, messages);
  guardAsserts(module, messages);
  return success();
}

/// convert-scf-to-cf moves all ops that follow a loop in its block, and logs
/// each move. Short blocks keep its time and memory linear.
static void splitBlocksAtLoops(func::FuncOp function) {
  auto loops = llvm::to_vector(function.getOps<scf::ForOp>());
  for (scf::ForOp loop : llvm::reverse(loops)) {
    Block *head = loop->getBlock();
    Block *tail = head->splitBlock(loop);
    OpBuilder builder = OpBuilder::atBlockEnd(head);
    cf::BranchOp::create(builder, loop.getLoc(), tail);
  }
}

static LogicalResult lowerToLLVM(ModuleOp module) {
  llvm::for_each(module.getOps<func::FuncOp>(), splitBlocksAtLoops);
  return failure(
      failed(runFor(module, {"vector."},
                    "convert-vector-to-llvm{vector-contract-lowering="
                    "outerproduct}, lower-affine")) ||
      failed(runFor(module, {"complex."},
                    "convert-complex-to-standard, convert-complex-to-llvm")) ||
      failed(runFor(module, {"math.fpowi", "math.ipowi"},
                    "convert-math-to-funcs")) ||
      failed(runFor(module, {"math."}, "convert-math-to-llvm")) ||
      failed(runFor(module, {"math."},
                    "convert-math-to-libm, convert-vector-to-llvm")) ||
      failed(runFor(module, {"arith.ceildiv", "arith.floordiv"},
                    "arith-expand")) ||
      failed(run(module,
                 "convert-scf-to-cf, "
                 "finalize-memref-to-llvm{use-generic-functions}, "
                 "convert-to-llvm{filter-dialects=arith,cf,func,index,ub}, "
                 "reconcile-unrealized-casts")));
}

static llvm::Error findOpWithoutLowering(ModuleOp module) {
  Operation *left = nullptr;
  module.getBody()->walk([&](Operation *op) {
    // A cast is only the trace of some other op.
    if (op->getName().getDialectNamespace() != "llvm" &&
        (!left || isa<UnrealizedConversionCastOp>(left)))
      left = op;
  });
  if (!left)
    return llvm::Error::success();
  return llvm::createStringError("the op " + left->getName().getStringRef() +
                                 " is not supported");
}

llvm::Expected<LoweredProgram>
mlir::reshape::check::lower(func::FuncOp function,
                            Bufferization bufferization) {
  function.getContext()
      ->loadDialect<affine::AffineDialect, arith::ArithDialect,
                    bufferization::BufferizationDialect, cf::ControlFlowDialect,
                    linalg::LinalgDialect, memref::MemRefDialect,
                    scf::SCFDialect, tensor::TensorDialect,
                    vector::VectorDialect>();
  LoweredProgram program{ModuleOp::create(function.getLoc()), {}, {}};
  ModuleOp module = *program.module;
  if (llvm::Error error = copyWithCallees(function, module))
    return error;
  prepareEntry(module);

  if (failed(lowerToBuffers(program, bufferization)))
    return llvm::createStringError("it cannot be bufferized");
  program.staticBytes = countStaticBytes(module);
  if (failed(lowerToScalars(module, program.messages)) ||
      failed(lowerToLLVM(module)))
    return llvm::createStringError("it cannot be lowered to LLVM");
  if (llvm::Error error = findOpWithoutLowering(module))
    return error;
  return program;
}
