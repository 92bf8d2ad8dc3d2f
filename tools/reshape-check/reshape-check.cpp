//===- reshape-check.cpp - Do two programs compute the same bits? ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "Payload.h"
#include "RegisterEverything.h"
#include "Supervisor.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"

#include <cmath>

using namespace mlir;
using namespace mlir::reshape::check;
namespace cl = llvm::cl;

static cl::OptionCategory category("reshape-check options");
static cl::opt<std::string> beforePath(cl::Positional, cl::Required,
                                       cl::desc("BEFORE.mlir"),
                                       cl::cat(category));
static cl::opt<std::string> afterPath(cl::Positional, cl::desc("[AFTER.mlir]"),
                                      cl::cat(category));
static cl::opt<std::string> scriptPath(
    "script", cl::value_desc("file"), cl::cat(category),
    cl::desc("Make AFTER by running this transform script on BEFORE"));
static cl::opt<std::string>
    entryName("entry", cl::value_desc("name"), cl::cat(category),
              cl::desc("The function to check (default: every public one)"));
static cl::opt<std::string>
    shapes("shapes", cl::value_desc("list"), cl::cat(category),
           cl::desc("For each argument a shape, a number or -, as in "
                    "'6x4, 3, -' (default: the `// shapes:` line)"));
static cl::opt<bool> bufferizes(
    "bufferize", cl::cat(category),
    cl::desc(
        "Run AFTER as stock one-shot bufferization leaves it, in which a "
        "write to a global or a buffer shows in the tensors read from it"));
static cl::opt<uint64_t> seed("seed", cl::cat(category),
                              cl::desc("The seed of the data (default: 0)"));
static cl::opt<double>
    rtol("rtol", cl::cat(category),
         cl::desc("Let floats differ by this share of their result's largest "
                  "magnitude (default: 0, the same bits)"));
static cl::opt<unsigned>
    timeout("timeout", cl::init(120), cl::value_desc("seconds"),
            cl::cat(category),
            cl::desc("The time that one compilation or run may take, or 0 for "
                     "no limit (default: 120)"));
static cl::opt<unsigned>
    maxMemory("max-memory", cl::init(CheckOptions().memoryLimit >> 20),
              cl::value_desc("MiB"), cl::cat(category),
              cl::desc("The memory that one run may take (default: 4096)"));

static Verdict::Kind report(const Verdict &verdict, const Twine &subject = "") {
  clearProgress();
  static constexpr StringLiteral words[] = {"same", "different", "no verdict"};
  raw_ostream &os =
      verdict.kind == Verdict::Unknown ? llvm::errs() : llvm::outs();
  os << subject << words[verdict.kind] << ": " << verdict.detail << '\n';
  os.flush();
  return verdict.kind;
}

static Verdict::Kind giveUp(llvm::Error error) {
  return report({Verdict::Unknown, toString(std::move(error))});
}

static llvm::Expected<Payload> obtainAfter(const Payload &before) {
  MLIRContext *context = before.getModule().getContext();
  if (scriptPath.empty())
    return Payload::load(afterPath, context);
  llvm::Expected<Payload> script = Payload::load(scriptPath, context);
  if (!script)
    return script.takeError();
  beginStep("running the script");
  Payload after = before.clone();
  if (llvm::Error error = after.applyScript(*script))
    return error;
  return after;
}

static llvm::Expected<SmallVector<func::FuncOp>>
chooseEntries(const Payload &before) {
  StringRef wanted = StringRef(entryName).ltrim('@');
  SmallVector<func::FuncOp> entries = before.getFunctions();
  if (!wanted.empty() || entries.size() > 1)
    llvm::erase_if(entries, [&](func::FuncOp function) {
      return wanted.empty() ? !function.isPublic()
                            : function.getName() != wanted;
    });
  if (!entries.empty())
    return entries;
  if (wanted.empty())
    return llvm::createStringError(beforePath + " has no public function");
  return llvm::createStringError(beforePath + " has no function @" + wanted);
}

static Verdict checkFunction(func::FuncOp function, const Payload &before,
                             const Payload &after) {
  func::FuncOp rewritten = after.findCounterpart(function);
  if (!rewritten)
    return {Verdict::Unknown, "AFTER has no function of this name"};

  CheckOptions options;
  options.seed = seed;
  options.memoryLimit = uint64_t(maxMemory) << 20;
  options.onStep = [&](const Twine &step, Verdict::Kind onCrash) {
    beginStep(step + " of @" + function.getName(), onCrash);
  };
  llvm::Expected<Reference> reference =
      Reference::create(function,
                        shapes.getNumOccurrences() ? StringRef(shapes)
                                                   : before.getShapes(function),
                        options);
  if (!reference)
    return {Verdict::Unknown, toString(reference.takeError())};
  return reference->compare(
      rewritten, bufferizes ? Bufferization::AsStock : Bufferization::AsValues,
      rtol);
}

static int checkFiles() {
  DialectRegistry registry;
  reshape::registerEverything(registry);

  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);

  beginStep("reading the files");
  llvm::Expected<Payload> before = Payload::load(beforePath, &context);
  if (!before)
    return giveUp(before.takeError());
  auto entries = chooseEntries(*before);
  if (!entries)
    return giveUp(entries.takeError());
  llvm::Expected<Payload> after = obtainAfter(*before);
  if (!after)
    return giveUp(after.takeError());

  Verdict::Kind overall = Verdict::Same;
  for (func::FuncOp function : *entries) {
    Verdict::Kind kind = report(checkFunction(function, *before, *after),
                                "@" + function.getName() + ": ");
    if (kind != Verdict::Same && overall != Verdict::Different)
      overall = kind;
  }
  return overall;
}

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(category);
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "Runs two programs on the same data and compares their bits.\n\n"
          "  Exit 0: the same. Exit 1: they differ. Exit 2: no verdict.\n",
          &llvm::errs()))
    return Verdict::Unknown;
  if (afterPath.empty() == scriptPath.empty())
    return report({Verdict::Unknown, "give either AFTER.mlir or --script"});
  if (!std::isfinite(rtol.getValue()) || rtol < 0)
    return report({Verdict::Unknown, "--rtol must be finite and not negative"});

  Ending ending = supervise(checkFiles, timeout,
                            llvm::sys::Process::StandardErrIsDisplayed());
  if (!ending.death)
    return ending.status;
  bool differs =
      !ending.death->timedOut && ending.death->tag == Verdict::Different;
  return report({differs ? Verdict::Different : Verdict::Unknown,
                 ending.death->description});
}
