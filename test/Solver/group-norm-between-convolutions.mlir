// Only the split of the channels is blocked; the merge of the pixels can go.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 2 %t

func.func @forward(%x: tensor<1x3x6x6xf32>, %w1: tensor<8x3x3x3xf32>, %w2: tensor<5x8x3x3xf32>) -> (tensor<1x5x2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.empty() : tensor<1x8x4x4xf32>
  %1 = linalg.fill ins(%zero : f32) outs(%0 : tensor<1x8x4x4xf32>) -> tensor<1x8x4x4xf32>
  %2 = linalg.conv_2d_nchw_fchw ins(%x, %w1 : tensor<1x3x6x6xf32>, tensor<8x3x3x3xf32>) outs(%1 : tensor<1x8x4x4xf32>) -> tensor<1x8x4x4xf32>
  %3 = tensor.collapse_shape %2 [[0], [1], [2, 3]] : tensor<1x8x4x4xf32> into tensor<1x8x16xf32>
  %4 = tensor.expand_shape %3 [[0], [1, 2], [3]] output_shape [1, 2, 4, 16] : tensor<1x8x16xf32> into tensor<1x2x4x16xf32>
  %5 = tensor.empty() : tensor<1x2xf32>
  %6 = linalg.fill ins(%zero : f32) outs(%5 : tensor<1x2xf32>) -> tensor<1x2xf32>
  %7 = linalg.reduce { arith.addf } ins(%4 : tensor<1x2x4x16xf32>) outs(%6 : tensor<1x2xf32>) dimensions = [2, 3]
  %8 = tensor.empty() : tensor<1x2x4x16xf32>
  %9 = linalg.broadcast ins(%7 : tensor<1x2xf32>) outs(%8 : tensor<1x2x4x16xf32>) dimensions = [2, 3]
  %10 = tensor.empty() : tensor<1x2x4x16xf32>
  %11 = linalg.sub ins(%4, %9 : tensor<1x2x4x16xf32>, tensor<1x2x4x16xf32>) outs(%10 : tensor<1x2x4x16xf32>) -> tensor<1x2x4x16xf32>
  %12 = tensor.collapse_shape %11 [[0], [1, 2], [3]] : tensor<1x2x4x16xf32> into tensor<1x8x16xf32>
  %13 = tensor.expand_shape %12 [[0], [1], [2, 3]] output_shape [1, 8, 4, 4] : tensor<1x8x16xf32> into tensor<1x8x4x4xf32>
  %14 = tensor.empty() : tensor<1x5x2x2xf32>
  %15 = linalg.fill ins(%zero : f32) outs(%14 : tensor<1x5x2x2xf32>) -> tensor<1x5x2x2xf32>
  %16 = linalg.conv_2d_nchw_fchw ins(%13, %w2 : tensor<1x8x4x4xf32>, tensor<5x8x3x3xf32>) outs(%15 : tensor<1x5x2x2xf32>) -> tensor<1x5x2x2xf32>
  return %16 : tensor<1x5x2x2xf32>
}
