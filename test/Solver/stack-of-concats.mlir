// With pieces of 1x1, and the inner concats on dim 1, no reshape is needed.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @forward(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>, %w: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.empty() : tensor<1xf32>
  %1 = linalg.tanh ins(%a : tensor<1xf32>) outs(%0 : tensor<1xf32>) -> tensor<1xf32>
  %2 = tensor.empty() : tensor<1xf32>
  %3 = linalg.tanh ins(%b : tensor<1xf32>) outs(%2 : tensor<1xf32>) -> tensor<1xf32>
  %4 = tensor.empty() : tensor<1xf32>
  %5 = linalg.tanh ins(%c : tensor<1xf32>) outs(%4 : tensor<1xf32>) -> tensor<1xf32>
  %6 = tensor.empty() : tensor<1xf32>
  %7 = linalg.tanh ins(%d : tensor<1xf32>) outs(%6 : tensor<1xf32>) -> tensor<1xf32>
  %8 = tensor.concat dim(0) %1, %3 : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %9 = tensor.expand_shape %8 [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  %10 = tensor.concat dim(0) %5, %7 : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %11 = tensor.expand_shape %10 [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  %12 = tensor.concat dim(0) %9, %11 : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  %13 = tensor.empty() : tensor<2x3xf32>
  %14 = linalg.fill ins(%zero : f32) outs(%13 : tensor<2x3xf32>) -> tensor<2x3xf32>
  %15 = linalg.matmul ins(%12, %w : tensor<2x2xf32>, tensor<2x3xf32>) outs(%14 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %15 : tensor<2x3xf32>
}
