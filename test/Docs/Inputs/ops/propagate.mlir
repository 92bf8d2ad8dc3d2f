// %t = func.func
// %t2 = linalg.matmul
func.func @f(%x: tensor<6x6xf32>, %bias: tensor<6x6xf32>) -> tensor<2x3x6xf32> {
  %0 = linalg.matmul ins(%x, %x : tensor<6x6xf32>, tensor<6x6xf32>) outs(%bias : tensor<6x6xf32>) -> tensor<6x6xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 6] : tensor<6x6xf32> into tensor<2x3x6xf32>
  %init = tensor.empty() : tensor<2x3x6xf32>
  %2 = linalg.exp ins(%1 : tensor<2x3x6xf32>) outs(%init : tensor<2x3x6xf32>) -> tensor<2x3x6xf32>
  return %2 : tensor<2x3x6xf32>
}
