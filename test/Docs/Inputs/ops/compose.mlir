// %t = tensor.collapse_shape
func.func @f(%x: tensor<7xf32>) -> tensor<7x1xf32> {
  %0 = tensor.expand_shape %x [[0, 1, 2]] output_shape [7, 1, 1] : tensor<7xf32> into tensor<7x1x1xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<7x1x1xf32> into tensor<7x1xf32>
  return %1 : tensor<7x1xf32>
}
