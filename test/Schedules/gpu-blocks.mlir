// RUN: reshape-run %s --script=%scripts/gpu-blocks.mlir | reshape-opt | FileCheck %s

// CHECK-NOT: linalg.
// CHECK:     gpu.launch
// CHECK:       linalg.matmul
// CHECK:       math.tanh
// CHECK:       gpu.terminator
// CHECK-NOT: scf.forall
func.func @layer(%x: tensor<256x64xf32>, %w: tensor<64x256xf32>) -> tensor<256x256xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<256x256xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<256x256xf32>) -> tensor<256x256xf32>
  %p = linalg.matmul ins(%x, %w : tensor<256x64xf32>, tensor<64x256xf32>) outs(%init : tensor<256x256xf32>) -> tensor<256x256xf32>
  %y = math.tanh %p : tensor<256x256xf32>
  return %y : tensor<256x256xf32>
}
