// RUN: %utils/run %s %scripts/keep-library-calls.mlir -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: reshape-check %s %t.mlir

// Without barriers, each of these ops changes.
// RUN: %utils/run %s | FileCheck %s --check-prefix=FREE

// The reshape between the two elementwise ops still goes.
// CHECK-LABEL: @matmul
// CHECK:       linalg.matmul {{.*}} -> tensor<4x6xf32>
// CHECK:       tensor.expand_shape
// CHECK:       %[[MOVED:.*]] = linalg.transpose
// CHECK-NOT:   _shape %[[MOVED]]
// CHECK:       linalg.abs ins(%[[MOVED]]
// FREE-LABEL:  @matmul
// FREE:        linalg.contract
func.func @matmul(%a: tensor<4x5xf32>, %b: tensor<5x6xf32>, %init: tensor<4x6xf32>) -> tensor<24xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x5xf32>, tensor<5x6xf32>)
      outs(%init : tensor<4x6xf32>) -> tensor<4x6xf32>
  %heads = tensor.expand_shape %product [[0], [1, 2]] output_shape [4, 2, 3]
      : tensor<4x6xf32> into tensor<4x2x3xf32>
  %empty = tensor.empty() : tensor<2x4x3xf32>
  %moved = linalg.transpose ins(%heads : tensor<4x2x3xf32>) outs(%empty : tensor<2x4x3xf32>)
      permutation = [1, 0, 2]
  %flat = tensor.collapse_shape %moved [[0, 1, 2]] : tensor<2x4x3xf32> into tensor<24xf32>
  %flat_empty = tensor.empty() : tensor<24xf32>
  %abs = linalg.abs ins(%flat : tensor<24xf32>) outs(%flat_empty : tensor<24xf32>) -> tensor<24xf32>
  return %abs : tensor<24xf32>
}

// CHECK-LABEL: @integer_matmul
// CHECK:       linalg.matmul {{.*}} -> tensor<4x6xi32>
// FREE-LABEL:  @integer_matmul
// FREE:        linalg.contract
func.func @integer_matmul(%a: tensor<4x5xi8>, %b: tensor<5x6xi8>, %init: tensor<4x6xi32>) -> tensor<2x4x3xi32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x5xi8>, tensor<5x6xi8>)
      outs(%init : tensor<4x6xi32>) -> tensor<4x6xi32>
  %heads = tensor.expand_shape %product [[0], [1, 2]] output_shape [4, 2, 3]
      : tensor<4x6xi32> into tensor<4x2x3xi32>
  %empty = tensor.empty() : tensor<2x4x3xi32>
  %moved = linalg.transpose ins(%heads : tensor<4x2x3xi32>) outs(%empty : tensor<2x4x3xi32>)
      permutation = [1, 0, 2]
  return %moved : tensor<2x4x3xi32>
}

// CHECK-LABEL: @generic_convolution
// CHECK:       linalg.generic {{.*}} outs(%{{.*}} : tensor<6x4xf32>)
// FREE-LABEL:  @generic_convolution
// FREE:        linalg.generic {{.*}} outs(%{{.*}} : tensor<2x3x4xf32>)
func.func @generic_convolution(%x: tensor<6x6xf32>, %w: tensor<3xf32>, %init: tensor<6x4xf32>) -> tensor<3x2x4xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<6x6xf32>, tensor<3xf32>) outs(%init : tensor<6x4xf32>) {
  ^bb0(%in: f32, %weight: f32, %out: f32):
    %product = arith.mulf %in, %weight : f32
    %sum = arith.addf %out, %product : f32
    linalg.yield %sum : f32
  } -> tensor<6x4xf32>
  %split = tensor.expand_shape %sums [[0, 1], [2]] output_shape [2, 3, 4]
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %empty = tensor.empty() : tensor<3x2x4xf32>
  %moved = linalg.transpose ins(%split : tensor<2x3x4xf32>) outs(%empty : tensor<3x2x4xf32>)
      permutation = [1, 0, 2]
  return %moved : tensor<3x2x4xf32>
}
