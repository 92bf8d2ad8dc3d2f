//===- registration.c - Run a pass and a script from C --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape-c/Registration.h"

#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/Linalg.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/Tensor.h"
#include "mlir-c/Dialect/Transform.h"
#include "mlir-c/Dialect/Transform/Interpreter.h"
#include "mlir-c/Pass.h"

#include <stdio.h>
#include <stdlib.h>

static const char kChain[] =
    "func.func @f(%x: tensor<6xf32>) -> tensor<2x3xf32> {"
    "  %a = math.exp %x : tensor<6xf32>"
    "  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 3]"
    "      : tensor<6xf32> into tensor<2x3xf32>"
    "  %c = math.tanh %b : tensor<2x3xf32>"
    "  return %c : tensor<2x3xf32>"
    "}";

static const char kProduct[] =
    "!t = tensor<17x?xf32> "
    "func.func @g(%a: !t, %b: tensor<?x?xf32>, %c: !t) -> !t {"
    "  %r = linalg.matmul ins(%a, %b : !t, tensor<?x?xf32>) outs(%c : !t) -> !t"
    "  return %r : !t"
    "}";

// It uses no extension but ours.
static const char kScript[] =
    "!op = !transform.any_op "
    "module attributes {transform.with_named_sequence} {"
    "transform.named_sequence @main(%root: !op {transform.readonly}) {"
    "  %t = transform.collect_matching @matmul in %root : (!op) -> !op"
    "  %all = transform.reshape.split_remainders %t {m = 6} : (!op) -> !op"
    "  transform.reshape.tile_and_fuse %all {m = 6, n = 4} : (!op) -> !op"
    "  %sums = transform.reshape.loop_reductions %all : (!op) -> !op"
    "  transform.reshape.hoist_invariants %sums : (!op) -> ()"
    "  transform.yield"
    "}"
    "transform.named_sequence @matmul(%op: !op {transform.readonly}) -> !op {"
    "  transform.match.operation_name %op [\"linalg.matmul\"] : !op"
    "  transform.yield %op : !op"
    "}}";

static void printError(MlirStringRef text, void *unused) {
  fwrite(text.data, 1, text.length, stderr);
}

static MlirOperation parse(MlirContext context, const char *text) {
  MlirOperation module =
      mlirOperationCreateParse(context, mlirStringRefCreateFromCString(text),
                               mlirStringRefCreateFromCString("text"));
  if (mlirOperationIsNull(module))
    exit(1);
  return module;
}

static bool runPass(MlirContext context) {
  MlirOperation root = parse(context, kChain);
  MlirPassManager passes = mlirPassManagerCreateOnOperation(
      context, mlirStringRefCreateFromCString("func.func"));
  bool works =
      mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(passes),
          mlirStringRefCreateFromCString("reshape-fuse"), printError, NULL)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, root));
  mlirOperationDump(root);
  mlirPassManagerDestroy(passes);
  mlirOperationDestroy(root);
  return works;
}

static bool runScript(MlirContext context) {
  MlirOperation root = parse(context, kProduct);
  MlirOperation script = parse(context, kScript);
  MlirOperation entry = mlirBlockGetFirstOperation(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(script, 0)));
  MlirTransformOptions options = mlirTransformOptionsCreate();
  bool works = mlirLogicalResultIsSuccess(mlirTransformApplyNamedSequence(
                   root, entry, script, options)) &&
               mlirOperationVerify(root);
  mlirOperationDump(root);
  mlirTransformOptionsDestroy(options);
  mlirOperationDestroy(script);
  mlirOperationDestroy(root);
  return works;
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__linalg__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__math__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__tensor__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__transform__(), registry);
  mlirReshapeRegisterExtensions(registry);
  mlirReshapeRegisterPasses();
  MlirContext context = mlirContextCreateWithRegistry(registry, false);

  bool works = runPass(context) && runScript(context);

  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return !works;
}
