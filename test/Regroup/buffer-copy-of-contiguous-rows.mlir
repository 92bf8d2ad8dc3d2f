// The two inner dims are contiguous on both sides.

// RUN: %rewrite %s %apply=collapse_dims > %t
// RUN: FileCheck %s < %t

// CHECK: memref.copy {{.*}} to memref<3x8xf32>

func.func @main(%in: memref<3x2x4xf32, strided<[16, 4, 1]>>, %out: memref<3x2x4xf32>) {
  memref.copy %in, %out {target} : memref<3x2x4xf32, strided<[16, 4, 1]>> to memref<3x2x4xf32>
  return
}
