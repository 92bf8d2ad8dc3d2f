//===- Checker.cpp - Runs two functions and compares them -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "Runtime.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::reshape::check;

/// Up to this size of its inputs a program is small: compiling takes longer
/// than running, and a single run may agree by chance.
constexpr uint64_t smallInputBytes = 64 << 10;
constexpr uint64_t samplesOfSmallProgram = 8;

namespace {
/// Counts the elements that a run produced.
struct Census {
  void add(const Outputs &outputs) {
    for (const Array &result : outputs.results)
      add(result);
    for (const std::optional<Array> &argument : outputs.arguments)
      if (argument)
        add(*argument);
    for (const Array &global : llvm::make_second_range(outputs.globals))
      add(global);
  }
  void add(const Array &array) {
    total += array.size();
    for (size_t position = 0; position < array.size(); ++position) {
      if (array.isFinite(position))
        ++finite;
      else if (array.isNaN(position))
        ++nans;
    }
  }

  size_t total = 0, finite = 0, nans = 0;
};
} // namespace

static llvm::Error blame(const Twine &side, llvm::Error error) {
  StringRef link = error.isA<Trap>() ? " traps: " : ": ";
  return llvm::createStringError(side + link + toString(std::move(error)));
}

llvm::Expected<Executable>
Reference::compile(func::FuncOp function, const Twine &side,
                   Bufferization bufferization) const {
  options.onStep("compiling " + side, Verdict::Unknown);
  llvm::Expected<LoweredProgram> program = lower(function, bufferization);
  if (!program)
    return blame(side, program.takeError());
  uint64_t bytes = llvm::SaturatingAdd(inputBytes, program->staticBytes);
  if (bytes > options.memoryLimit)
    return blame(side, createMemoryLimitError(options.memoryLimit));
  using Level = llvm::CodeGenOptLevel;
  llvm::Expected<Executable> executable = Executable::compile(
      std::move(*program), function.getFunctionType(),
      bufferization == Bufferization::AsShipped ? Level::Aggressive
      : bytes > 16 * smallInputBytes            ? Level::Less
                                                : Level::None);
  if (!executable)
    return blame(side, executable.takeError());
  return executable;
}

llvm::Error Reference::takeSamples(const Executable &before) {
  auto run = [&](const DataStyle &tried, uint64_t seed) {
    options.onStep("running BEFORE", Verdict::Unknown);
    return before.run({inputs, tried, seed}, inputs.size(),
                      options.memoryLimit);
  };

  // Take the first style with finite outputs, or else the one with the most.
  // Data that stops at an assert is kept too: it has to stop AFTER as well.
  uint64_t firstSeed = options.seed * samplesOfSmallProgram;
  std::string trap;
  std::optional<Sample> best;
  size_t mostFinite = 0;
  for (const DataStyle &tried : getDataStyles()) {
    llvm::Expected<Outputs> outputs = run(tried, firstSeed);
    if (outputs.errorIsA<Trap>()) {
      trap = toString(outputs.takeError());
      continue;
    }
    if (!outputs)
      return blame("BEFORE", outputs.takeError());
    if (outputs->failedAssert) {
      samples.push_back({tried, firstSeed, std::move(*outputs)});
      continue;
    }
    Census census;
    census.add(*outputs);
    if (!best || census.finite > mostFinite) {
      mostFinite = census.finite;
      best = {tried, firstSeed, std::move(*outputs)};
    }
    if (census.finite == census.total)
      break;
  }
  if (!best)
    return samples.empty() ? llvm::createStringError("BEFORE traps: " + trap)
                           : llvm::Error::success();

  DataStyle style = best->style;
  samples.push_back(std::move(*best));
  if (inputBytes > smallInputBytes)
    return llvm::Error::success();
  for (uint64_t round = 1; round < samplesOfSmallProgram; ++round) {
    // Data that the program cannot take says nothing about a rewrite.
    if (auto outputs = llvm::expectedToOptional(run(style, firstSeed + round)))
      samples.push_back({style, firstSeed + round, std::move(*outputs)});
  }
  return llvm::Error::success();
}

llvm::Expected<Reference>
Reference::create(func::FuncOp before, StringRef shapes, CheckOptions options) {
  Reference reference(before.getFunctionType(), std::move(options));
  if (llvm::Error error = checkSignature(reference.type))
    return error;
  if (llvm::Error error = parseShapes(shapes, reference.type.getInputs())
                              .moveInto(reference.inputs))
    return error;
  for (auto [input, type] :
       llvm::zip_equal(reference.inputs, reference.type.getInputs()))
    reference.inputBytes = llvm::SaturatingAdd(
        reference.inputBytes,
        countBytes(input.shape, getElementTypeOrSelf(type)));
  if (reference.inputBytes > reference.options.memoryLimit)
    return blame("BEFORE",
                 createMemoryLimitError(reference.options.memoryLimit));

  llvm::Expected<Executable> executable =
      reference.compile(before, "BEFORE", Bufferization::AsValues);
  if (!executable)
    return executable.takeError();
  if (llvm::Error error = reference.takeSamples(*executable))
    return error;
  return reference;
}

ArrayRef<Array> Reference::getResults() const {
  for (const Sample &sample : samples)
    if (!sample.outputs.failedAssert)
      return sample.outputs.results;
  return {};
}

llvm::Expected<SmallVector<Input>>
Reference::getInputsFor(FunctionType after, const Sample &sample) const {
  SmallVector<Input> all = inputs;
  SmallVector<Type> types(type.getInputs());
  if (after.getNumResults() == 0 && after.getNumInputs() > inputs.size() &&
      llvm::all_of(after.getInputs().drop_front(inputs.size()),
                   llvm::IsaPred<MemRefType>)) {
    // A run that stops has no results, so another one gives their shapes.
    for (const Array &result : sample.outputs.failedAssert
                                   ? getResults()
                                   : ArrayRef(sample.outputs.results))
      all.push_back({llvm::to_vector(result.getShape()), {}});
    llvm::append_range(types, type.getResults());
  }
  if (all.size() != after.getNumInputs())
    return llvm::createStringError(
        llvm::formatv("BEFORE takes {0} arguments and AFTER takes {1}",
                      inputs.size(), after.getNumInputs()));
  for (auto [number, input, was, is] :
       llvm::enumerate(all, types, after.getInputs()))
    if (!fits(input, is) ||
        getElementTypeOrSelf(was) != getElementTypeOrSelf(is))
      return llvm::createStringError(llvm::formatv(
          "argument #{0} is {1} before and {2} after", number, was, is));
  return all;
}

static std::optional<std::string>
compareAsserts(const std::optional<reshape::GuardMessage> &before,
               const std::optional<reshape::GuardMessage> &after) {
  if (!before)
    return "AFTER traps: " + after->text;
  if (!after)
    return "only BEFORE traps: " + before->text;
  if (before->assertion != after->assertion)
    return "BEFORE traps at " + before->text + ", but AFTER at " + after->text;
  return std::nullopt;
}

static std::optional<std::string>
compareGlobals(const Outputs &before, const Outputs &after, double rtol) {
  for (const auto &[name, was] : before.globals) {
    auto is = after.globals.find(name);
    if (is == after.globals.end())
      return "only BEFORE changes the global @" + name;
    if (auto difference = was.findDifference(is->second, rtol))
      return "the global @" + name + " " + *difference;
  }
  for (const std::string &name : llvm::make_first_range(after.globals))
    if (!before.globals.count(name))
      return "only AFTER changes the global @" + name;
  return std::nullopt;
}

std::optional<std::string> Reference::findDifference(const Sample &sample,
                                                     const Outputs &after,
                                                     double rtol) const {
  const Outputs &before = sample.outputs;
  if (before.failedAssert || after.failedAssert)
    return compareAsserts(before.failedAssert, after.failedAssert);
  if (before.results.size() != after.results.size())
    return llvm::formatv("there are {0} results before and {1} after",
                         before.results.size(), after.results.size());
  for (auto [number, was, is] : llvm::enumerate(before.results, after.results))
    if (auto difference = was.findDifference(is, rtol))
      return llvm::formatv("result #{0} {1}", number, *difference);

  for (auto [number, was] : llvm::enumerate(before.arguments)) {
    // Bufferized code is free to overwrite what used to be a tensor.
    const std::optional<Array> &is = after.arguments[number];
    if (!isa<MemRefType>(type.getInput(number)) || (!was && !is))
      continue;
    Array initial = getInitialValue({inputs, sample.style, sample.seed}, number,
                                    type.getInput(number));
    if (auto difference =
            (was ? *was : initial).findDifference(is ? *is : initial, rtol))
      return llvm::formatv("argument #{0} {1}", number, *difference);
  }
  return compareGlobals(before, after, rtol);
}

Verdict Reference::judgeAgreement() const {
  Census census;
  for (const Sample &sample : samples)
    census.add(sample.outputs);
  if (census.total > 0 && census.nans == census.total)
    return {Verdict::Unknown,
            "the results are all NaN; does the function read memory that it "
            "has not written, such as a tensor.empty?"};
  std::string detail =
      llvm::formatv("{0} values in {1} run{2}", census.total, samples.size(),
                    samples.size() > 1 ? "s" : "");
  if (census.finite < census.total)
    detail += llvm::formatv(", {0} not finite", census.total - census.finite);
  auto stops = [](const Sample &sample) {
    return sample.outputs.failedAssert.has_value();
  };
  if (llvm::all_of(samples, stops))
    return {Verdict::Same,
            "both stop at " + samples.front().outputs.failedAssert->text};
  if (size_t count = llvm::count_if(samples, stops))
    detail += llvm::formatv(", {0} of which stop at the same assert", count);
  return {Verdict::Same, detail};
}

Verdict Reference::compare(func::FuncOp after, Bufferization bufferization,
                           double rtol) const {
  auto unknown = [](llvm::Error error) {
    return Verdict{Verdict::Unknown, toString(std::move(error))};
  };
  if (llvm::Error error = checkSignature(after.getFunctionType()))
    return unknown(blame("AFTER", std::move(error)));
  llvm::Expected<Executable> executable =
      compile(after, "AFTER", bufferization);
  if (!executable)
    return unknown(executable.takeError());

  for (const Sample &sample : samples) {
    auto afterInputs = getInputsFor(after.getFunctionType(), sample);
    if (!afterInputs)
      return unknown(afterInputs.takeError());
    options.onStep("running AFTER", Verdict::Different);
    llvm::Expected<Outputs> outputs =
        executable->run({*afterInputs, sample.style, sample.seed},
                        inputs.size(), options.memoryLimit);
    if (!outputs)
      return {outputs.errorIsA<Trap>() ? Verdict::Different : Verdict::Unknown,
              toString(blame("AFTER", outputs.takeError()))};
    if (std::optional<std::string> difference =
            findDifference(sample, *outputs, rtol))
      return {Verdict::Different, *difference};
  }
  return judgeAgreement();
}
