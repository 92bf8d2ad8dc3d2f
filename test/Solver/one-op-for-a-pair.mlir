// With a unit dim in the transpose, one collapse does for the pair.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 1 %t

func.func @forward(%x: tensor<4x4xf32>) -> tensor<16x1xf32> {
  %e = tensor.empty() : tensor<4x4xf32>
  %t = linalg.transpose ins(%x : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) permutation = [1, 0]
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
  %u = tensor.expand_shape %c [[0, 1]] output_shape [16, 1] : tensor<16xf32> into tensor<16x1xf32>
  %r = func.call @opaque(%u) : (tensor<16x1xf32>) -> tensor<16x1xf32>
  return %r : tensor<16x1xf32>
}
func.func private @opaque(%x: tensor<16x1xf32>) -> tensor<16x1xf32> {
  return %x : tensor<16x1xf32>
}
