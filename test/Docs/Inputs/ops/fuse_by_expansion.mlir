// %t = tensor.collapse_shape
// %t2 = linalg.matmul
func.func @f(%x: tensor<2x3x4xf32>, %w: tensor<4x5xf32>, %bias: tensor<6x5xf32>) -> tensor<6x5xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = linalg.matmul ins(%0, %w : tensor<6x4xf32>, tensor<4x5xf32>) outs(%bias : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %1 : tensor<6x5xf32>
}
