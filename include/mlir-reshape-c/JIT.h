//===- JIT.h - Rewrite, compile and call a model from C -----------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These are in `libMLIRReshapeJIT.so`, and may be called from any thread. Each
// that has a `log` sets it to its diagnostics, or to null if there are none.
// The caller gives that text to `mlirReshapeFree`.

#ifndef MLIR_RESHAPE_C_JIT_H
#define MLIR_RESHAPE_C_JIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C.

/// MLIR as text or bytecode, and what diagnostics call it.
typedef struct {
  const char *data;
  size_t length;
  const char *name;
} MlirReshapeSource;

typedef struct {
  /// The function to call. Null means the only public one.
  const char *entry;
  /// Whether to run `@reshape_cpu_fast` in place of `@reshape_cpu`.
  bool fast;
  /// At least 1.
  int64_t threads;
  /// The positions of the tensors that a call may overwrite.
  const int64_t *donated;
  size_t numDonated;
  /// If its `data` is set, it runs in place of either schedule.
  MlirReshapeSource script;
} MlirReshapeOptions;

#define MLIR_RESHAPE_MAX_RANK 32

/// An argument or a result. A scalar has rank 0.
typedef struct {
  void *data;
  /// As NumPy names it: "float32", "bfloat16", "int8", "bool" and so on.
  const char *element;
  int64_t rank;
  int64_t sizes[MLIR_RESHAPE_MAX_RANK];
  /// In bytes. Null means dense rows, which every result has.
  const int64_t *strides;
  bool isReadOnly;
} MlirReshapeArray;

typedef struct {
  MlirReshapeArray array;
  /// For the caller to give to `mlirReshapeFree`. If it is null, the result
  /// lies in the donated argument at position `argument`.
  void *allocation;
  int64_t argument;
} MlirReshapeResult;

typedef struct MlirReshapeFunction MlirReshapeFunction;

/// `cause` is empty if the reshape would go.
typedef void (*MlirReshapeCauseCallback)(const char *cause,
                                         const char *location, void *user);

// NOLINTEND(modernize-use-using)

/// Runs a script's `@__transform_main`, or the sequence of the library that a
/// script such as "@reshape_fuse" names. Gives text to free, or else null.
char *mlirReshapeApply(MlirReshapeSource payload, MlirReshapeSource script,
                       char **log);

/// Calls `callback` for each interior reshape. Gives whether all went well.
bool mlirReshapeExplain(MlirReshapeSource payload,
                        MlirReshapeCauseCallback callback, void *user,
                        char **log);

/// Gives machine code for the host, or else null.
MlirReshapeFunction *mlirReshapeCompile(MlirReshapeSource payload,
                                        MlirReshapeOptions options, char **log);
void mlirReshapeDestroy(MlirReshapeFunction *function);

size_t mlirReshapeGetNumParameters(const MlirReshapeFunction *function);
size_t mlirReshapeGetNumResults(const MlirReshapeFunction *function);
/// An array without data. A dynamic size is -1.
MlirReshapeArray mlirReshapeGetParameter(const MlirReshapeFunction *function,
                                         size_t position);

/// Checks the arguments, calls, and fills in `results`. It writes only to
/// memrefs and donated tensors. If it fails, it leaves nothing to free but the
/// log. `temporaryBytes` may be null, or else gets the most memory that the
/// calling thread held beyond the results.
bool mlirReshapeCall(MlirReshapeFunction *function,
                     const MlirReshapeArray *arguments, size_t numArguments,
                     MlirReshapeResult *results, size_t *temporaryBytes,
                     char **log);

void mlirReshapeFree(void *memory);

#ifdef __cplusplus
}
#endif

#endif // MLIR_RESHAPE_C_JIT_H
