// %t = tensor.expand_shape
func.func @f(%x: tensor<2x12xf32>) -> tensor<6x4xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  return %1 : tensor<6x4xf32>
}
