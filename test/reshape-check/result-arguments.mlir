// Bufferized code may take its results as further arguments.

// RUN: split-file %s %t
// RUN: %exits 1 reshape-check %t/tensors.mlir %t/buffers.mlir | FileCheck %s

// CHECK: @written: same: 24 values
// CHECK: @forgotten: different: result #0 at [0] is {{.*}} before and {{-?}}nan
// CHECK-NOT: @other_type

// RUN: %exits 2 reshape-check %t/tensors.mlir %t/buffers.mlir --entry other_type 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: no verdict: argument #0 is tensor<3xf32> before and memref<3xf64> after

//--- tensors.mlir
func.func @written(%a: tensor<3xf32>) -> tensor<3xf32> { return %a : tensor<3xf32> }
func.func @forgotten(%a: tensor<3xf32>) -> tensor<3xf32> { return %a : tensor<3xf32> }
func.func @other_type(%a: tensor<3xf32>) { return }

//--- buffers.mlir
func.func @written(%a: memref<3xf32, strided<[?], offset: ?>>, %r: memref<3xf32, strided<[-2], offset: 4>>) {
  memref.copy %a, %r : memref<3xf32, strided<[?], offset: ?>> to memref<3xf32, strided<[-2], offset: 4>>
  return
}
func.func @forgotten(%a: memref<3xf32>, %r: memref<3xf32>) { return }
func.func @other_type(%a: memref<3xf64>) { return }
