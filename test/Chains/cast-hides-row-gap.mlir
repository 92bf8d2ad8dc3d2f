// Refused: the source type has gaps between rows, so collapsing it directly would not verify even
// though one row at run time is fine.

// RUN: not reshape-opt %s %apply=fold_cast 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=fold_cast --verify-diagnostics=only-expected

// CHECK: error: {{.*}}not provably contiguous
// CHECK: cast-hides-row-gap.mlir:{{.*}} note:

// shapes: 1x5
func.func @main(%a: memref<?x5xf32, strided<[8, 1]>>) -> memref<?xf32, strided<[1]>> {
  %d = memref.cast %a : memref<?x5xf32, strided<[8, 1]>> to memref<?x5xf32, strided<[?, 1]>>
  %c = memref.collapse_shape %d [[0, 1]] {target}
      : memref<?x5xf32, strided<[?, 1]>> into memref<?xf32, strided<[1]>>
  return %c : memref<?xf32, strided<[1]>>
}
