// RUN: %rewrite %s %apply=to_matmuls | FileCheck %s
// RUN: reshape-opt %s %apply=to_matmuls --verify-diagnostics -o %t
// RUN: %lower %t -o /dev/null

// CHECK-LABEL: @merges_loops
// CHECK:         linalg.matmul ins({{.*}} : tensor<2x4xf32>, tensor<4x15xf32>)
func.func @merges_loops(%a: tensor<2x4xf32>, %b: tensor<4x5x3xf32>, %c: tensor<2x5x3xf32>) -> tensor<2x5x3xf32> {
  %r = linalg.contract
      indexing_maps = [affine_map<(m, h, n, k) -> (m, k)>, affine_map<(m, h, n, k) -> (k, h, n)>, affine_map<(m, h, n, k) -> (m, h, n)>]
      ins(%a, %b : tensor<2x4xf32>, tensor<4x5x3xf32>) outs(%c : tensor<2x5x3xf32>) -> tensor<2x5x3xf32>
  return %r : tensor<2x5x3xf32>
}

// CHECK-LABEL: @drops_a_unit_loop
// CHECK:         linalg.matmul ins({{.*}} : tensor<2x4xf32>, tensor<4x3xf32>)
func.func @drops_a_unit_loop(%a: tensor<2x1x4xf32>, %b: tensor<4x3xf32>, %c: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %r = linalg.contract
      indexing_maps = [affine_map<(u, m, n, k) -> (m, u, k)>, affine_map<(u, m, n, k) -> (k, n)>, affine_map<(u, m, n, k) -> (u, m, n)>]
      ins(%a, %b : tensor<2x1x4xf32>, tensor<4x3xf32>) outs(%c : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// CHECK-LABEL: @adds_a_unit_n
// CHECK:         linalg.batch_matmul ins({{.*}} : tensor<?x2x4xf32>, tensor<?x4x1xf32>)
// shapes: 3x2x4, 3x4, 3x2
func.func @adds_a_unit_n(%a: tensor<?x2x4xf32>, %b: tensor<?x4xf32>, %c: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.contract
      indexing_maps = [affine_map<(b, m, k) -> (b, m, k)>, affine_map<(b, m, k) -> (b, k)>, affine_map<(b, m, k) -> (b, m)>]
      ins(%a, %b : tensor<?x2x4xf32>, tensor<?x4xf32>) outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// CHECK-LABEL: @two_dynamic_loops
// CHECK:         linalg.matmul ins({{.*}}, %arg1 : tensor<?x4xf32>,
// CHECK-NOT:     tensor.expand_shape
// CHECK:         tensor.reshape
// shapes: 5x2x4, -, 5x2x3
func.func @two_dynamic_loops(%a: tensor<?x?x4xf32>, %b: tensor<4x3xf32>, %c: tensor<?x?x3xf32>) -> tensor<?x?x3xf32> {
  %r = linalg.contract
      indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<?x?x4xf32>, tensor<4x3xf32>) outs(%c : tensor<?x?x3xf32>) -> tensor<?x?x3xf32>
  return %r : tensor<?x?x3xf32>
}

// CHECK-LABEL: @batch_loops_apart
// CHECK:         linalg.transpose ins(%arg0 {{.*}} permutation = [0, 2, 1, 3]
// CHECK-NOT:     linalg.transpose
// CHECK:         linalg.batch_matmul ins({{.*}} : tensor<4x3x4xf32>, tensor<4x4x5xf32>)
// CHECK-NOT:     linalg.transpose
func.func @batch_loops_apart(%a: tensor<2x3x2x4xf32>, %b: tensor<2x2x4x5xf32>, %c: tensor<2x2x3x5xf32>) -> tensor<2x2x3x5xf32> {
  %r = linalg.contract
      indexing_maps = [affine_map<(a, m, b, n, k) -> (a, m, b, k)>, affine_map<(a, m, b, n, k) -> (a, b, k, n)>, affine_map<(a, m, b, n, k) -> (a, b, m, n)>]
      ins(%a, %b : tensor<2x3x2x4xf32>, tensor<2x2x4x5xf32>) outs(%c : tensor<2x2x3x5xf32>) -> tensor<2x2x3x5xf32>
  return %r : tensor<2x2x3x5xf32>
}
