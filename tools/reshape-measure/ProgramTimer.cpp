//===- ProgramTimer.cpp - Run time and memory of generated code -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "Measure.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/ExecutionEngine/CRunnerUtils.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/xxhash.h"

#include <malloc.h>
#include <random>

using namespace mlir;
using namespace mlir::reshape;

/// A sample repeats the call until it is this long.
static constexpr double sampleSeconds = 0.004;
static constexpr size_t cacheLineBytes = 64;

namespace {
/// Stands in for the C library's allocator, to count the bytes in use.
struct CountingHeap {
  static void *allocate(size_t bytes) {
    void *block = std::aligned_alloc(cacheLineBytes,
                                     llvm::alignTo(bytes, cacheLineBytes));
    liveBytes += malloc_usable_size(block);
    peakBytes = std::max(peakBytes, liveBytes);
    return block;
  }
  static void release(void *block) {
    liveBytes -= malloc_usable_size(block);
    std::free(block);
  }

  static inline size_t liveBytes = 0;
  static inline size_t peakBytes = 0;
};

struct TimedProgram {
  std::unique_ptr<ExecutionEngine> engine;
  void (*entry)(void **) = nullptr;
  int64_t callsInSample = 1;
  llvm::json::Array seconds;
  llvm::json::Object report;
};

/// The arguments and the results of a call, as the packed wrapper takes them. A
/// memref is two pointers, an offset, its sizes and its strides.
class CallFrame {
public:
  CallFrame(FunctionType type, ArrayRef<check::Input> inputs);
  CallFrame(const CallFrame &) = delete;
  ~CallFrame() { llvm::for_each(arguments, CountingHeap::release); }

  /// Lets `inspect` see the bytes of each result, and frees them.
  void call(const TimedProgram &program,
            function_ref<void(ArrayRef<uint8_t>)> inspect = nullptr);

private:
  FunctionType type;
  SmallVector<void *> arguments;
  SmallVector<int64_t> words;
  SmallVector<int64_t> results;
  SmallVector<void *> addresses;
};
} // namespace

static size_t countElementBytes(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex()
             ? sizeof(int64_t)
             : llvm::divideCeil(element.getIntOrFloatBitWidth(), 8);
}

static size_t countWords(Type type) {
  return 3 + 2 * cast<ShapedType>(type).getRank();
}

/// Floats are small and positive, so that deep models stay finite and clear of
/// denormals. Integers are 0 or 1, which any index may be.
static void *makeData(Type type, size_t count, std::minstd_rand &random) {
  size_t width = countElementBytes(type);
  auto format = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  std::array<uint64_t, 256> samples;
  for (auto [index, bits] : llvm::enumerate(samples)) {
    APFloat value(static_cast<double>(index + 1) / 8192);
    bool isRounded = false;
    if (format)
      value.convert(format.getFloatSemantics(), APFloat::rmTowardZero,
                    &isRounded);
    bits = format ? value.bitcastToAPInt().getZExtValue() : index % 2;
  }
  auto *data = static_cast<char *>(CountingHeap::allocate(count * width + 8));
  for (size_t i = 0; i < count; ++i)
    std::memcpy(data + i * width, &samples[random() % samples.size()], 8);
  return data;
}

CallFrame::CallFrame(FunctionType type, ArrayRef<check::Input> inputs)
    : type(type) {
  std::minstd_rand random(type.getNumInputs());
  for (auto [each, input] : llvm::zip_equal(type.getInputs(), inputs)) {
    void *data = arguments.emplace_back(
        makeData(each, ShapedType::getNumElements(input.shape), random));
    if (!isa<ShapedType>(each)) {
      words.push_back(input.value.value_or(*static_cast<int64_t *>(data)));
      continue;
    }
    words.append(2, reinterpret_cast<int64_t>(data));
    words.push_back(0);
    words.append(input.shape);
    words.append(computeStrides(input.shape));
  }
  for (Type result : type.getResults())
    results.append(countWords(result), 0);
  llvm::append_range(addresses, llvm::make_pointer_range(words));
  addresses.push_back(results.data());
}

void CallFrame::call(const TimedProgram &program,
                     function_ref<void(ArrayRef<uint8_t>)> inspect) {
  program.entry(addresses.data());
  const int64_t *result = results.data();
  for (Type each : type.getResults()) {
    auto *buffer =
        reinterpret_cast<const StridedMemRefType<uint8_t, 0> *>(result);
    ArrayRef<int64_t> shape(result + 3, cast<ShapedType>(each).getRank());
    if (inspect)
      inspect({buffer->data,
               ShapedType::getNumElements(shape) * countElementBytes(each)});
    CountingHeap::release(buffer->basePtr);
    result += countWords(each);
  }
}

/// The one public function of `module`, or null if it cannot be timed.
static func::FuncOp getTimedFunction(ModuleOp module) {
  SmallVector<func::FuncOp> functions;
  module.walk([&](func::FuncOp function) {
    if (function.isPublic())
      functions.push_back(function);
  });
  auto isPlain = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return getElementTypeOrSelf(type).isIntOrIndexOrFloat() &&
           (!shaped || shaped.hasRank());
  };
  if (functions.size() != 1)
    return nullptr;
  FunctionType type = functions.front().getFunctionType();
  bool isSupported = llvm::all_of(type.getInputs(), isPlain) &&
                     llvm::all_of(type.getResults(), isPlain) &&
                     llvm::all_of(type.getResults(), llvm::IsaPred<ShapedType>);
  return isSupported ? functions.front() : nullptr;
}

static llvm::Expected<TimedProgram> compileForHost(ModuleOp module,
                                                   StringRef name) {
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());

  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  host->setCodeGenOptLevel(llvm::CodeGenOptLevel::Aggressive);
  auto machine = host->createTargetMachine();
  if (!machine)
    return machine.takeError();
  auto optimize = makeOptimizingTransformer(3, 0, machine->get());
  ExecutionEngineOptions options;
  options.transformer = optimize;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(module, options, std::move(*machine));
  if (!engine)
    return engine.takeError();

  (*engine)->registerSymbols([](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap symbols;
    auto define = [&](StringRef symbol, auto *function) {
      symbols[intern(symbol)] = {llvm::orc::ExecutorAddr::fromPtr(function),
                                 llvm::JITSymbolFlags::Exported};
    };
    define("malloc", &CountingHeap::allocate);
    define("memrefCopy", &memrefCopy);
    // LLVM makes this of a `malloc` and a fill with zeros.
    define(
        "calloc", +[](size_t count, size_t bytes) {
          return std::memset(CountingHeap::allocate(count * bytes), 0,
                             count * bytes);
        });
    define("free", &CountingHeap::release);
    return symbols;
  });
  auto entry = (*engine)->lookupPacked(name);
  if (!entry)
    return entry.takeError();
  TimedProgram program;
  program.engine = std::move(*engine);
  program.entry = *entry;
  return program;
}

static double takeSample(const TimedProgram &program, CallFrame &frame) {
  double start = measure::readClock();
  for (int64_t call = 0; call < program.callsInSample; ++call)
    frame.call(program);
  return (measure::readClock() - start) /
         static_cast<double>(program.callsInSample);
}

/// Records all but the times, and chooses the length of a sample.
static void warmUp(TimedProgram &program, CallFrame &frame) {
  size_t keptBytes = CountingHeap::peakBytes = CountingHeap::liveBytes;
  llvm::hash_code digest(0);
  frame.call(program, [&](ArrayRef<uint8_t> result) {
    digest = llvm::hash_combine(digest, llvm::xxh3_64bits(result));
    keptBytes += result.size();
  });
  program.report["peak_bytes"] =
      std::max(CountingHeap::peakBytes, keptBytes) - keptBytes;
  program.report["digest"] = llvm::utohexstr(digest);
  program.callsInSample +=
      static_cast<int64_t>(sampleSeconds / (takeSample(program, frame) + 1e-7));
}

llvm::Expected<llvm::json::Array>
measure::timePrograms(ModuleOp source, ArrayRef<ModuleOp> modules,
                      StringRef shapes, unsigned rounds) {
  func::FuncOp function = getTimedFunction(source);
  if (!function)
    return llvm::createStringError(
        "expected one public function, which returns only ranked tensors");
  SmallVector<check::Input> inputs;
  if (llvm::Error error =
          check::parseShapes(shapes, function.getArgumentTypes())
              .moveInto(inputs))
    return error;

  // Freed memory stays mapped, as in a runtime with a pool. Otherwise page
  // faults would count against the programs that have more temporaries.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();

  std::vector<TimedProgram> programs;
  for (ModuleOp module : modules) {
    llvm::Expected<TimedProgram> program =
        compileForHost(module, function.getName());
    if (!program)
      return program.takeError();
    // A program may write into its arguments.
    CallFrame untouched(function.getFunctionType(), inputs);
    warmUp(*program, untouched);
    programs.push_back(std::move(*program));
  }
  CallFrame frame(function.getFunctionType(), inputs);
  for (unsigned round = 0; round < rounds; ++round)
    for (TimedProgram &program : programs)
      program.seconds.push_back(takeSample(program, frame));

  llvm::json::Array reports;
  for (TimedProgram &program : programs) {
    program.report["seconds"] = std::move(program.seconds);
    reports.push_back(std::move(program.report));
  }
  return reports;
}
