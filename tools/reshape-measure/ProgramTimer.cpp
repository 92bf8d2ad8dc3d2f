//===- ProgramTimer.cpp - Run time and memory of generated code -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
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

static constexpr StringLiteral loweringToLlvm =
    "convert-linalg-to-loops,"
    "func.func(lower-vector-multi-reduction{lowering-strategy=inner-reduction},"
    "convert-vector-to-scf{full-unroll=true}),"
    "expand-strided-metadata,lower-affine,canonicalize,cse,convert-scf-to-cf,"
    "convert-vector-to-llvm,finalize-memref-to-llvm{use-aligned-alloc=true},"
    "convert-func-to-llvm{use-bare-ptr-memref-call-conv=true},convert-to-llvm,"
    "reconcile-unrealized-casts";

/// A sample repeats the call until it is this long.
static constexpr double sampleSeconds = 0.004;
static constexpr size_t cacheLineBytes = 64;

namespace {
/// Stands in for the C library's allocator, to count the bytes in use.
struct CountingHeap {
  static void *allocate(size_t, size_t bytes) {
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

/// The arguments and the result of a call, as the packed wrapper takes them.
class CallFrame {
public:
  explicit CallFrame(FunctionType type);
  CallFrame(const CallFrame &) = delete;
  ~CallFrame() {
    for (void *argument : ArrayRef(buffers).drop_back())
      CountingHeap::release(argument);
  }

  /// The caller releases the result.
  void *call(const TimedProgram &program) {
    program.entry(addresses.data());
    return buffers.back();
  }

private:
  SmallVector<void *> buffers;
  SmallVector<void *> addresses;
};
} // namespace

static bool isWordBuffer(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return buffer && buffer.hasStaticShape() && buffer.getLayout().isIdentity() &&
         (buffer.getElementType().isF32() ||
          buffer.getElementType().isInteger(32));
}

static size_t countBufferBytes(Type type) {
  return cast<MemRefType>(type).getNumElements() * sizeof(float);
}

CallFrame::CallFrame(FunctionType type) {
  // Read as integers, the bits of these floats are as good as any.
  std::minstd_rand random(type.getNumInputs());
  std::uniform_real_distribution<float> values(-1, 1);
  for (Type input : type.getInputs()) {
    size_t bytes = countBufferBytes(input);
    auto *data = static_cast<float *>(CountingHeap::allocate(0, bytes));
    std::generate_n(data, bytes / sizeof(float),
                    [&] { return values(random); });
    buffers.push_back(data);
  }
  buffers.push_back(nullptr);
  for (void *&buffer : buffers)
    addresses.push_back(static_cast<void *>(&buffer));
}

/// The one function of `module`, or null if it has another form.
static func::FuncOp getTimedFunction(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  if (!llvm::hasSingleElement(functions))
    return nullptr;
  func::FuncOp function = *functions.begin();
  bool supported = function.getNumResults() == 1 &&
                   llvm::all_of(function.getResultTypes(), isWordBuffer) &&
                   llvm::all_of(function.getArgumentTypes(), isWordBuffer);
  return supported ? function : nullptr;
}

static llvm::Expected<TimedProgram> compileForHost(ModuleOp module) {
  std::string name = getTimedFunction(module).getName().str();
  if (failed(measure::timePasses(module, loweringToLlvm)))
    return llvm::createStringError("cannot lower the program");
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
    define("aligned_alloc", &CountingHeap::allocate);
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
    CountingHeap::release(frame.call(program));
  return (measure::readClock() - start) /
         static_cast<double>(program.callsInSample);
}

/// Records all but the times, and chooses the length of a sample.
static void warmUp(TimedProgram &program, CallFrame &frame, Type resultType) {
  size_t argumentBytes = CountingHeap::peakBytes = CountingHeap::liveBytes;
  void *result = frame.call(program);
  program.report["peak_bytes"] = CountingHeap::peakBytes - argumentBytes;
  program.report["digest"] = llvm::utohexstr(llvm::xxh3_64bits(
      ArrayRef(static_cast<uint8_t *>(result), countBufferBytes(resultType))));
  CountingHeap::release(result);
  program.callsInSample +=
      static_cast<int64_t>(sampleSeconds / (takeSample(program, frame) + 1e-7));
}

llvm::Expected<llvm::json::Array>
measure::timePrograms(ArrayRef<ModuleOp> modules, unsigned rounds) {
  FunctionType type;
  for (ModuleOp module : modules) {
    func::FuncOp function = getTimedFunction(module);
    if (!function || (type && function.getFunctionType() != type))
      return llvm::createStringError(
          "each program must be one function of the same type, from static "
          "memrefs of f32 or i32 to one such memref");
    type = function.getFunctionType();
  }

  // Freed memory stays mapped, as in a runtime with a pool. Otherwise page
  // faults would count against the programs that have more temporaries.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();

  CallFrame frame(type);
  std::vector<TimedProgram> programs;
  for (ModuleOp module : modules) {
    llvm::Expected<TimedProgram> program = compileForHost(module);
    if (!program)
      return program.takeError();
    warmUp(*program, frame, type.getResult(0));
    programs.push_back(std::move(*program));
  }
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
