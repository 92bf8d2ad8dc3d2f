// The destination can be split instead, and then the transpose writes into it.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: FileCheck %s < %t

// CHECK: bufferization.materialize_in_destination {{.*}}tensor<6x4xf32>

func.func @main(%a: tensor<4x6xf32>, %out: tensor<24xf32>) -> tensor<24xf32> {
  %e = tensor.empty() : tensor<6x4xf32>
  %t = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%e : tensor<6x4xf32>) permutation = [1, 0]
  %x = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %r = bufferization.materialize_in_destination %x in %out : (tensor<24xf32>, tensor<24xf32>) -> tensor<24xf32>
  return %r : tensor<24xf32>
}
