// The sum would be computed in the tile of the first output, and bufferization
// sees no conflict between two insertions. So it is copied to its own.

// RUN: %rewrite %s %apply=fuse_loops > %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

// CHECK:      %[[SUM:.+]] = arith.addf
// CHECK-NEXT: %[[OWN:.+]] = linalg.copy ins(%[[SUM]] :
// CHECK:      tensor.parallel_insert_slice %[[OWN]] into

!t = tensor<512x256xf32>
func.func @main(%x: !t, %y: !t) -> (!t, !t) {
  %0 = linalg.exp ins(%x : !t) outs(%x : !t) -> !t
  %1 = arith.addf %0, %y : !t
  return %0, %1 : !t, !t
}
