// A constant with one user can be given the new shape.

// RUN: %rewrite %s %apply=compose > %t
// RUN: FileCheck %s < %t

// CHECK: arith.constant {{.*}} : tensor<2x3xf32>
// CHECK-NOT: expand_shape

func.func @main(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
  %e = tensor.expand_shape %w [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %r = linalg.mul ins(%a, %e : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
