// Rewritten: the expansion applies to the static buffer and keeps its offset and memory space.

// RUN: %rewrite %s %apply=fold_cast | FileCheck %s

// CHECK: %[[VIEW:.+]] = memref.expand_shape %arg0
// CHECK-SAME: into memref<2x3x5xf32, strided<[24, 8, 1], offset: 3>, 1>
// CHECK-NEXT: memref.cast %[[VIEW]]

func.func @main(%a: memref<6x5xf32, strided<[8, 1], offset: 3>, 1>) -> memref<?x3x5xf32, strided<[24, 8, 1], offset: 3>, 1> {
  %two = arith.constant 2 : index
  %d = memref.cast %a : memref<6x5xf32, strided<[8, 1], offset: 3>, 1>
      to memref<?x5xf32, strided<[8, 1], offset: 3>, 1>
  %e = memref.expand_shape %d [[0, 1], [2]] output_shape [%two, 3, 5] {target}
      : memref<?x5xf32, strided<[8, 1], offset: 3>, 1> into memref<?x3x5xf32, strided<[24, 8, 1], offset: 3>, 1>
  return %e : memref<?x3x5xf32, strided<[24, 8, 1], offset: 3>, 1>
}
