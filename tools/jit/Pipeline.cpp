//===- Pipeline.cpp - From a payload to the LLVM dialect ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pipeline.h"

#include "Analysis/Aliases.h"
#include "Checks.h"
#include "ScheduleLibrary.h"
#include "Session.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;

static func::FuncOp findEntry(ModuleOp module, const char *wanted) {
  StringRef name = StringRef(wanted).ltrim('@');
  SmallVector<func::FuncOp> matches;
  SmallVector<StringRef> names;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    names.push_back(function.getName());
    if (wanted ? function.getName() == name : function.isPublic())
      matches.push_back(function);
  }
  if (matches.size() == 1)
    return matches.front();
  InFlightDiagnostic error = module.emitError();
  if (wanted)
    error << "there is no function @" << name;
  else
    error << "there are " << matches.size() << " public functions";
  if (!names.empty())
    error << "; give one of these as the entry: " << llvm::join(names, ", ");
  return nullptr;
}

/// Leaves `entry`, with its callees inlined, and the symbols that it uses.
static LogicalResult isolateEntry(ModuleOp module, func::FuncOp entry,
                                  const Signature &signature) {
  for (auto [position, slot] : llvm::enumerate(signature.parameters))
    if (slot.kind == Slot::Tensor || slot.kind == Slot::DonatedTensor)
      entry.setArgAttr(position,
                       bufferization::BufferizationDialect::kWritableAttrName,
                       BoolAttr::get(module.getContext(), slot.isWritten()));
  if (failed(SymbolTable(module).rename(entry, entryName)))
    return entry.emitError("a call of this function cannot be followed");
  for (Operation &op : llvm::make_early_inc_range(module)) {
    if (isa<ModuleOp>(op))
      op.erase();
    else if (auto symbol = dyn_cast<SymbolOpInterface>(op))
      symbol.setPrivate();
  }
  entry.setPublic();
  // The inliner's own pipeline would fold reshapes, at times wrongly.
  return runPasses(
      module, {"--symbol-dce", "--inline=default-pipeline=", "--symbol-dce"});
}

/// `materialize_in_destination` must write to the very buffer that it names, so
/// an argument that is not donated gets a copy for it.
static void copyForcedDestinations(func::FuncOp entry,
                                   const Signature &signature) {
  Aliases aliases(&entry.front().front());
  auto isForced = [](OpOperand &use) {
    auto op =
        dyn_cast<bufferization::MaterializeInDestinationOp>(use.getOwner());
    return op && &op.getDestMutable() == &use;
  };
  OpBuilder builder(entry.getBody());
  for (auto [argument, slot] :
       llvm::zip_equal(entry.getArguments(), signature.parameters)) {
    if (slot.kind != Slot::Tensor ||
        llvm::none_of(aliases.get(argument).members, [&](Value member) {
          return llvm::any_of(member.getUses(), isForced);
        }))
      continue;
    auto copy = bufferization::AllocTensorOp::create(
        builder, argument.getLoc(), cast<RankedTensorType>(argument.getType()),
        ValueRange(), argument);
    argument.replaceAllUsesExcept(copy, copy);
  }
}

static bool isOnlyReturned(Value buffer) {
  return llvm::all_of(buffer.getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<scf::YieldOp>(user) && isa<scf::IfOp>(user->getParentOp()))
      return isOnlyReturned(
          user->getParentOp()->getResult(use.getOperandNumber()));
    return isa<memref::CastOp>(user) ? isOnlyReturned(user->getResult(0))
                                     : isa<func::ReturnOp>(user);
  });
}

/// Deallocation clones each result that the function does not own. One that is
/// a donated argument can be returned as it is.
static void returnDonated(func::FuncOp entry, const Signature &signature) {
  entry.walk([&](bufferization::CloneOp clone) {
    if (!isOnlyReturned(clone))
      return;
    OpBuilder b(clone);
    Location loc = clone.getLoc();
    auto getAddress = [&](Value buffer) -> Value {
      return memref::ExtractAlignedPointerAsIndexOp::create(b, loc, buffer);
    };
    Value isDonated;
    for (auto [argument, slot] :
         llvm::zip_equal(entry.getArguments(), signature.parameters)) {
      if (slot.kind != Slot::DonatedTensor)
        continue;
      Value isSame = b.createOrFold<arith::CmpIOp>(
          loc, arith::CmpIPredicate::eq, getAddress(clone.getInput()),
          getAddress(argument));
      isDonated = isDonated
                      ? b.createOrFold<arith::OrIOp>(loc, isDonated, isSame)
                      : isSame;
    }
    if (!isDonated)
      return;
    auto choice = scf::IfOp::create(b, loc, clone.getType(), isDonated,
                                    /*withElseRegion=*/true);
    clone->replaceAllUsesWith(choice);
    b.setInsertionPointToStart(choice.thenBlock());
    scf::YieldOp::create(
        b, loc,
        b.createOrFold<memref::CastOp>(loc, clone.getType(), clone.getInput()));
    b.setInsertionPointToStart(choice.elseBlock());
    clone->moveBefore(scf::YieldOp::create(b, loc, clone.getOutput()));
  });
}

template <typename... OpTys>
static bool holdsAny(Operation *root) {
  return root
      ->walk(
          [](Operation *op) { return WalkResult(failure(isa<OpTys...>(op))); })
      .wasInterrupted();
}

/// Leaves the outermost `forall`s. No check can jump out of a thread, so those
/// with a call become sequential too.
static LogicalResult chooseThreadedLoops(ModuleOp module) {
  SmallVector<scf::ForallOp> sequential;
  module.walk([&](scf::ForallOp loop) {
    auto outer = loop->getParentOfType<scf::ForallOp>();
    if (holdsAny<CallOpInterface>(loop) ||
        (outer && !holdsAny<CallOpInterface>(outer)))
      sequential.push_back(loop);
  });
  IRRewriter rewriter(module.getContext());
  return success(llvm::all_of(sequential, [&](scf::ForallOp loop) {
    return succeeded(scf::forallToForLoop(rewriter, loop));
  }));
}

static LogicalResult runLowering(ModuleOp module, const Signature &signature,
                                 int64_t threads) {
  // Threads would also take these, and might add in another order.
  bool isThreaded =
      threads > 1 &&
      !holdsAny<scf::ParallelOp, affine::AffineParallelOp>(module);
  std::string openMP =
      "--convert-scf-to-openmp=num-threads=" +
      std::to_string(std::min<int64_t>(
          threads, llvm::hardware_concurrency().compute_thread_count()));
  for (StringRef flag : getLoweringFlags()) {
    SmallVector<StringRef, 3> passes{flag};
    if (isThreaded && flag == "--scf-forall-to-for") {
      if (failed(chooseThreadedLoops(module)))
        return failure();
      passes = {"--scf-forall-to-parallel"};
    }
    if (isThreaded && flag == "--convert-scf-to-cf")
      passes = {openMP, "--canonicalize", flag};
    if (failed(runPasses(module, passes)))
      return failure();
    if (flag == "--buffer-deallocation-pipeline")
      returnDonated(module.lookupSymbol<func::FuncOp>(entryName), signature);
  }
  return success();
}

FailureOr<LoweredModule> jit::lowerModule(ModuleOp module,
                                          const MlirReshapeOptions &options) {
  Location nowhere = UnknownLoc::get(module.getContext());
  if (options.threads < 1)
    return emitError(nowhere, "threads must be at least 1");
  if (options.fast && options.script.data)
    return emitError(nowhere, "fast has no effect on a script of your own");
  module.getContext()
      ->loadDialect<bufferization::BufferizationDialect, linalg::LinalgDialect,
                    scf::SCFDialect, transform::TransformDialect>();
  func::FuncOp entry = findEntry(module, options.entry);
  if (!entry)
    return failure();
  FailureOr<Signature> signature =
      getSignature(entry, {options.donated, options.numDonated});
  if (failed(signature) || failed(isolateEntry(module, entry, *signature)))
    return failure();

  LoweredModule lowered{std::move(*signature), {}};
  FunctionType type = entry.getFunctionType();
  copyForcedDestinations(entry, lowered.signature);
  insertChecks(module, lowered.messages);
  StringRef schedule = options.fast ? "@reshape_cpu_fast" : "@reshape_cpu";
  if (failed(
          runScript(module, options.script.data
                                ? options.script
                                : MlirReshapeSource{schedule.data(),
                                                    schedule.size(), nullptr})))
    return failure();
  entry = module.lookupSymbol<func::FuncOp>(entryName);
  if (!entry || entry.getFunctionType() != type)
    return emitError(nowhere, "the script must keep the entry and its type");
  lowerChecks(module, lowered.messages);
  if (failed(runLowering(module, lowered.signature, options.threads)))
    return failure();
  return lowered;
}
