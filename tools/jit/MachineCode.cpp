//===- MachineCode.cpp - From the LLVM dialect to memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// MLIR's `ExecutionEngine` opens libraries for the whole process. That would
// show our LLVM to an exporter that carries its own.

#include "MachineCode.h"

#include "Checks.h"
#include "HostMachine.h"
#include "Pipeline.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/IPO/Internalize.h"

#include <dlfcn.h>

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::jit;
namespace orc = llvm::orc;

static constexpr StringLiteral kWrapperName = "reshape_entry_point";

/// Gives the entry the form of an `EntryPoint`.
static void addWrapper(llvm::Module &module, size_t numResults) {
  llvm::Function *entry = module.getFunction(entryName);
  llvm::IRBuilder<> b(module.getContext());
  llvm::Type *pointer = b.getPtrTy();
  auto *wrapper = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), {pointer, pointer}, false),
      llvm::GlobalValue::ExternalLinkage, kWrapperName, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", wrapper));
  auto getAddress = [&](unsigned list, unsigned position) {
    return b.CreateLoad(pointer, b.CreateConstGEP1_32(
                                     pointer, wrapper->getArg(list), position));
  };
  SmallVector<llvm::Value *> words;
  for (llvm::Argument &word : entry->args())
    words.push_back(
        b.CreateLoad(word.getType(), getAddress(0, word.getArgNo())));
  llvm::Value *results = b.CreateCall(entry, words);
  for (unsigned position : llvm::seq<unsigned>(numResults)) {
    llvm::Value *result =
        numResults == 1 ? results : b.CreateExtractValue(results, position);
    // The other bits of a stored `i1` are undefined.
    if (result->getType()->isIntegerTy(1))
      result = b.CreateZExt(result, b.getInt8Ty());
    b.CreateStore(result, getAddress(1, position));
  }
  b.CreateRetVoid();
}

static llvm::Error optimize(llvm::Module &module, size_t numResults,
                            orc::JITTargetMachineBuilder host) {
  auto machine = host.createTargetMachine();
  if (!machine)
    return machine.takeError();
  module.setDataLayout((*machine)->createDataLayout());
  module.setTargetTriple((*machine)->getTargetTriple());
  addWrapper(module, numResults);
  llvm::Function *fail = module.getFunction(failFunctionName);
  fail->setDoesNotReturn();
  fail->addFnAttr(llvm::Attribute::Cold);
  llvm::internalizeModule(module, [](const llvm::GlobalValue &value) {
    return value.getName() == kWrapperName;
  });
  return makeOptimizingTransformer(3, 0, machine->get())(&module);
}

/// Lets `code` use the symbols of the library at `path`, and of those it needs.
static llvm::Error linkLibrary(orc::LLJIT &code, const char *path) {
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle)
    return llvm::createStringError(Twine(dlerror()));
  code.getMainJITDylib().addGenerator(
      std::make_unique<orc::DynamicLibrarySearchGenerator>(
          llvm::sys::DynamicLibrary(handle),
          code.getDataLayout().getGlobalPrefix()));
  return llvm::Error::success();
}

static llvm::Error linkRuntime(orc::LLJIT &code, bool usesThreads) {
  orc::SymbolMap symbols;
  for (auto [name, address] : Run::getSymbols())
    symbols[code.mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address),
                                           llvm::JITSymbolFlags::Exported};
  // This library brings libm, and the helpers of the compiler and of MLIR.
  Dl_info self;
  dladdr(reinterpret_cast<void *>(addWrapper), &self);
  return llvm::joinErrors(llvm::joinErrors(code.getMainJITDylib().define(
                                               orc::absoluteSymbols(symbols)),
                                           linkLibrary(code, self.dli_fname)),
                          usesThreads ? linkLibrary(code, MLIR_RESHAPE_OPENMP)
                                      : llvm::Error::success());
}

FailureOr<MachineCode> jit::generateCode(ModuleOp source, size_t numResults) {
  auto report = [loc =
                     UnknownLoc::get(source.getContext())](llvm::Error error) {
    return emitError(loc, toString(std::move(error)));
  };
  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module =
      translateModuleToLLVMIR(source, *context);
  if (!module)
    return failure();
  auto host = describeHost(llvm::CodeGenOptLevel::Aggressive);
  if (!host)
    return report(host.takeError());
  if (llvm::Error error = optimize(*module, numResults, *host))
    return report(std::move(error));
  bool hasState =
      llvm::any_of(module->globals(), [](llvm::GlobalVariable &each) {
        return !each.isConstant();
      });
  bool usesThreads = llvm::any_of(*module, [](llvm::Function &each) {
    return each.getName().starts_with("__kmpc_");
  });

  auto code = orc::LLJITBuilder()
                  .setJITTargetMachineBuilder(*host)
                  .setPlatformSetUp(orc::setUpInactivePlatform)
                  .create();
  if (!code)
    return report(code.takeError());
  // Only here is it said which symbol is missing.
  orc::ExecutionSession &session = (*code)->getExecutionSession();
  session.setErrorReporter(
      [&](llvm::Error error) { report(std::move(error)); });
  if (llvm::Error error = llvm::joinErrors(
          linkRuntime(**code, usesThreads),
          (*code)->addIRModule({std::move(module), std::move(context)})))
    return report(std::move(error));
  auto entry = (*code)->lookup(kWrapperName);
  session.setErrorReporter(llvm::consumeError);
  if (!entry)
    return report(entry.takeError());
  return MachineCode{std::move(*code), entry->toPtr<EntryPoint>(), hasState};
}
