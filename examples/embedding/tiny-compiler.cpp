//===- tiny-compiler.cpp - A compiler that embeds mlir-reshape ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiny.h"

#include "mlir-reshape/Analysis/Queries.h"
#include "mlir-reshape/Registration.h"
#include "mlir-reshape/Transforms/Loops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
namespace cl = llvm::cl;

static cl::opt<std::string> inputPath(cl::Positional, cl::Required,
                                      cl::desc("PAYLOAD.mlir"));
static cl::opt<bool> keepReshapes("keep-reshapes",
                                  cl::desc("Do not propagate reshapes"));
static cl::opt<unsigned>
    tileBytes("tile-bytes", cl::desc("Fuse loops, with tiles of this size"));
static cl::opt<bool> lowerTiny("lower", cl::desc("Lower tiny ops to linalg"));

/// Replaces `op` with a copy that reads index `n - 1 - i` of the reversed dim.
static void lowerReverse(RewriterBase &rewriter, tiny::ReverseOp op) {
  TensorType type = op.getType();
  AffineMap identity = rewriter.getMultiDimIdentityMap(type.getRank());
  AffineExpr index = identity.getResult(op.getDim());
  AffineMap mirrored = identity.replace(
      index, type.getDimSize(op.getDim()) - 1 - index, type.getRank(), 0);

  rewriter.setInsertionPoint(op);
  Value init = tensor::EmptyOp::create(
      rewriter, op.getLoc(),
      tensor::getMixedSizes(rewriter, op.getLoc(), op.getInput()),
      type.getElementType());
  rewriter.replaceOpWithNewOp<linalg::GenericOp>(
      op, type, op.getInput(), init, ArrayRef({mirrored, identity}),
      SmallVector<utils::IteratorType>(type.getRank(),
                                       utils::IteratorType::parallel),
      [](OpBuilder &builder, Location loc, ValueRange elements) {
        linalg::YieldOp::create(builder, loc, elements.front());
      });
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv, "A compiler for the tiny dialect\n");

  DialectRegistry registry;
  registry.insert<affine::AffineDialect, func::FuncDialect,
                  linalg::LinalgDialect, math::MathDialect, scf::SCFDialect,
                  tensor::TensorDialect, tiny::TinyDialect>();
  reshape::registerExtensions(registry);
  MLIRContext context(registry);
  context.loadAllAvailableDialects();

  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  auto module = parseSourceFile<ModuleOp>(inputPath, sources, &context);
  if (!module)
    return 1;

  IRRewriter rewriter(&context);
  Operation *scope = *module;
  size_t before = reshape::findInteriorReshapes(scope).size();
  if (!keepReshapes)
    reshape::propagate(rewriter, scope);
  llvm::errs() << "interior reshapes: " << before << " before, "
               << reshape::findInteriorReshapes(scope).size() << " after\n";

  if (tileBytes)
    reshape::fuseLoops(rewriter, scope, /*barriers=*/{}, {tileBytes});
  if (lowerTiny)
    module->walk([&](tiny::ReverseOp op) { lowerReverse(rewriter, op); });
  if (failed(verify(*module)))
    return 1;
  llvm::outs() << *module << "\n";
}
