// The digest tells results apart, and the peak counts temporaries.

// RUN: split-file %s %t
// RUN: reshape-measure programs %t/double.mlir %t/double-twice.mlir %t/square.mlir | FileCheck %s
// CHECK:      "digest":"[[DOUBLE:[0-9A-F]+]]","peak_bytes":40{{[0-9][0-9]}},
// CHECK-SAME: "digest":"[[DOUBLE]]","peak_bytes":8{{[01][0-9][0-9]}},
// CHECK-NOT:  [[DOUBLE]]
// CHECK-SAME: "peak_bytes"

// RUN: not reshape-measure programs %t/dynamic.mlir 2>&1 | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: error: each program must be one function of the same type, from static memrefs

//--- double.mlir
!buffer = memref<1000xf32>
func.func @main(%x: !buffer) -> !buffer {
  %y = memref.alloc() : !buffer
  linalg.add ins(%x, %x : !buffer, !buffer) outs(%y : !buffer)
  return %y : !buffer
}

//--- double-twice.mlir
!buffer = memref<1000xf32>
func.func @main(%x: !buffer) -> !buffer {
  %t = memref.alloc() : !buffer
  %y = memref.alloc() : !buffer
  linalg.add ins(%x, %x : !buffer, !buffer) outs(%t : !buffer)
  linalg.max ins(%t, %t : !buffer, !buffer) outs(%y : !buffer)
  memref.dealloc %t : !buffer
  return %y : !buffer
}

//--- square.mlir
!buffer = memref<1000xf32>
func.func @main(%x: !buffer) -> !buffer {
  %y = memref.alloc() : !buffer
  linalg.mul ins(%x, %x : !buffer, !buffer) outs(%y : !buffer)
  return %y : !buffer
}

//--- dynamic.mlir
func.func @main(%x: memref<?xf32>) -> memref<?xf32> {
  return %x : memref<?xf32>
}
