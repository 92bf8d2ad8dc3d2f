// vectorize-elementwise.mlir must read an i1 mask rightly: vectors pack bits, and
// buffers do not.
// RUN: reshape-check %s --script %scripts/vectorize-elementwise.mlir
func.func @f(%m: tensor<4x8xi1>, %a: tensor<4x8xf32>, %b: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %e = tensor.empty() : tensor<4x8xf32>
  %0 = linalg.select ins(%m, %a, %b : tensor<4x8xi1>, tensor<4x8xf32>, tensor<4x8xf32>) outs(%e : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}
