// The tile of 4 divides the inner factor 8 of the merged dim, so the pack can
// read the transpose's shape.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @main(%a: tensor<8x5x3xf32>) -> tensor<5x6x4xf32> {
  %i0 = tensor.empty() : tensor<5x3x8xf32>
  %t = linalg.transpose ins(%a : tensor<8x5x3xf32>) outs(%i0 : tensor<5x3x8xf32>) permutation = [1, 2, 0]
  %c = tensor.collapse_shape %t [[0], [1, 2]] : tensor<5x3x8xf32> into tensor<5x24xf32>
  %i1 = tensor.empty() : tensor<5x6x4xf32>
  %p = linalg.pack %c inner_dims_pos = [1] inner_tiles = [4] into %i1 : tensor<5x24xf32> -> tensor<5x6x4xf32>
  return %p : tensor<5x6x4xf32>
}
