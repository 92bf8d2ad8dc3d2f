// RUN: %rewrite %s %apply=vectorize_for_avx2 | FileCheck %s
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: sed '/convert-linalg-to-loops/,$d' %scripts/cpu-lowering.txt | xargs -d '\n' mlir-opt %t | reshape-check %s -

// RUN: %python %S/Inputs/holes.py 0 24 > %t.mlir
// RUN: reshape-opt %t.mlir %apply=vectorize_for_avx2 | reshape-check %t.mlir - --bufferize

// The even positions take two steps of the window, and the odd ones one.
// CHECK-LABEL: func.func @transposed_convolution
// CHECK:       %[[FINITE:.+]] = arith.cmpf olt
// CHECK:       scf.if %[[FINITE]]
// CHECK:         tensor.extract_slice %arg1[0, 0, 0] [2, 4, 16] [2, 1, 1]
// CHECK:         arith.addf {{.*}} : vector<16xf32>
// CHECK:         tensor.insert_slice {{.*}}[0, 0, 0] [1, 5, 16] [1, 2, 1]
// CHECK:         tensor.extract_slice %arg1[1, 0, 0] [1, 4, 16] [1, 1, 1]
// CHECK:         tensor.insert_slice {{.*}}[0, 1, 0] [1, 4, 16] [1, 2, 1]
// CHECK:       } else {
func.func @transposed_convolution(%x: tensor<1x6x4xf32>, %w: tensor<3x4x16xf32>) -> tensor<1x9x16xf32> {
  %zeros = arith.constant dense<0.0> : tensor<1x11x4xf32>
  %spread = tensor.insert_slice %x into %zeros[0, 0, 0] [1, 6, 4] [1, 2, 1] : tensor<1x6x4xf32> into tensor<1x11x4xf32>
  %init = arith.constant dense<0.0> : tensor<1x9x16xf32>
  %0 = linalg.conv_1d_nwc_wcf ins(%spread, %w : tensor<1x11x4xf32>, tensor<3x4x16xf32>) outs(%init : tensor<1x9x16xf32>) -> tensor<1x9x16xf32>
  return %0 : tensor<1x9x16xf32>
}

// CHECK-LABEL: func.func @may_start_at_minus_zero
// CHECK-NOT:   scf.if
func.func @may_start_at_minus_zero(%x: tensor<1x6x4xf32>, %w: tensor<3x4x16xf32>, %init: tensor<1x9x16xf32>) -> tensor<1x9x16xf32> {
  %zeros = arith.constant dense<0.0> : tensor<1x11x4xf32>
  %spread = tensor.insert_slice %x into %zeros[0, 0, 0] [1, 6, 4] [1, 2, 1] : tensor<1x6x4xf32> into tensor<1x11x4xf32>
  %0 = linalg.conv_1d_nwc_wcf ins(%spread, %w : tensor<1x11x4xf32>, tensor<3x4x16xf32>) outs(%init : tensor<1x9x16xf32>) -> tensor<1x9x16xf32>
  return %0 : tensor<1x9x16xf32>
}
