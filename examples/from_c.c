// Compiles a function that updates its first argument, and calls it.

#include "mlir-reshape-c/JIT.h"

#include <stdio.h>

static const char kModel[] =
    "func.func @add(%sum: tensor<?xf32>, %x: tensor<?xf32>) -> tensor<?xf32> "
    "{\n"
    "  %new = linalg.add ins(%sum, %x : tensor<?xf32>, tensor<?xf32>)\n"
    "      outs(%sum : tensor<?xf32>) -> tensor<?xf32>\n"
    "  return %new : tensor<?xf32>\n"
    "}";

static void report(char *log) {
  if (log)
    puts(log);
  mlirReshapeFree(log);
}

int main(void) {
  char *log = NULL;
  MlirReshapeSource model = {kModel, sizeof kModel - 1, "add.mlir"};
  int64_t donated[] = {0};
  MlirReshapeOptions options = {
      .threads = 1, .donated = donated, .numDonated = 1};
  MlirReshapeFunction *add = mlirReshapeCompile(model, options, &log);
  report(log);
  if (!add)
    return 1;

  float sum[] = {1, 2, 3}, x[] = {10, 20, 30};
  MlirReshapeArray arguments[] = {
      {.data = sum, .element = "float32", .rank = 1, .sizes = {3}},
      {.data = x, .element = "float32", .rank = 1, .sizes = {3}}};
  // The second call is a mistake.
  for (int call = 0; call < 2; ++call, --arguments[1].sizes[0]) {
    MlirReshapeResult result;
    if (mlirReshapeCall(add, arguments, 2, &result, NULL, &log)) {
      const float *values = result.array.data;
      printf("%g %g %g, %s\n", values[0], values[1], values[2],
             result.allocation ? "in new memory" : "in place");
      mlirReshapeFree(result.allocation);
    }
    report(log);
  }
  mlirReshapeDestroy(add);
  return 0;
}
