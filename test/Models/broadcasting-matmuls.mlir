// RUN: %rewrite %s --reshape-propagate | FileCheck %s

// CHECK-LABEL: func.func @shared_by_the_batch
// CHECK:       %[[R:.*]] = linalg.contract {{.*}} -> tensor<2x4x2x3xf32>
// CHECK:       linalg.transpose ins(%[[R]] :
func.func @shared_by_the_batch(%a: tensor<4x5xf32>, %b: tensor<2x5x6xf32>, %c: tensor<2x4x6xf32>) -> tensor<2x4x3x2xf32> {
  %r = linalg.batch_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<4x5xf32>, tensor<2x5x6xf32>) outs(%c : tensor<2x4x6xf32>) -> tensor<2x4x6xf32>
  %e = tensor.expand_shape %r [[0], [1], [2, 3]] output_shape [2, 4, 2, 3] : tensor<2x4x6xf32> into tensor<2x4x2x3xf32>
  %o = tensor.empty() : tensor<2x4x3x2xf32>
  %t = linalg.transpose ins(%e : tensor<2x4x2x3xf32>) outs(%o : tensor<2x4x3x2xf32>) permutation = [0, 1, 3, 2]
  return %t : tensor<2x4x3x2xf32>
}

// CHECK-LABEL: func.func @loop_of_the_output_alone
// CHECK:       %[[R:.*]] = linalg.contract {{.*}} -> tensor<2x2x2x6xf32>
// CHECK:       linalg.transpose ins(%[[R]] :
func.func @loop_of_the_output_alone(%a: tensor<5xf32>, %b: tensor<2x5x6xf32>, %c: tensor<2x4x6xf32>) -> tensor<2x2x6x2xf32> {
  %r = linalg.batch_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<5xf32>, tensor<2x5x6xf32>) outs(%c : tensor<2x4x6xf32>) -> tensor<2x4x6xf32>
  %e = tensor.expand_shape %r [[0], [1, 2], [3]] output_shape [2, 2, 2, 6] : tensor<2x4x6xf32> into tensor<2x2x2x6xf32>
  %o = tensor.empty() : tensor<2x2x6x2xf32>
  %t = linalg.transpose ins(%e : tensor<2x2x2x6xf32>) outs(%o : tensor<2x2x6x2xf32>) permutation = [0, 1, 3, 2]
  return %t : tensor<2x2x6x2xf32>
}
