// Rank 5 is enough.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t
// RUN: FileCheck %s < %t

// CHECK-NOT: tensor<{{([0-9]+x){6,}f32}}>

func.func @forward(%x: tensor<1x4x4x8xf32>) -> (tensor<1x2x1x1xf32>) {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.empty() : tensor<1x8x4x4xf32>
  %1 = linalg.transpose ins(%x : tensor<1x4x4x8xf32>) outs(%0 : tensor<1x8x4x4xf32>) permutation = [0, 3, 1, 2]
  %2 = tensor.collapse_shape %1 [[0, 1], [2, 3]] : tensor<1x8x4x4xf32> into tensor<8x16xf32>
  %3 = tensor.expand_shape %2 [[0, 1, 2], [3]] output_shape [1, 2, 4, 16] : tensor<8x16xf32> into tensor<1x2x4x16xf32>
  %4 = tensor.empty() : tensor<1x2x4x16xf32>
  %5 = linalg.tanh ins(%3 : tensor<1x2x4x16xf32>) outs(%4 : tensor<1x2x4x16xf32>) -> tensor<1x2x4x16xf32>
  %6 = tensor.empty() : tensor<1x2x16xf32>
  %7 = linalg.fill ins(%zero : f32) outs(%6 : tensor<1x2x16xf32>) -> tensor<1x2x16xf32>
  %8 = linalg.reduce { arith.addf } ins(%5 : tensor<1x2x4x16xf32>) outs(%7 : tensor<1x2x16xf32>) dimensions = [2]
  %9 = tensor.expand_shape %8 [[0], [1, 2], [3]] output_shape [1, 2, 1, 16] : tensor<1x2x16xf32> into tensor<1x2x1x16xf32>
  %10 = tensor.empty() : tensor<1x2x1xf32>
  %11 = linalg.fill ins(%zero : f32) outs(%10 : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  %12 = linalg.reduce { arith.addf } ins(%9 : tensor<1x2x1x16xf32>) outs(%11 : tensor<1x2x1xf32>) dimensions = [3]
  %13 = tensor.expand_shape %12 [[0], [1], [2, 3]] output_shape [1, 2, 1, 1] : tensor<1x2x1xf32> into tensor<1x2x1x1xf32>
  %14 = tensor.empty() : tensor<1x2x1x1xf32>
  %15 = linalg.tanh ins(%13 : tensor<1x2x1x1xf32>) outs(%14 : tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
  return %15 : tensor<1x2x1x1xf32>
}
