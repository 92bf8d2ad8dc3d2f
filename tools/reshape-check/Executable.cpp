//===- Executable.cpp - A compiled function -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Executable.h"
#include "Runtime.h"

#include "HostMachine.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::check;

Executable::Executable(Executable &&) noexcept = default;
Executable::~Executable() = default;

static llvm::Error runPasses(llvm::Module &module, StringRef pipeline) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    return error;
  passes.run(module, modules);
  return llvm::Error::success();
}

llvm::Expected<Executable> Executable::compile(LoweredProgram program,
                                               FunctionType type,
                                               llvm::CodeGenOptLevel level) {
  registerBuiltinDialectTranslation(*type.getContext());
  registerLLVMDialectTranslation(*type.getContext());
  auto target = describeHost(level);
  if (!target)
    return target.takeError();
  auto machine = target->createTargetMachine();
  if (!machine)
    return machine.takeError();
  // Even unoptimized code compiles much faster without its memref descriptors.
  auto transform = [&, host = machine->get()](llvm::Module *module) {
    if (level == llvm::CodeGenOptLevel::Aggressive)
      return makeOptimizingTransformer(3, 0, host)(module);
    return runPasses(*module, level == llvm::CodeGenOptLevel::Less
                                  ? "function(early-cse,loop-mssa(licm),adce)"
                                  : "function(early-cse,adce)");
  };
  ExecutionEngineOptions options;
  options.transformer = transform;
  options.jitCodeGenOptLevel = (*machine)->getOptLevel();
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine =
      ExecutionEngine::create(*program.module, options, std::move(*machine));
  if (!engine)
    return engine.takeError();
  (*engine)->registerSymbols([](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap symbols;
    for (auto [name, address] : Runtime::getSymbols())
      symbols[intern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                               llvm::JITSymbolFlags::Exported};
    return symbols;
  });
  auto entry = (*engine)->lookupPacked(entryFunctionName);
  if (!entry)
    return entry.takeError();

  Executable executable;
  for (const Global &global : program.globals) {
    llvm::Expected<void *> address = (*engine)->lookup(global.name);
    if (!address)
      return address.takeError();
    char *start = static_cast<char *>(*address);
    executable.variables.push_back(
        {global,
         start,
         {start, start + countBytes(global.type.getShape(),
                                    global.type.getElementType())}});
  }
  executable.engine = std::move(*engine);
  executable.entry = *entry;
  executable.type = type;
  executable.messages = std::move(program.messages);
  return executable;
}

static uint64_t getArgumentSeed(const DataSet &data, size_t number) {
  return (data.seed << 20) + number;
}

Array check::getInitialValue(const DataSet &data, size_t number, Type type) {
  const Input &input = data.inputs[number];
  Type element = getElementTypeOrSelf(type);
  Layout layout = chooseLayout(element, input.shape, data.style);
  std::vector<char> bytes(countBytes(input.shape, element));
  fillInput(input, element, data.style, getArgumentSeed(data, number),
            bytes.data(), layout);
  return Array(element, bytes.data(), layout);
}

namespace {
/// An argument in memory.
struct Buffer {
  char *allocation = nullptr;
  char *base = nullptr;
  Layout layout;
};
} // namespace

static Buffer allocateArgument(Runtime &runtime, Type type, const Input &input,
                               const DataStyle &style) {
  Buffer buffer{nullptr, nullptr, chooseLayout(type, input.shape, style)};
  // The elements that the layout reaches below and above the base.
  uint64_t below = 0, above = 1;
  auto extend = [&](int64_t steps, int64_t stride) {
    uint64_t &side = stride < 0 ? below : above;
    side = llvm::SaturatingMultiplyAdd<uint64_t>(steps, std::abs(stride), side);
  };
  extend(1, buffer.layout.offset);
  if (!llvm::is_contained(input.shape, 0))
    for (auto [size, stride] : llvm::zip(input.shape, buffer.layout.strides))
      extend(size - 1, stride);

  uint64_t elementBytes = getElementBytes(getElementTypeOrSelf(type));
  buffer.allocation = runtime.allocate(llvm::SaturatingMultiply(
      llvm::SaturatingAdd(below, above), elementBytes));
  if (buffer.allocation)
    buffer.base = buffer.allocation + below * elementBytes;
  return buffer;
}

/// A memref descriptor is two pointers, an offset, the sizes and the strides.
static size_t countDescriptorWords(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return 3 + (shaped ? 2 * shaped.getRank() : 0);
}

static llvm::Expected<Array> readResult(ArrayRef<int64_t> descriptor, Type type,
                                        uint64_t memoryLimit) {
  size_t rank = (descriptor.size() - 3) / 2;
  Layout layout{descriptor[2], llvm::to_vector(descriptor.slice(3, rank)),
                llvm::to_vector(descriptor.take_back(rank))};
  Type element = getElementTypeOrSelf(type);
  if (countBytes(layout.sizes, element) > memoryLimit)
    return createMemoryLimitError(memoryLimit);
  return Array(element, llvm::bit_cast<const char *>(descriptor[1]), layout);
}

llvm::Expected<Outputs> Executable::run(const DataSet &data, size_t seededCount,
                                        uint64_t memoryLimit) const {
  Runtime runtime(messages, memoryLimit);
  std::vector<Buffer> buffers(type.getNumInputs());
  Outputs outputs;
  outputs.arguments.resize(buffers.size());
  SmallVector<void *> arguments;
  for (auto [number, argumentType, input, buffer] :
       llvm::enumerate(type.getInputs(), data.inputs, buffers)) {
    buffer = allocateArgument(runtime, argumentType, input, data.style);
    if (!buffer.base)
      return createMemoryLimitError(memoryLimit);
    Type element = getElementTypeOrSelf(argumentType);
    if (number < seededCount)
      fillInput(input, element, data.style, getArgumentSeed(data, number),
                buffer.base, buffer.layout);
    if (!isa<ShapedType>(argumentType)) {
      arguments.push_back(buffer.base);
      continue;
    }
    if (isa<MemRefType>(argumentType) && number < seededCount)
      outputs.arguments[number].emplace(element, buffer.base, buffer.layout);
    arguments.append({static_cast<void *>(&buffer.allocation),
                      static_cast<void *>(&buffer.base),
                      &buffer.layout.offset});
    for (int64_t &word :
         llvm::concat<int64_t>(buffer.layout.sizes, buffer.layout.strides))
      arguments.push_back(&word);
  }

  size_t wordCount = 0;
  for (Type resultType : type.getResults())
    wordCount += countDescriptorWords(resultType);
  std::vector<int64_t> words(wordCount);
  arguments.push_back(words.data());
  auto getLayout = [&](const Variable &variable) {
    return chooseLayout(variable.type, variable.type.getShape(), data.style);
  };
  auto read = [&](const Variable &variable) {
    return Array(variable.type.getElementType(), variable.address,
                 getLayout(variable));
  };
  std::vector<Array> initialGlobals;
  for (const Variable &variable : variables) {
    if (variable.isSeeded)
      fillInput({llvm::to_vector(variable.type.getShape()), {}},
                variable.type.getElementType(), data.style,
                llvm::xxh3_64bits(variable.name) + data.seed, variable.address,
                getLayout(variable));
    else
      llvm::copy(variable.initial, variable.address);
    initialGlobals.push_back(read(variable));
  }

  llvm::Expected<const GuardMessage *> failedAssert =
      runtime.call(entry, arguments.data());
  if (!failedAssert)
    return failedAssert.takeError();
  if (*failedAssert)
    return Outputs{{}, {}, {}, **failedAssert};
  for (auto [variable, initial] : llvm::zip_equal(variables, initialGlobals))
    if (Array last = read(variable); !(last == initial))
      outputs.globals.emplace(variable.name, std::move(last));

  ArrayRef<int64_t> unread = words;
  for (Type resultType : type.getResults()) {
    size_t count = countDescriptorWords(resultType);
    auto result = readResult(unread.take_front(count), resultType, memoryLimit);
    if (!result)
      return result.takeError();
    outputs.results.push_back(std::move(*result));
    unread = unread.drop_front(count);
  }
  for (auto [number, buffer, kept] :
       llvm::enumerate(buffers, outputs.arguments)) {
    if (!isa<MemRefType>(type.getInput(number)))
      continue;
    Array last(getElementTypeOrSelf(type.getInput(number)), buffer.base,
               buffer.layout);
    if (number >= seededCount)
      outputs.results.push_back(std::move(last));
    else if (last == *kept)
      kept.reset();
    else
      kept = std::move(last);
  }
  return outputs;
}
