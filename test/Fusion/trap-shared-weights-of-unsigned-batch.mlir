// The weights are shared by all batches and stored transposed; the new op must
// stay named and keep its unsigned casts.

// RUN: %rewrite %s %apply=absorb | FileCheck %s

// CHECK-NOT: linalg.{{transpose|broadcast|generic}}
// CHECK: cast_unsigned

func.func @main(%a: tensor<2x3x4xi8>, %w: tensor<4x4xi8>, %c: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %e = tensor.empty() : tensor<4x4xi8>
  %t = linalg.transpose ins(%w : tensor<4x4xi8>) outs(%e : tensor<4x4xi8>) permutation = [1, 0]
  %f = tensor.empty() : tensor<2x4x4xi8>
  %all = linalg.broadcast ins(%t : tensor<4x4xi8>) outs(%f : tensor<2x4x4xi8>) dimensions = [0]
  %r = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %all : tensor<2x3x4xi8>, tensor<2x4x4xi8>) outs(%c : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}
