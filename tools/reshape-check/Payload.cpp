//===- Payload.cpp - Input files and scripts ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Payload.h"
#include "ScheduleLibrary.h"

#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::reshape::check;

llvm::Expected<Payload> Payload::load(StringRef path, MLIRContext *context) {
  std::string cause;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(path, &cause);
  if (!file)
    return llvm::createStringError(cause);
  Payload payload;
  payload.readShapes(file->getBuffer());
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(file), SMLoc());
  payload.module = parseSourceFile<ModuleOp>(sources, context);
  if (!payload.module)
    return llvm::createStringError(path + " does not parse");
  return payload;
}

void Payload::readShapes(StringRef text) {
  llvm::Regex header(R"re(func\.func +([a-z]+ +)?@"?([^"( ]+))re");
  std::string pending;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    SmallVector<StringRef> groups;
    if (line.consume_front("//")) {
      line = line.ltrim();
      if (!line.consume_front("shapes:"))
        continue;
      pending = line.trim();
      if (firstShapes.empty())
        firstShapes = pending;
    } else if (line.contains("func.func") && header.match(line, &groups)) {
      shapesByName[groups[2]].push_back(std::exchange(pending, ""));
    }
  }
}

Payload Payload::clone() const {
  Payload copy;
  copy.module = getModule().clone();
  return copy;
}

static SmallVector<func::FuncOp> findFunctions(ModuleOp module,
                                               StringRef name = "") {
  SmallVector<func::FuncOp> functions;
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (name.empty() || function.getName() == name)
      functions.push_back(function);
    return WalkResult::skip();
  });
  return functions;
}

/// The position of `function` among those of its file that have its name.
static size_t countEarlierNamesakes(func::FuncOp function) {
  Operation *top = function;
  while (top->getParentOp())
    top = top->getParentOp();
  auto namesakes = findFunctions(cast<ModuleOp>(top), function.getName());
  return llvm::find(namesakes, function) - namesakes.begin();
}

SmallVector<func::FuncOp> Payload::getFunctions() const {
  return llvm::filter_to_vector(
      findFunctions(*module), [](func::FuncOp each) { return !each.empty(); });
}

func::FuncOp Payload::findCounterpart(func::FuncOp other) const {
  SmallVector<func::FuncOp> namesakes = findFunctions(*module, other.getName());
  size_t position = countEarlierNamesakes(other);
  return position < namesakes.size() ? namesakes[position] : nullptr;
}

StringRef Payload::getShapes(func::FuncOp function) const {
  auto lines = shapesByName.find(function.getName());
  size_t position = countEarlierNamesakes(function);
  if (lines != shapesByName.end() && position < lines->second.size() &&
      !lines->second[position].empty())
    return lines->second[position];
  bool isAlone = llvm::all_of(getFunctions(), [&](func::FuncOp each) {
    return each == function || !each.isPublic();
  });
  return isAlone ? StringRef(firstShapes) : StringRef();
}

llvm::Error Payload::applyScript(const Payload &script) {
  OwningOpRef<ModuleOp> copy = script.getModule().clone();
  transform::TransformOpInterface entry =
      transform::detail::findTransformEntryPoint(*copy, nullptr);
  if (!entry)
    return llvm::createStringError("the script has no @__transform_main");

  OwningOpRef<ModuleOp> library = parseScheduleLibrary(copy->getContext());
  if (!library || failed(transform::applyTransformNamedSequence(
                      *module, entry, *library, transform::TransformOptions())))
    return llvm::createStringError("the script failed");
  if (failed(verify(*module)))
    return llvm::createStringError("the script left invalid IR");
  return llvm::Error::success();
}
