//===- registration.c - Parse a script and run a pass from C --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape-c/Registration.h"

#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/Tensor.h"
#include "mlir-c/Dialect/Transform.h"
#include "mlir-c/Pass.h"

#include <stdio.h>

static const char kPayload[] =
    "func.func @f(%x: tensor<6xf32>) -> tensor<2x3xf32> {"
    "  %a = math.exp %x : tensor<6xf32>"
    "  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 3]"
    "      : tensor<6xf32> into tensor<2x3xf32>"
    "  %c = math.tanh %b : tensor<2x3xf32>"
    "  return %c : tensor<2x3xf32>"
    "}"
    "transform.sequence failures(propagate) {"
    "^bb0(%root: !transform.any_op):"
    "  transform.reshape.explain %root : (!transform.any_op) -> ()"
    "}";

static void printError(MlirStringRef text, void *unused) {
  fwrite(text.data, 1, text.length, stderr);
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__math__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__tensor__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__transform__(), registry);
  mlirReshapeRegisterExtensions(registry);
  mlirReshapeRegisterPasses();
  MlirContext context = mlirContextCreateWithRegistry(registry, false);

  MlirModule module =
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(kPayload));
  if (mlirModuleIsNull(module))
    return 1;
  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirOperation root = mlirModuleGetOperation(module);
  bool fails =
      mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(passes),
          mlirStringRefCreateFromCString("reshape-fuse"), printError, NULL)) ||
      mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(passes, root));
  mlirOperationDump(root);

  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return fails;
}
