// A stride of 2 is a split into pairs, so the matmul can write them.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @main(%x: tensor<5x8xf32>, %w: tensor<8x12xf32>, %init: tensor<5x12xf32>, %scale: tensor<3xf32>) -> tensor<5x3x2xf32> {
  %q = linalg.matmul ins(%x, %w : tensor<5x8xf32>, tensor<8x12xf32>) outs(%init : tensor<5x12xf32>) -> tensor<5x12xf32>
  %even = tensor.extract_slice %q[0, 0] [5, 6] [1, 2] : tensor<5x12xf32> to tensor<5x6xf32>
  %odd = tensor.extract_slice %q[0, 1] [5, 6] [1, 2] : tensor<5x12xf32> to tensor<5x6xf32>
  %difference = arith.subf %even, %odd : tensor<5x6xf32>
  %heads = tensor.expand_shape %difference [[0], [1, 2]] output_shape [5, 3, 2] : tensor<5x6xf32> into tensor<5x3x2xf32>
  %empty = tensor.empty() : tensor<5x3x2xf32>
  %scales = linalg.broadcast ins(%scale : tensor<3xf32>) outs(%empty : tensor<5x3x2xf32>) dimensions = [0, 2]
  %scaled = arith.mulf %heads, %scales : tensor<5x3x2xf32>
  return %scaled : tensor<5x3x2xf32>
}
