// The digest tells results apart, and the peak counts temporaries. Each program
// gets arguments that no other has written.

// RUN: split-file %s %t
// DEFINE: %{lower} = xargs -d '\n' -a %scripts/cpu-lowering.txt mlir-opt
// RUN: %{lower} %t/double.mlir -o %t/double
// RUN: %{lower} %t/in-place.mlir -o %t/in-place
// RUN: %{lower} %t/square.mlir -o %t/square
// RUN: reshape-measure programs %t/double.mlir %t/in-place %t/double %t/square | FileCheck %s
// CHECK:      "digest":"[[DOUBLE:[0-9A-F]+]]","peak_bytes":{{[0-9]?[0-9]?[0-9]}},
// CHECK-SAME: "digest":"[[DOUBLE]]","peak_bytes":4{{[0-2][0-9][0-9]}},
// CHECK-NOT:  [[DOUBLE]]
// CHECK-SAME: "peak_bytes"

// RUN: not reshape-measure programs %t/dynamic.mlir %t/double 2>&1 | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: error: {{.*}}argument #0
// RUN: %{lower} %t/dynamic.mlir -o %t/dynamic
// RUN: reshape-measure programs --shapes=1000 %t/dynamic.mlir %t/double %t/dynamic | FileCheck %s --check-prefix=SIZED
// SIZED: "digest":"[[DOUBLE:[0-9A-F]+]]",{{.*}}"digest":"[[DOUBLE]]"

//--- double.mlir
!t = tensor<1000xf32>
func.func @main(%x: !t) -> !t {
  %first = bufferization.alloc_tensor() : !t
  %second = bufferization.alloc_tensor() : !t
  %t = linalg.add ins(%x, %x : !t, !t) outs(%first : !t) -> !t
  %y = linalg.max ins(%t, %t : !t, !t) outs(%second : !t) -> !t
  return %y : !t
}

//--- in-place.mlir
!t = tensor<1000xf32>
func.func @main(%x: !t) -> !t {
  %y = linalg.add ins(%x, %x : !t, !t) outs(%x : !t) -> !t
  return %y : !t
}

//--- square.mlir
!t = tensor<1000xf32>
func.func @main(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %y = linalg.mul ins(%x, %x : !t, !t) outs(%empty : !t) -> !t
  return %y : !t
}

//--- dynamic.mlir
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}
